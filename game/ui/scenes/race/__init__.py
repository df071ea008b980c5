"""These screens run a maze, show the result and play it back."""

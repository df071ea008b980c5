"""These screens run a maze."""

"""One player at one maze, and all background work."""

"""The editor's screens. What an edit does is decided in `maze.editing`."""

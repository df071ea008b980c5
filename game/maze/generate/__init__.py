"""From a level to its maze: carving, extras and the order in which they come."""

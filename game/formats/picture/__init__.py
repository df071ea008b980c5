"""Pictures as levels: a maze gives its walls and ends, and anything else a shape to carve."""

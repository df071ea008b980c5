"""These are a pupil's screens in a room."""

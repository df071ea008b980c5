"""These are the teacher's screens, which are on the projector."""

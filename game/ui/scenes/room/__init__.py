"""The teacher's screens and the pupil's."""

"""One player on this computer: attempts, progress, settings and the classroom."""

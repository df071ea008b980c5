"""A room is where a teacher and a class meet. The teacher's book holds its truth."""

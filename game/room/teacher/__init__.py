"""The teacher's side hosts a lesson, driven by pupils' messages and the teacher's commands."""

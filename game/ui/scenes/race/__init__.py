"""Running a maze, and watching it run."""

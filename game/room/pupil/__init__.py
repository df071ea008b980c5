"""The pupil's side follows the lesson, and keeps each result until the host has it."""

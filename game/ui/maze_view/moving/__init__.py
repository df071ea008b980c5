"""Runners, ghosts, pieces and effects are drawn over the ground here."""

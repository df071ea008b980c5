"""Mazes and runners as pictures."""

"""Mazes and shapes drawn in characters."""

"""Levels and the mazes built from them. No disk, clock or chance."""

"""Mazes and splits for paper and for other programs."""

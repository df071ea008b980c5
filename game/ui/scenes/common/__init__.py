"""Screens that any other may open."""

"""Editing is plain functions from a level to a level.

Every result passes `find_problems`, so it can be saved and read back, though it may have no route.
An edit that cannot be made raises LevelError.
"""

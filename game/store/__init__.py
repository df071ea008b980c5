"""This computer's disk."""

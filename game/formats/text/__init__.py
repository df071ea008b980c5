"""Bytes to text, and text that is safe to show."""

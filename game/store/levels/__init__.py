"""Levels and packs are found, opened, watched, drafted and shared here."""

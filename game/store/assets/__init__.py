"""Themes and languages are loaded here, both shipped and the user's own."""

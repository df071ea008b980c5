"""Two to four players at one computer."""

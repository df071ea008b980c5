"""The floor and the walls are painted, lit and scrolled here."""

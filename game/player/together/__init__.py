"""Several players share one computer here."""

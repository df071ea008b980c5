"""The files that a browser gets are put together here."""

"""Small pictures of a whole maze are made here."""

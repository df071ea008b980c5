"""A host that uses a shared folder looks after it here."""

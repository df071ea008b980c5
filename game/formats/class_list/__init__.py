"""A class list comes from a school's office and holds much that is private. Only names leave it."""

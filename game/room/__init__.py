"""A class's shared folder."""

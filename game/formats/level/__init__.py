"""Level files and maze codes."""

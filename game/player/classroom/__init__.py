"""These modules let a player take part in a lesson."""

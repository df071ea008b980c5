"""These modules track and sum up what a player has done."""

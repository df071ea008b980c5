"""What screens are made of. It knows no screen of the game."""

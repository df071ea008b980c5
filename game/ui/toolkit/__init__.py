"""The toolkit holds what screens are made of, and knows no screen of the game."""

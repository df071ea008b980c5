"""A player's runs, records and attempts are kept here."""

"""This link joins a host with browsers, and with games that are given its address."""

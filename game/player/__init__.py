"""This layer holds what one player does on this computer, without any window."""

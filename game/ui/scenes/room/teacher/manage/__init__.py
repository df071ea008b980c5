"""The teacher looks after the class on these screens, which show only when opened."""

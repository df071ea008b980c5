"""These screens show runs that are over."""

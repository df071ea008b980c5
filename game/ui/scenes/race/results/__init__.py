"""These screens show how a run, a pack or the campaign ended."""

"""Links carry messages between a host and its pupils. Nothing else knows how they travel."""

"""The model holds facts, messages and what follows from them. It has no disk, socket or clock."""

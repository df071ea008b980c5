"""The teacher's book is a database of facts, with sealed copies in the room."""

"""The whole class sees these pictures on the projector."""

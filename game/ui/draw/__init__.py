"""Text, icons and sprites at any size."""

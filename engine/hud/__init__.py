"""What to draw flat on the screen, as plain data."""

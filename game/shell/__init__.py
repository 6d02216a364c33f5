"""What surrounds a game in the window. It names no game."""

"""Turns each seat's reports into a scene, a HUD and sounds. It never sees the board."""

"""Draws scenes and HUDs with moderngl."""

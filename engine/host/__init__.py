"""The window, pads, speaker and headless context."""

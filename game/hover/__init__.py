"""Hover: a drifting time trial to the middle of a bright maze."""

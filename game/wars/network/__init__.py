"""A match between machines: its messages as JSON, its server, and a window's room."""

"""Sockets, discovery, and the thread that they run on. It knows no game."""

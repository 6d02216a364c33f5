"""Mazes of squares: their files, their routes and how to carve one. X grows east and y south."""

"""The hall as you see it. A square (x, y) stands at (x, 0, y) in the scene."""

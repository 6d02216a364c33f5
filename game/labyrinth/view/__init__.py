"""The maze in 3D. A square's x is the world's x, and its y the world's z."""

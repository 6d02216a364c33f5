"""The course in 3D. A cell's x is the world's x, and its y the world's z."""

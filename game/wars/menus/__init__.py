"""The pages of Maze Wars."""

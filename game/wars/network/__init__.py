"""Maze Wars between machines. The host runs the rules, and tells each seat what it may know."""

"""The script, and the ships of a race in the hall. Every seed must go on playing the same game."""

"""What a run shows between its stages, and at its end."""

"""What the player did, as plain data."""

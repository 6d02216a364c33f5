"""The ships and pilots of the tactics style."""

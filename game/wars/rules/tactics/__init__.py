"""The rules of the tactics style. Each function plays every game at once."""

"""Games with no window: environments, tournaments and simulation."""

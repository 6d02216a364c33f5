"""Everything drawn flat over the hall. Each panel is a function of what it shows."""

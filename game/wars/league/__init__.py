"""Many games between bots, pilots and ships, and how they rank."""

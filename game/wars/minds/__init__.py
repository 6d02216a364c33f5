"""What chooses the moves of ships and pilots, from a `Sight` alone."""

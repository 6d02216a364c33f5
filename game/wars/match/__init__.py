"""Running a game: its minds, clock, bots, lobby and recording."""

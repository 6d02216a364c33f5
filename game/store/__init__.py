"""Settings, saves, scores and replays on disk. It names no game."""

"""The gauntlet: a run of twelve stages on one shield, with choices between them."""

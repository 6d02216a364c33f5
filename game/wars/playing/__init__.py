"""Whole games: seats and their minds, a person's controls, recording and simulation."""

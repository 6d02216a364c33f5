"""What every game shares while it is played or watched: its tape, clock, pilot and viewer."""

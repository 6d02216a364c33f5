"""What the real-time games share: their tape, clock, viewer, pilot's loop and result screen."""

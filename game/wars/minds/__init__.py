"""The ships and the scripted player: one way of thinking, with different habits."""

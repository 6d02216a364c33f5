"""Cat and Mouse: a race through a maze seen from above, for one or two mice."""

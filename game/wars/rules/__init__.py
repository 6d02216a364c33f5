"""The board and what a move does to it, for any number of games at once."""

"""One screen, shared by two to four people."""

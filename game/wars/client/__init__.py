"""The people at one screen: their keys go to a match, and its reports become their picture."""

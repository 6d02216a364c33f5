"""Making, placing and mixing sounds: arrays in, arrays out."""

"""What bot writers use."""

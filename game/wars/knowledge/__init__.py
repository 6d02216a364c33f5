"""What one seat may know: a `Sight` for a mind, and a `Report` for a screen."""

"""What to draw in 3D, as plain data. Y is up, and a heading of 0 looks along -Z."""

"""Frame times, beside Panda3D and raylib."""

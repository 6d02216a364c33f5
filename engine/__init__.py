"""A small OpenGL engine: scenes, a HUD, input and sound. None of its names is promised yet."""

__all__: list[str] = []

"""A small OpenGL engine: scenes, a HUD, input and sound. It offers no public names yet."""

__all__: list[str] = []

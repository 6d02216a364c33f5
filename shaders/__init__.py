"""GLSL 330 sources, read by `engine.render`."""

__all__: list[str] = []

"""Opens a window and draws one triangle, to show how much memory is the GL driver's own."""

import os
from pathlib import Path

import moderngl

from engine.host.sdl import sdl2

VERTEX = "#version 330\nvoid main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID / 2, 0, 1); }"
FRAGMENT = "#version 330\nout vec4 pixel;\nvoid main() { pixel = vec4(1); }"


def resident_megabytes() -> float:
    with Path("/proc/self/statm").open() as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main() -> None:
    before = resident_megabytes()
    sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO)
    sdl2.SDL_GL_SetAttribute(sdl2.SDL_GL_CONTEXT_MAJOR_VERSION, 3)
    sdl2.SDL_GL_SetAttribute(sdl2.SDL_GL_CONTEXT_MINOR_VERSION, 3)
    sdl2.SDL_GL_SetAttribute(sdl2.SDL_GL_CONTEXT_PROFILE_MASK, sdl2.SDL_GL_CONTEXT_PROFILE_CORE)
    window = sdl2.SDL_CreateWindow(b"bare", 0, 0, 1280, 720, sdl2.SDL_WINDOW_OPENGL)
    sdl2.SDL_GL_CreateContext(window)
    context = moderngl.create_context()
    context.vertex_array(context.program(VERTEX, FRAGMENT), []).render(vertices=3)
    sdl2.SDL_GL_SwapWindow(window)
    print(resident_megabytes() - before)


if __name__ == "__main__":
    main()

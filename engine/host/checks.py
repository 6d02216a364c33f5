"""Tries each device. A check returns what it found, or raises UnavailableError with the remedy."""

import threading
from concurrent.futures import Future

from engine.errors import UnavailableError
from engine.host.sdl import sdl2
from engine.host.speaker import abandon_sound
from engine.host.window import Window

SOUND_SECONDS = 8


def check_window() -> str:
    window = Window("Check", (64, 64), fullscreen=False)
    found = f"{window.renderer.name}, OpenGL {window.ctx.info['GL_VERSION']}"
    window.destroy()
    return found


def check_sound() -> str:
    answer: Future[str] = Future()

    def ask() -> None:
        try:
            answer.set_result(_describe_sound())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    try:
        return answer.result(SOUND_SECONDS)
    except TimeoutError as error:
        abandon_sound()
        raise UnavailableError("The sound server does not answer. Restart it.") from error


def _describe_sound() -> str:
    try:
        import sounddevice
    except OSError as error:
        raise UnavailableError(
            "PortAudio is missing. Install it (on Debian or Ubuntu: apt install libportaudio2)."
        ) from error
    try:
        device = sounddevice.query_devices(kind="output")
        sounddevice.OutputStream(channels=min(device["max_output_channels"], 2)).close()
    except sounddevice.PortAudioError as error:
        raise UnavailableError(
            "There is no sound device. Plug one in, or start the sound server."
        ) from error
    return f"{device['name']}, {device['default_samplerate']:.0f} Hz"


def check_pads() -> str:
    sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
    names = {
        index: (sdl2.SDL_JoystickNameForIndex(index) or b"a pad").decode(errors="replace")
        for index in range(sdl2.SDL_NumJoysticks())
    }
    if unknown := [name for index, name in names.items() if not sdl2.SDL_IsGameController(index)]:
        raise UnavailableError(
            f"SDL has no mapping for {', '.join(unknown)}. Put one in SDL_GAMECONTROLLERCONFIG."
        )
    return ", ".join(names.values()) or "none plugged in, and none is needed"

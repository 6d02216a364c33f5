"""The one sound stream. A thread opens it and watches it, so that no frame waits on a device."""

import atexit
import ctypes
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from engine.audio.mixer import Mixer, SoundMaker
from engine.feedback import Feedback
from engine.frame import Preferences
from engine.host.default_output import default_output
from engine.input.events import Notice, SoundDevices

BLOCK = 480  # samples: 512 underruns beside a busy main thread
LATENCY = 0.04
WATCH_INTERVAL = 0.25
RETRY_INTERVAL = 2.0
LIBRARY_INTERVAL = 20.0  # looking for a library starts other programs, so it is done less often


def abandon_sound() -> None:
    """For when the sound server does not answer, since sounddevice would wait for it on exit."""
    sounddevice = sys.modules.get("sounddevice")
    if handler := getattr(sounddevice, "_exit_handler", None):
        atexit.unregister(handler)
    # Python would also unload PortAudio under its waiting threads, unless this is never freed.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(getattr(sounddevice, "_lib", None)))


class Speaker:
    def __init__(self, make_sounds: SoundMaker) -> None:
        self.underruns = 0
        self._mixer_for = lru_cache(maxsize=1)(lambda rate: Mixer(rate, make_sounds))
        self._wanted = ""  # the name of a device
        self._mixer: Mixer | None = None  # only while a stream plays it
        self._notices: deque[Notice | SoundDevices] = deque()
        self._refused: str | None = None  # one that would not open
        self._said_silent = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_playing, name="speaker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    @property
    def playing(self) -> bool:
        return self._mixer is not None

    def play(self, feedback: Feedback, preferences: Preferences) -> None:
        self._wanted, volume = preferences.sound_device, preferences.volume
        if mixer := self._mixer:
            mixer.loops.ask(feedback.loops, volume)
            if feedback.cues:
                mixer.play(feedback.cues, volume)

    def notices(self) -> Iterator[Notice | SoundDevices]:
        while self._notices:
            yield self._notices.popleft()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(RETRY_INTERVAL)
        if self._thread.is_alive():
            abandon_sound()

    def _keep_playing(self) -> None:
        retrying = False
        while not self._closing.wait(RETRY_INTERVAL if retrying else 0):
            try:
                while self._play_until_lost(retrying):
                    retrying = True
            except OSError:
                self._say_silent("No sound: install PortAudio (libportaudio2) to hear the game.")
                self._closing.wait(LIBRARY_INTERVAL)
            except Exception as error:
                # Its class cannot be named here, since importing sounddevice may be what raised it.
                if type(error).__name__ != "PortAudioError":
                    raise
            if not self._closing.is_set():
                self._say_silent("No sound device. Playing on without sound until one appears.")
            retrying = True

    def _play_until_lost(self, retrying: bool) -> bool:
        """Returns whether it stopped only to move to another device."""
        import sounddevice

        if retrying:
            # PortAudio lists devices only as it starts, and sounddevice has no public restart.
            with suppress(sounddevice.PortAudioError):
                sounddevice._terminate()
            sounddevice._initialize()
        wanted, default = self._wanted, default_output()
        device = sounddevice.query_devices(kind="output")
        outputs = {
            each["name"]: each
            for each in sounddevice.query_devices()
            if each["max_output_channels"] and each["hostapi"] == device["hostapi"]
        }
        self._notices.append(SoundDevices(tuple(outputs)))
        device = outputs.get(wanted if wanted != self._refused else "", device)
        self._refused = wanted  # until it has opened
        channels = min(device["max_output_channels"], 2)
        mixer = self._mixer_for(round(device["default_samplerate"]))

        def fill(block: Any, samples: int, _: object, status: Any) -> None:
            self.underruns += status.output_underflow
            block[:] = mixer.mix(samples, channels)

        with sounddevice.OutputStream(
            mixer.rate, BLOCK, device["index"], channels, "float32", LATENCY, callback=fill
        ) as stream:
            self._mixer, self._said_silent, is_moving = mixer, False, False
            self._refused = None
            while stream.active and not (is_moving or self._closing.wait(WATCH_INTERVAL)):
                is_moving = (wanted, default) != (self._wanted, default_output())
            self._mixer = None
        return is_moving

    def _say_silent(self, text: str) -> None:
        self._mixer = None
        if not self._said_silent:
            self._said_silent = True
            self._notices.append(Notice(text, is_fault=True))

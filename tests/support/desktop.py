"""A private X server with a window manager, and a private sound server."""

import os
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SCREEN = (1024, 768)


def eventually(check, seconds=30):
    """Waits for `check()` to be true, and returns it."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


@contextmanager
def running(*command, **settings):
    with subprocess.Popen(command, **(QUIET | settings)) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop(ExitStack):
    def __enter__(self):
        screen = "{}x{}x24".format(*SCREEN)
        xvfb = ("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset")
        server = self.enter_context(running(*xvfb, stdout=subprocess.PIPE, text=True))
        home = self.enter_context(tempfile.TemporaryDirectory())
        self.env = {"DISPLAY": f":{int(server.stdout.readline())}"}
        ready = Path(home, "ready")
        environment = os.environ | self.env | {"HOME": home}
        self.enter_context(running("openbox", "--startup", f"touch {ready}", env=environment))
        eventually(ready.exists)
        return self

    def run(self, *command):
        arguments = list(map(str, command))
        return subprocess.check_output(arguments, env=os.environ | self.env, text=True, timeout=60)

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)


class SoundServer(ExitStack):
    RATE = 48000

    def __enter__(self):
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._socket = self._folder / "socket"
        alsa = self._folder / "alsa.conf"
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        self.env = {"PULSE_SERVER": f"unix:{self._socket}", "ALSA_CONFIG_PATH": str(alsa)}
        self.env |= dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(self._folder))
        self.start()
        return self

    def start(self):
        self._socket.unlink(missing_ok=True)
        server = running(
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("-L", f"module-null-sink sink_name=t rate={self.RATE} channels=2 norewinds=1"),
            *("-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"),
            env=os.environ | self.env,
        )
        self._server = self.enter_context(server)
        eventually(self._socket.exists)

    def kill(self):
        self._server.kill()
        self._server.wait()

    @contextmanager
    def frozen(self):
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def record(self, act, seconds):
        """The (samples, 2) that the server plays while `act` runs, and for so long after."""
        path = self._folder / "recording.raw"
        parec = ("parec", "-d", "t.monitor", "--format=float32le", f"--rate={self.RATE}")
        settings = ("--channels=2", "--latency-msec=20")
        env = os.environ | self.env
        with path.open("wb") as file, running(*parec, *settings, stdout=file, env=env):
            eventually(lambda: path.stat().st_size)
            act()
            enough = path.stat().st_size + seconds * self.RATE * 8
            eventually(lambda: path.stat().st_size > enough)
        return np.fromfile(path, np.float32, count=path.stat().st_size // 8 * 2).reshape(-1, 2)

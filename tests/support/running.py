"""The real program in its own process, which a test can question between frames."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.desktop import eventually


class RunningGame:
    def __init__(self, desktop, arguments, env, inside=()):
        self._desktop = desktop
        self.process = subprocess.Popen(
            [*inside, sys.executable, "-m", "tests.support.watched", *map(str, arguments)],
            cwd=Path(__file__).parents[2],
            env=os.environ | desktop.env | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def ask(self, expression):
        """Evaluates an expression among the names in `tests.support.watched`."""
        print(expression, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, self.process.stderr.read()
        return json.loads(answer)

    def until(self, expression):
        return eventually(lambda: self.ask(expression))

    def sees(self, text):
        """Waits until these words are on the screen."""
        eventually(lambda: text in self.ask("words"))

    def skips_the_recap(self):
        self.sees("HOW IT ENDED")
        eventually(lambda: self.press("z") or "HOW IT ENDED" not in self.ask("words"))

    def press(self, *keys):
        # SDL takes a key that comes back down within 2 ms for the X server's own repeat.
        self._desktop.xdotool("key", "--delay", "16", *keys)

    def ending(self):
        """Waits for it to exit, and returns its status and what it wrote to stderr."""
        return self.process.wait(30), self.process.stderr.read()

    def stop(self):
        with self.process:
            self.process.kill()

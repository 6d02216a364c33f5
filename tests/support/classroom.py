"""A folder of bots whose strengths are known, with broken ones among them."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
MINE, FIGHTER = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
DAWDLER = """import random
from racing import Racer

class Bot(Racer):
    def act(self, seen):
        return "wait" if random.random() < {share} else super().act(seen)
"""
BROKEN = {  # by name: its source, and the cause of its forfeits
    "syntax.py": ("class Bot\n", "raised SyntaxError"),
    "loop.py": ("class Bot:\n def act(self, seen):\n  while True: pass\n", "took over 1 second"),
    "hog.py": (
        "class Bot:\n held = []\n def start(self, game):\n"
        "  while True: self.held.append(b'x' * 2**25)\n def act(self, seen): return 0\n",
        "used over 1 GiB of memory",
    ),
    "flood.py": (
        "class Bot:\n def act(self, seen):\n  while True: print('spam ' * 200)\n",
        "printed over 4 MiB",
    ),
    "<script>.py": (
        "class Bot:\n def act(self, seen):\n  raise OSError('<script>alert(1)</script>')\n",
        "raised OSError: <script>alert(1)</script>",
    ),
}


def write_class(folder, dawdlers, broken=BROKEN):
    """`dawdlers` gives, by name, the share of its turns that each wastes."""
    folder.mkdir(parents=True, exist_ok=True)
    racing = MINE.replace("class Bot", "class Racer").replace("19, 19", "9, 9")  # for hall 11
    (folder / "racing.py").write_text(racing)
    for name, share in dawdlers.items():
        (folder / name).write_text(DAWDLER.format(share=share))
    for name, (source, _) in broken.items():
        (folder / name).write_text(source)
    return folder

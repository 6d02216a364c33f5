"""Where a packaged game starts."""

import ctypes.util
import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.argv[1:2] == ["--run-a-bot"]:
        from game.wars.match.bot_child import Child

        del sys.argv[1]  # a bot may read its arguments
        Child(sys.argv.pop()).serve()

    # sounddevice asks only the system, which may lack the library that is packaged here.
    find_library, own = ctypes.util.find_library, Path(__file__).with_name("libportaudio.so.2")
    if own.exists():
        ctypes.util.find_library = lambda name: (
            str(own) if name == "portaudio" else find_library(name)
        )

    from game.cli import main

    sys.exit(main())

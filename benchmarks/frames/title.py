"""Starts the real program, and leaves as soon as its title is on screen."""

import json
import os
import tempfile
import time

from benchmarks.frames import contestant


def main() -> None:
    from engine import loop
    from game import cli

    def first_frame(app, screen, sound) -> None:
        app.title.demo.result()  # the title counts as shown only with its game behind it
        app.advance(0)
        screen.present(app.frame(0, screen.pixels))
        screen.finish()
        print(json.dumps({"first_frame": time.time()}), flush=True)

    loop.run = first_frame
    with tempfile.TemporaryDirectory() as os.environ["MAZEWARS_HOME"]:
        cli.main(["--size", "{}x{}".format(*contestant.arguments().size)])


if __name__ == "__main__":
    main()

"""Debian's PortAudio will not load without JACK, which brings Berkeley DB and its copyleft.

The game plays through ALSA, so the zip has a JACK of its own, which never finds a server.
"""

import re
import subprocess
from pathlib import Path


def replace_jack(libraries: Path) -> None:
    needs = ["nm", "--dynamic", "--undefined-only", str(libraries / "libportaudio.so.2")]
    if names := re.findall(r"\bjack_\w+", subprocess.check_output(needs, text=True)):
        source = "".join(f"void *{name}(void) {{ return 0; }}\n" for name in names)
        output = ("-o", str(libraries / "libjack.so.0"))
        command = ["gcc", "-shared", "-fPIC", "-nostdlib", "-x", "c", "-", *output]
        subprocess.run(command, input=source, text=True, check=True)

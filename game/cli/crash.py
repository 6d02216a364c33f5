"""Reports an error that nothing expected."""

import platform
import sys
import traceback
from datetime import datetime

from game.cli.terminal import tell
from game.common.replay import Replay


def report_crash(error: BaseException, replay: Replay | None = None) -> int:
    """Writes a report, with the replay beside it, and says where. Returns the exit status."""
    from importlib import metadata

    from game.store.files import folders, write_atomically
    from game.store.replays import SUFFIX, write_replay

    path = folders().data / "reports" / f"{datetime.now():%Y%m%d-%H%M%S-%f}.txt"
    lines = [
        f"mazewars {metadata.version('mazewars')}, Python {platform.python_version()}",
        platform.platform(),
        f"Arguments: {sys.argv[1:]}",
        f"Replay: {path.with_suffix(SUFFIX).name if replay else 'none'}\n",
        *map(str.rstrip, traceback.format_exception(error)),
    ]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, "\n".join([*lines, ""]).encode(errors="backslashreplace"))
        if replay:
            write_replay(path.with_suffix(SUFFIX), replay)
    except OSError as refusal:
        tell(f"an unexpected error ({error!r}), and no report could be written: {refusal.strerror}")
    else:
        tell(f"an unexpected error stopped the program. The report is {path}")
    return 1

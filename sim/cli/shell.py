"""Commands for the user to type next."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from sim.text import one_line


def command(*arguments: str) -> str:
    """As it is typed from where the user stands: `make run` leaves this program off the PATH."""
    script = Path(sys.argv[0])
    if shutil.which("townsfolk") or script.stem != "townsfolk":
        program = "townsfolk"
    elif script.resolve().is_relative_to(Path.cwd()):
        program = os.path.relpath(script)
    else:
        program = str(script)
    return one_line(for_the_shell([program, *arguments]))


def for_the_shell(words: Sequence[str], windows: bool = os.name == "nt") -> str:
    """On Windows, as both cmd and PowerShell read it."""
    if not windows:
        return shlex.join(words)
    return " ".join(
        it if re.fullmatch(r"[\w.:/\\=-]+", it) else '"' + it.replace('"', '""') + '"'
        for it in words
    )

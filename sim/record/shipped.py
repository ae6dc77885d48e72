"""Find a run by its path or by bare name, among the user's own and then those that ship."""

import os
import shutil
import zlib
from pathlib import Path

from sim.cache import cache_folder
from sim.errors import BadInput
from sim.record.files import replacing
from sim.scenario.bundled import DATA, bundled_names, locate


def find_run(given: Path) -> Path:
    """`party` is the `party.run` in the working folder, if there is one."""
    for path in (given, Path(f"{given}.run")):
        if os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long)
            return path
    if str(given) in bundled_names("replays", ".run"):
        return _own_copy(DATA / "replays" / f"{given}.run")
    return given


def is_a_scenario(found: Path) -> bool:
    """For a command that takes either. `found` is what `find_run` gave."""
    if found.suffix.lower() in (".yaml", ".yml"):
        return True
    return not os.path.isfile(found) and bool(locate(str(found), "worlds", Path()))  # noqa: PTH113


def _own_copy(shipped: Path) -> Path:
    """Interviews and audits add to a run, and must not change the installed one."""
    copy = cache_folder() / "replays" / f"{zlib.crc32(shipped.read_bytes()):08x}" / shipped.name
    try:
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            with replacing(copy) as partial:
                shutil.copyfile(shipped, partial)
    except OSError as error:
        raise BadInput(
            f"{copy.parent} cannot be written ({error.strerror}), and '{shipped.stem}' is opened "
            "from there. Set TOWNSFOLK_CACHE to a folder of your own."
        ) from None
    return copy

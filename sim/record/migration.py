"""Runs of earlier formats. A reader sees them as they would be now, and a writer upgrades them.

Their events are never rewritten, so their digests stand.
"""

from sim.record.events import Perused, Remembered, Spoke

_MODEL = "(SELECT value FROM meta WHERE key = 'model')"
_EMBEDDED = "EXISTS (SELECT 1 FROM meta WHERE key = 'served' AND value = 'embedded')"
# By format: the columns of `calls` that the next one added, each with its type and its value.
_ADDED = {
    1: {
        "model": ("TEXT NOT NULL DEFAULT ''", _MODEL),
        "embedded": ("INTEGER NOT NULL DEFAULT 0", _EMBEDDED),
        "set_aside": ("INTEGER NOT NULL DEFAULT 0", "0"),
        "inherited": ("INTEGER NOT NULL DEFAULT 0", "0"),
    },
    2: {"likely": ("TEXT NOT NULL DEFAULT '[]'", "'[]'")},
}


def view_script(format_: int) -> str:
    columns = ", ".join(f"{value} AS {name}" for name, (_, value) in _missing(format_).items())
    return f"""PRAGMA temp_store = MEMORY;
        CREATE TEMP VIEW calls AS SELECT rowid AS rowid, *, {columns} FROM main.calls;"""


def upgrade_script(format_: int) -> str:
    steps = (
        f"ALTER TABLE calls ADD {name} {kind}; UPDATE calls SET {name} = {value};"
        for name, (kind, value) in _missing(format_).items()
    )
    return f"BEGIN; {' '.join(steps)} PRAGMA user_version = {max(_ADDED) + 1}; COMMIT;"


def may_lack_its_words(memory: Remembered) -> bool:
    """Before format 3, what was heard or read stood only in a memory's prose."""
    is_heard = memory.kind == "speech" and not memory.said
    may_be_read = memory.kind == "observation" and not (memory.people or memory.read)
    return bool(memory.source.cites) and (is_heard or may_be_read)


def with_its_words(memory: Remembered, cited: object) -> Remembered:
    if isinstance(cited, Spoke) and memory.kind == "speech":
        return memory.model_copy(update={"said": cited.said})
    if isinstance(cited, Perused):
        return memory.model_copy(update={"read": cited.excerpt})
    return memory


def _missing(format_: int) -> dict[str, tuple[str, str]]:
    later = (columns for number, columns in _ADDED.items() if number >= format_)
    return {name: column for columns in later for name, column in columns.items()}

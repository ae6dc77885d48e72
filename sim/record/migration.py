"""Runs of format 2. A reader sees them as they would be now, and a writer upgrades them.

Their events are never rewritten, so their digests stand.
"""

from sim.record.events import Perused, Spoke
from sim.record.format import EXAMPLES_TABLE
from sim.record.mind_events import Remembered

AS_IF_UPGRADED = """PRAGMA temp_store = MEMORY;
    CREATE TEMP VIEW calls AS
        SELECT rowid AS rowid, *, '[]' AS likely, NULL AS examples FROM main.calls;
    CREATE TEMP TABLE examples (id, messages);"""
UPGRADE = f"""BEGIN; ALTER TABLE calls ADD likely TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE calls ADD examples INTEGER; {EXAMPLES_TABLE} PRAGMA user_version = 3; COMMIT;"""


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

"""The layout of a run file. docs/run-format.md describes it."""

FORMAT = 3
FIRST_RELEASED = 2
APPLICATION_ID = 0x546F776E  # "Town"
VECTOR_TYPE = "<f2"

EXAMPLES_TABLE = "CREATE TABLE examples (id INTEGER PRIMARY KEY, messages TEXT NOT NULL UNIQUE);"
SCHEMA = f"""
PRAGMA page_size = 8192;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, type TEXT NOT NULL, resident TEXT,
    data TEXT NOT NULL
);
CREATE INDEX events_by_tick ON events (tick);
CREATE INDEX events_by_resident ON events (resident);
CREATE TABLE calls (
    id INTEGER NOT NULL, attempt INTEGER NOT NULL, tick INTEGER NOT NULL, resident TEXT NOT NULL,
    purpose TEXT NOT NULL, scores TEXT NOT NULL, messages TEXT NOT NULL, reply TEXT NOT NULL,
    error TEXT, prompt_tokens INTEGER NOT NULL, completion_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL, estimated INTEGER NOT NULL, seconds REAL NOT NULL,
    model TEXT NOT NULL, embedded INTEGER NOT NULL, set_aside INTEGER NOT NULL,
    inherited INTEGER NOT NULL DEFAULT 0, likely TEXT NOT NULL DEFAULT '[]', examples INTEGER,
    PRIMARY KEY (id, attempt)
);
{EXAMPLES_TABLE}
CREATE TABLE vectors (text TEXT PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE snapshots (tick INTEGER PRIMARY KEY, state TEXT NOT NULL);
"""

# Added by the first study.
NOTES_SCHEMA = """
CREATE TABLE IF NOT EXISTS interviews (
    id INTEGER PRIMARY KEY, resident TEXT NOT NULL, tick INTEGER NOT NULL, data TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS verdicts (
    judge TEXT NOT NULL, said_in TEXT NOT NULL, source INTEGER NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (judge, said_in, source)
);
CREATE TABLE IF NOT EXISTS tracings (
    fact TEXT NOT NULL, judge TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (fact, judge)
);
CREATE TABLE IF NOT EXISTS opinions (
    statement TEXT NOT NULL, resident TEXT NOT NULL, tick INTEGER NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (statement, resident, tick)
);
CREATE TABLE IF NOT EXISTS study_calls (
    id INTEGER PRIMARY KEY, purpose TEXT NOT NULL, model TEXT NOT NULL, embedded INTEGER NOT NULL,
    prompt TEXT NOT NULL, reply TEXT NOT NULL, error TEXT, prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL, cached_tokens INTEGER NOT NULL,
    estimated INTEGER NOT NULL, seconds REAL NOT NULL
);
"""

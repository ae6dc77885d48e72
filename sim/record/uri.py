"""A file's name as SQLite wants it."""

from pathlib import PurePath


def uri_of(path: PurePath, query: str) -> str:
    """SQLite takes no host, so a Windows share is `file:////server/share`."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{'' if rest.startswith('/') else '//'}{rest}?{query}"

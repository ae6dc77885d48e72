"""A run as a file on disk: made whole or not at all, opened from anywhere, written by one."""

import itertools
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sim.errors import BadInput, TownsfolkError
from sim.record.format import APPLICATION_ID, FIRST_RELEASED, FORMAT, SCHEMA
from sim.record.uri import uri_of
from sim.record.wal import UNMARK, is_stale, may_be_stale, set_aside_if_stale

_LOGS = ("-wal", "-journal")


def new_run_path(output: Path | None, stem: str) -> Path:
    numbered = (Path(f"{stem}-{number}.run") for number in itertools.count(2))
    free = (it for it in itertools.chain([Path(f"{stem}.run")], numbered) if not it.exists())
    check_can_create(path := output or next(free))
    return path


def check_can_create(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInput(
            f"{path} exists, and a run is never overwritten. Name another with -o, "
            "or go on with it: 'townsfolk resume'."
        )
    check_folder_exists(path)


def check_folder_exists(path: Path) -> None:
    if not os.path.isdir(path.parent):  # noqa: PTH112 (Path's raises on a name that is too long)
        raise BadInput(f"{path}: the folder {path.parent} does not exist. Create it first.")


@contextmanager
def creating(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty run to fill, which takes its name only once it is whole."""
    check_can_create(path)
    partial = path.with_name(f".{os.getpid()}.partial")
    try:
        partial.write_bytes(b"")
        with closing(sqlite3.connect(partial)) as db, db:
            db.executescript(f"PRAGMA journal_mode=MEMORY; {SCHEMA}")
            yield db
        check_can_create(path)
        for part in _LOGS:  # of a deleted run of this name: SQLite would play it into the new one
            Path(f"{path}{part}").unlink(missing_ok=True)
        try:
            os.link(partial, path)  # unlike a rename, this cannot replace a file
        except OSError:  # as on a memory stick, which has no links
            check_can_create(path)
            partial.rename(path)
    except (OSError, sqlite3.OperationalError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BadInput(f"{path}: cannot be created ({reason}). Name another with -o.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write instead. Whatever is at `path` stays until that one is whole."""
    partial = path.with_name(f".{path.stem}.{os.getpid()}.partial{path.suffix}")
    try:
        partial.touch()
        yield partial
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def write_whole(path: Path, content: bytes) -> None:
    """A kill leaves the old file or the new one."""
    with replacing(path) as partial, partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The system holds the lock, so a writer that is killed leaves none behind."""
    import filelock  # slow to load, and a reader has no use for it

    def check_still_there(handle: int) -> None:
        if not os.fstat(handle).st_nlink:  # the last writer removed it as we opened it
            raise filelock.Timeout(lock.lock_file)

    lock = filelock.FileLock(
        f"{path.resolve()}-lock", blocking=False, on_acquired=check_still_there
    )
    try:
        lock.acquire()
    except filelock.Timeout:
        raise BadInput(
            f"{path} is being written by another process. Stop that one, or wait for it."
        ) from None
    except OSError as error:
        raise TownsfolkError(unwritable(path, error.strerror)) from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, and removes it on release
            Path(lock.lock_file).unlink()
        lock.release()


def open_to_read(path: Path, cleanup: ExitStack) -> sqlite3.Connection:
    _check_is_a_run(path)
    try:
        try:
            db = _connect(path, "mode=ro" if _is_rid_of_stale_log(path) else "immutable=1", cleanup)
        except sqlite3.OperationalError:
            # A killed writer's log must be played in, and this is no place to write: use a copy.
            copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "run"
            for part in ("", *_LOGS):
                with suppress(FileNotFoundError):
                    shutil.copyfile(f"{path.resolve()}{part}", f"{copy}{part}")
            db = _connect(copy, "mode=rw", cleanup)
        (format_,) = db.execute("PRAGMA user_version").fetchone()
        (page_size,) = db.execute("PRAGMA page_size").fetchone()
        has_log = any(Path(f"{path.resolve()}{it}").exists() for it in _LOGS)
        if path.stat().st_size % page_size and not has_log:  # SQLite would make up the rest
            raise damaged(path)
        kinds = {kind for (kind,) in db.execute("SELECT type FROM sqlite_master")}
    except (OSError, sqlite3.OperationalError) as error:
        raise BadInput(f"{path}: cannot be opened ({error}). Copy it to another folder.") from None
    except sqlite3.DatabaseError:
        raise damaged(path) from None
    if format_ > FORMAT:
        raise BadInput(f"{path} has run format {format_}. Upgrade Townsfolk to open it.")
    if format_ < FIRST_RELEASED:
        raise BadInput(f"{path} has run format {format_}, which no release wrote. Run it again.")
    if kinds & {"view", "trigger"}:  # these are code, and runs come from strangers
        raise BadInput(f"{path} holds SQL views or triggers. Drop them, and it will open.")
    return db


def damaged(path: Path) -> BadInput:
    return BadInput(f"{path} is cut off or damaged. Fetch or copy it again.")


def unwritable(path: Path, reason: object) -> str:
    return (
        f"{path} cannot be written ({reason}). "
        "Copy it to a folder of your own that has room, and use the copy."
    )


def make_one_file(path: Path) -> None:
    """Fold the write-ahead log into a run, unless someone else has it open."""
    address = uri_of(path.resolve(), "mode=rw")
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, timeout=0, uri=True)) as db:
        if db.execute("PRAGMA journal_mode=DELETE").fetchone() == ("delete",):
            with db:
                db.execute(UNMARK)


def _is_rid_of_stale_log(path: Path) -> bool:
    """False if one is there to stay, as in a folder that cannot be written."""
    if not may_be_stale(path):
        return True
    try:
        with sole_writer(path):
            set_aside_if_stale(path)
    except BadInput:  # it is being written, so the log is its own
        return True
    except (TownsfolkError, OSError):
        return not is_stale(path)
    return True


def _connect(path: Path, access: str, cleanup: ExitStack) -> sqlite3.Connection:
    """A study reads on the model's thread, while the one that opened the run waits."""
    db = sqlite3.connect(uri_of(path.resolve(), access), uri=True, check_same_thread=False)
    cleanup.callback(db.close)
    db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    return db


def _check_is_a_run(path: Path) -> None:
    if not os.path.isfile(path):  # noqa: PTH113
        raise BadInput(f"{path}: no such run file. 'townsfolk run SCENARIO' makes one.")
    try:
        # Through SQLite: closing a plain handle would drop this process's locks on the file.
        address = uri_of(path.resolve(), "immutable=1")
        with closing(sqlite3.connect(address, uri=True)) as db:
            db.execute("PRAGMA writable_schema=ON")  # so that a cut-off file shows its header
            (application,) = db.execute("PRAGMA application_id").fetchone()
    except sqlite3.OperationalError as error:
        raise BadInput(f"{path}: cannot be read ({error}). Check its permissions.") from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname != "SQLITE_NOTADB":
            raise damaged(path) from None
        application = None
    if application != APPLICATION_ID:
        raise BadInput(f"{path}: not a Townsfolk run. 'townsfolk run SCENARIO' makes one.")

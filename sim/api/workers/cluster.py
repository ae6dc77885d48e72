"""Workers on a Ray cluster. No disk is shared: a job goes out, and copies of its run come back.

A worker is an actor that is asked for its news, and not a task for each slice of a run: a run is
re-executed from its start each time it is taken up, and its model is loaded again.
"""

import logging
import os
import signal
import socket
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from sim.api.workers.worker import Worker
from sim.errors import BadInput, TownsfolkError
from sim.models.transport import is_loopback
from sim.record.files import make_one_file, sole_writer, write_whole
from sim.sweep.jobs import Job, News, WorkerLost

COPY_EVERY = 1  # seconds, at the most often
COPY_RATE = 2_000_000  # bytes a second: a large run is copied less often
CONNECT_TIMEOUT = 4  # seconds
MENTION_WAIT_AFTER = 30  # seconds
_HTTP2_SETTINGS = b"\x04"  # the type of the frame that each side opens with
_HTTP2_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes(3) + _HTTP2_SETTINGS + bytes(5)
_OF_THE_SERVER = ("OPENAI_API_KEY", "OPENAI_BASE_URL")


@contextmanager
def joining(address: str) -> Iterator["Cluster"]:
    """Only ever joins a cluster. To start one, Ray would call out to other hosts."""
    host, port = _host_and_port(address)
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if is_loopback(f"//{address}"):  # or Ray finds an outward address by a route to a public host
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    try:
        import ray
    except ImportError:
        raise BadInput("--ray needs the 'ray' extra: pip install '.[ray]'") from None
    _check_it_answers(host, port, address)
    on_sigterm = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(address, log_to_driver=False, logging_level=logging.CRITICAL)
    except Exception as error:  # Ray has no one class for these
        raise TownsfolkError(
            f"The Ray cluster at {address} cannot be joined: {str(error).strip()[:300]}\n"
            "This machine must be one of its nodes, with the same Ray and Python: "
            f"ray start --address {address} --num-cpus 0"
        ) from None
    if signal.getsignal(signal.SIGTERM) != on_sigterm:  # Ray's own would end the sweep at once
        signal.signal(signal.SIGTERM, on_sigterm)
    try:
        yield Cluster(ray)
    finally:
        ray.shutdown()


def _host_and_port(address: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.port and parts.netloc == address and "@" not in address:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise BadInput("--ray: give the head node's HOST:PORT, as 'ray start --head' prints it.")


def _check_it_answers(host: str, port: int, address: str) -> None:
    """Ray itself would keep trying for minutes."""
    answers = False
    with (
        suppress(OSError, UnicodeError),
        socket.create_connection((host, port), CONNECT_TIMEOUT) as head,
    ):
        if not (answers := os.environ.get("RAY_USE_TLS", "0").lower() in ("1", "true")):
            head.sendall(_HTTP2_GREETING)  # the head speaks gRPC, and its dashboard does not
            answers = head.recv(9)[3:4] == _HTTP2_SETTINGS
    if not answers:
        raise TownsfolkError(
            f"No Ray cluster answers at {address}. Check the address that 'ray start --head' "
            "printed, or leave out --ray to run on this machine."
        )


class Cluster:
    def __init__(self, ray: Any) -> None:
        self._ray = ray
        # Ray would restart an actor from its first arguments, and not from its latest copy.
        self._actor = ray.remote(num_cpus=1, max_restarts=0, scheduling_strategy="SPREAD")(_OnNode)

    def usual_jobs(self) -> int:
        return max(1, int(self._ray.cluster_resources().get("CPU", 0)))

    def start(self, job: Job, path: Path) -> "_OnCluster":
        return _OnCluster(self._ray, self._actor.remote(), job, path)


@dataclass(frozen=True)
class _Access:
    """An argument of a method goes straight to the worker. A runtime_env, or an argument of the
    constructor, would be kept in the cluster's metadata."""

    variables: dict[str, str] = field(repr=False)


class _OnCluster:
    def __init__(self, ray: Any, actor: Any, job: Job, path: Path) -> None:
        self._ray, self._actor, self._path = ray, actor, path
        self._stopping = False
        self._waiting_since: float | None = time.monotonic()
        access = _Access({name: os.environ.get(name, "") for name in _OF_THE_SERVER})
        self._asked = actor.begin.remote(job, _copy_of(path), access)

    def news(self) -> News | None:
        if not self._ray.wait([self._asked], timeout=0)[0]:
            if self._waiting_since and time.monotonic() - self._waiting_since > MENTION_WAIT_AFTER:
                self._waiting_since = None
                return News(notices=("It is waiting for a free CPU in the cluster.",))
            return None
        self._waiting_since, errors = None, self._ray.exceptions
        try:
            news, copy = self._ray.get(self._asked)
        except errors.RayError as error:
            if isinstance(error, errors.RayTaskError) or getattr(error, "actor_init_failed", False):
                reason = str(error).strip().splitlines()[-1]
                remedy = "Each node needs this version of Townsfolk, and room on its disk."
                return News(ended=True, error=TownsfolkError(f"{reason}. {remedy}"))
            return News(ended=True, error=WorkerLost("Its worker was lost."))
        if copy:
            _put_in_place(copy, self._path)
        assert isinstance(news, News)
        if not news.ended:
            self._asked = self._actor.news.remote(self._stopping)
        return news

    def ask_to_stop(self) -> None:
        self._stopping = True

    def close(self) -> None:
        self._ray.kill(self._actor)


class _OnNode:
    def begin(self, job: Job, copy: bytes | None, access: _Access) -> tuple[News, None]:
        key = access.variables["OPENAI_API_KEY"] or os.environ.get("OPENAI_API_KEY", "")
        os.environ.update(access.variables, OPENAI_API_KEY=key)
        self._folder = tempfile.TemporaryDirectory(prefix="townsfolk-")
        self._path = Path(self._folder.name) / "sweep.run"
        if copy:
            self._path.write_bytes(zlib.decompress(copy))
        self._sent, self._copy_at = copy, 0.0
        self._worker = Worker(job, self._path)
        return News(), None

    def news(self, stop: bool) -> tuple[News, bytes | None]:
        if stop:
            self._worker.stop()
        news, copy = self._worker.news(COPY_EVERY), None
        due = news.ended or time.monotonic() >= self._copy_at
        if due and (latest := _copy_of(self._path)) not in (None, self._sent):
            copy = self._sent = latest
            self._copy_at = time.monotonic() + self._path.stat().st_size / COPY_RATE
        if news.ended:
            self._folder.cleanup()
        return news, copy


def _copy_of(path: Path) -> bytes | None:
    """A run as one compressed file, whole even while it is being written."""
    if not path.exists():
        return None
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")
        return zlib.compress(copy.read_bytes(), 1)


def _put_in_place(copy: bytes, path: Path) -> None:
    with sole_writer(path):
        make_one_file(path)
        Path(f"{path}-wal").unlink(missing_ok=True)  # SQLite would play it into the new file
        write_whole(path, zlib.decompress(copy))

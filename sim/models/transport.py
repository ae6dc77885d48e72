"""Get one request to a server and back, past the faults that go away by themselves."""

import asyncio
import json
import logging
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import openai

from sim.errors import ModelUnavailable, ServerFailing
from sim.text import one_line, suggest

# In seconds.
CONNECT_TIMEOUT = 4
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 8
LONGEST_RETRY_AFTER = 300
PATIENCE_WITH_A_STRANGER = 1.5  # an address that has never answered is more likely wrong than down
SHORTEST_SECRET = 8  # characters; "none" and "ollama" are placeholders, and ordinary words

_OUT_OF_CREDIT = re.compile(r"insufficient_quota|billing_hard_limit|credit balance")
_ABOUT_THE_REQUEST = re.compile(r"response_format|json_schema|context (length|size|window)")
MODERATED = re.compile(r"content.?(policy|filter|management)|moderation|flagged", re.IGNORECASE)
UNKNOWN_MODEL = re.compile(
    r"model\b.{0,80}(not found|not exist|not a valid)|(invalid|unknown|no such|no) models?\b"
)

log = logging.getLogger("townsfolk")


@dataclass(frozen=True)
class Patience:
    timeout: float = 300  # seconds for one reply: a laptop may be working through a queue
    retry_for: float = 30  # seconds of failure, before giving up
    mention_after: float = 15  # seconds with no first reply


class Complaint(Exception):
    """The server objects to this request. Others may still do."""

    def __init__(self, said: str, status: int, parameter: str = "") -> None:
        super().__init__(said)
        self.status, self.parameter = status, parameter


@dataclass(frozen=True)
class _Fault:
    problem: str  # completes a sentence that starts with the address
    status: int = 0
    retry_after: float = 0
    wrong_address: bool = False  # the likely cause, if the server has never answered


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def pause_after(tries: int) -> float:
    return min(LONGEST_PAUSE, FIRST_PAUSE * 2.0 ** min(tries - 1, 10)) * random.uniform(0.7, 1)


def dig(data: Any, *path: str | int) -> Any:
    """A part of a response, or None: any part may be missing, or of another type."""
    try:
        for step in path:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return data


class Transport:
    def __init__(self, base_url: str, key: str | None, patience: Patience) -> None:
        parts = urlsplit(base_url)
        self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._secrets = [it for it in (key, parts.password) if it and len(it) >= SHORTEST_SECRET]
        self._patience = patience
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=key or "none",
            timeout=openai.Timeout(patience.timeout, connect=CONNECT_TIMEOUT),
            max_retries=0,  # it would retry a spent quota, and tell no one that it is waiting
            # A proxy set in the environment cannot reach this machine's loopback.
            http_client=openai.DefaultAsyncHttpxClient(trust_env=not is_loopback(base_url)),
        )
        self._answered_at: float | None = None
        self.not_before = 0.0
        self._told: set[str] = set()

    async def post(self, path: str, body: dict[str, Any], wanted: str, retry: bool = True) -> Any:
        """The response, which has the key `wanted`."""
        failing_since, tries = None, 0
        while True:
            tries += 1
            while (pause := self.not_before - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            outcome = await self._send(path, body, wanted)
            now = time.monotonic()
            if not isinstance(outcome, _Fault):
                self._answered_at = now
                self._told.clear()
                return outcome
            failing_since = failing_since or now
            if outcome.status == 429:  # while others get through, it is only this one's bad luck
                failing_since = max(failing_since, self._answered_at or 0)
            if outcome.retry_after <= LONGEST_RETRY_AFTER:
                self.not_before = max(self.not_before, now + outcome.retry_after)
            self._give_up_if_due(outcome, tries, now - failing_since, retry)
            await asyncio.sleep(pause_after(tries))

    async def models(self) -> list[str] | None:
        """Those that the server lists, if it does."""
        with suppress(openai.APIError, ValueError):
            listed = await self._client.get("/models", cast_to=object, options={"timeout": 3})
            if isinstance(rows := dig(listed, "data"), list):
                return [self.without_secrets(str(dig(row, "id"))) for row in rows]
        return None

    async def no_such_model(self, model: str) -> ModelUnavailable:
        if names := await self.models():
            hint = suggest(model, map(one_line, names))
            return ModelUnavailable(f"{self.address} has no model '{model}'. {hint}")
        return ModelUnavailable(
            f"{self.address} has no model '{model}': check its name, and that the URL ends in /v1."
        )

    def without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]")
        return text

    async def close(self) -> None:
        await self._client.close()

    async def _send(self, path: str, body: dict[str, Any], wanted: str) -> Any:
        loop = asyncio.get_running_loop()
        slow = loop.call_later(self._patience.mention_after, self._mention_silence)
        try:
            # The client's own limit is on each read, and a server can dribble for ever.
            async with asyncio.timeout(self._patience.timeout + CONNECT_TIMEOUT):
                response = await self._client.post(path, body=body, cast_to=object)
        except openai.APIStatusError as error:
            return await self._sort_out(error, body["model"])
        except (openai.APIConnectionError, TimeoutError) as error:
            if type(error.__cause__).__name__.startswith(("Connect", "Proxy")):
                problem = "does not answer: check that the server is running at that address."
                return _Fault(problem, wrong_address=True)
            if isinstance(error, openai.APITimeoutError | TimeoutError):
                return _Fault(f"gave no reply in {self._patience.timeout:g} s (see --timeout).")
            return _Fault("dropped the connection.")
        except (ValueError, RecursionError):
            response = None
        finally:
            slow.cancel()
        if dig(response, wanted) is not None:
            return response
        if said := dig(response, "error"):
            return _Fault(f"failed: {self._plain(said)}", status=500)
        problem = "does not answer as an OpenAI-compatible server: check that the URL ends in /v1."
        return _Fault(problem, wrong_address=True)

    async def _sort_out(self, error: openai.APIStatusError, model: str) -> _Fault:
        """Raises, unless the same request is worth sending again."""
        status, said, whole = error.status_code, self._plain(error.body), str(error.body)
        if status == 402 or _OUT_OF_CREDIT.search(whole):
            raise ServerFailing(f"{self.address} says that the account is out of credit.")
        if status in (401, 403) and not MODERATED.search(whole):
            raise ModelUnavailable(f"{self.address} refused the key: check OPENAI_API_KEY.")
        if status in (404, 405, 501):
            raise await self.no_such_model(model)
        wait = _retry_after(error.response.headers.get("retry-after", ""))
        if status == 429:
            return _Fault("is limiting the rate of calls (see --concurrency).", status, wait)
        if status in (408, 409) or (status >= 500 and not _ABOUT_THE_REQUEST.search(said)):
            return _Fault(f"failed with status {status}: {said}", status, wait)
        raise Complaint(said, status, str(dig(error.body, "param") or ""))

    def _give_up_if_due(self, fault: _Fault, tries: int, failed_for: float, retry: bool) -> None:
        message = f"{self.address} {fault.problem}"
        if fault.wrong_address and self._answered_at is None:
            if failed_for >= PATIENCE_WITH_A_STRANGER:
                raise ModelUnavailable(message)
        elif fault.retry_after > LONGEST_RETRY_AFTER:
            minutes = round(fault.retry_after / 60)
            raise ServerFailing(f"{self.address} asks to be left alone for {minutes} minutes.")
        elif not retry or (tries > 1 and failed_for >= self._patience.retry_for):
            raise Complaint(fault.problem, 500) if fault.status == 500 else ServerFailing(message)
        elif tries > 2 or fault.retry_after > LONGEST_PAUSE or not fault.status:
            self._mention("fault", f"{message.rstrip('.')}. Trying again.")

    def _mention_silence(self) -> None:
        if self._answered_at is None:
            self._mention("silence", f"Still waiting for a first reply from {self.address}.")

    def _mention(self, kind: str, message: str) -> None:
        """Once, however many calls have the same trouble."""
        if kind not in self._told:
            self._told.add(kind)
            log.warning("%s", message)

    def _plain(self, said: object) -> str:
        message = dig(said, "message") or said or "no reason given"
        text = message if isinstance(message, str) else json.dumps(message)
        return one_line(re.sub(r"(?s)<html.*", "a web page", self.without_secrets(text)))[:300]


def _retry_after(header: str) -> float:
    """Seconds, whether they are given as a number or as a date."""
    if re.fullmatch(r"\d{1,9}(\.\d+)?", header.strip()):
        return float(header)
    try:
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0

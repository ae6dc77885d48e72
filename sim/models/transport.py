"""Get one request to a server and back, past the faults that go away by themselves."""

import asyncio
import json
import logging
import re
import ssl
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import openai

from sim.errors import ModelUnavailable, ServerFailing
from sim.models.quirks import NO_SYSTEM_ROLE
from sim.models.waits import LONGEST_PAUSE, LONGEST_PAUSE_WHEN_LIMITED, pause_after, wait_asked_for
from sim.text import one_line, suggest

# In seconds.
CONNECT_TIMEOUT = 4
LONGEST_WAIT = 600  # for a rate limit; beyond it, the day's quota is spent
PATIENCE_WITH_A_STRANGER = 1.5  # an address that has never answered is more likely wrong than down
SHORTEST_SECRET = 8  # characters; "none" and "ollama" are placeholders, and ordinary words
PURPOSE_HEADER = "Townsfolk-Purpose"
AZURE = "api-version"  # in the query of its older addresses, which take the key in another header

_OUT_OF_CREDIT = re.compile(r"insufficient_quota|billing_hard_limit|credit balance")
ABOUT_THE_REQUEST = re.compile(
    rf"response_format|json_schema|context (length|size|window)|{NO_SYSTEM_ROLE}", re.IGNORECASE
)
MODERATED = re.compile(r"content.?(policy|filter|management)|moderation|flagged", re.IGNORECASE)
UNKNOWN_MODEL = re.compile(
    r"model\b.{0,80}(not found|not exist|not a valid)|(invalid|unknown|no such|no) models?\b"
)
_TRUSTING_NO_ONE = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the certificates are slow to load

log = logging.getLogger("townsfolk")


@dataclass(frozen=True)
class RetryPolicy:
    timeout: float = 300  # seconds for one reply: a laptop may be working through a queue
    retry_for: float = 30  # seconds of failure, before giving up
    limited_for: float = LONGEST_WAIT  # the same, for a rate limit that names no wait
    mention_after: float = 15  # seconds with no first reply


@dataclass(frozen=True)
class Post:
    path: str
    body: dict[str, Any]
    wanted: str  # the key that a good response has
    purpose: str = ""  # for the server's log


class Rejection(Exception):
    """The server objects to this request. Others may still do."""

    def __init__(self, said: str, status: int, parameter: str = "") -> None:
        super().__init__(said)
        self.status, self.parameter = status, parameter


class RateLimited(ServerFailing):
    patience = 0.0  # seconds for which it is worth waiting, with no call getting through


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


def dig(data: Any, *path: str | int) -> Any:
    """A part of a response, or None: any part may be missing, or of another type."""
    try:
        for step in path:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return data


class Transport:
    def __init__(self, base_url: str, key: str | None, patience: RetryPolicy) -> None:
        parts = urlsplit(base_url)
        self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        query = dict(parse_qsl(parts.query))
        private = (key, parts.password, *(it for name, it in query.items() if name != AZURE))
        self._secrets = [it for it in private if it and len(it) >= SHORTEST_SECRET]
        self._patience, is_local = patience, is_loopback(base_url)
        self._client = openai.AsyncOpenAI(
            base_url=base_url.partition("?")[0],
            default_query=query,
            default_headers={"api-key": key} if key and AZURE in query else None,
            api_key=key or "none",
            timeout=openai.Timeout(patience.timeout, connect=CONNECT_TIMEOUT),
            max_retries=0,  # it would retry a spent quota, and tell no one that it is waiting
            # A proxy set in the environment cannot reach this machine's loopback.
            http_client=openai.DefaultAsyncHttpxClient(
                trust_env=not is_local,
                verify=_TRUSTING_NO_ONE if is_local and parts.scheme == "http" else True,
            ),
        )
        self._answered_at: float | None = None
        self.not_before = 0.0
        self._told: set[str] = set()
        self._line = asyncio.Lock()  # of the calls that a rate limit has turned away

    async def post(self, posted: Post, retry: bool = True) -> Any:
        """The response. Even with no `retry`, it waits out a limit."""
        since: dict[bool, float] = {}  # when the limit, and when other faults, began
        tries, is_in_line = 0, False
        async with AsyncExitStack() as place:
            while isinstance(fault := await self._try(posted), _Fault):
                now, tries, is_limit = time.monotonic(), tries + 1, fault.status == 429
                if is_limit:  # while others get through, it is only this one's bad luck
                    since = {True: max(since.get(True, now), self._answered_at or 0)}
                failed_for = now - since.setdefault(is_limit, now)
                self._give_up_if_due(fault, tries, failed_for, retry or is_limit)
                if is_limit and not is_in_line:  # a refused request counts against the limit too
                    await place.enter_async_context(self._line)
                    is_in_line = True
                longest = LONGEST_PAUSE_WHEN_LIMITED if is_limit else LONGEST_PAUSE
                await asyncio.sleep(0 if fault.retry_after else pause_after(tries, longest))
        return fault

    async def post_once(self, posted: Post) -> Any:
        """For one of several servers, as another may be free."""
        if isinstance(outcome := await self._try(posted), _Fault):
            raise self._failure(outcome)
        return outcome

    async def _try(self, posted: Post) -> Any:
        while (pause := self.not_before - time.monotonic()) > 0:
            await asyncio.sleep(pause)
        outcome, now = await self._send(posted), time.monotonic()
        if not isinstance(outcome, _Fault):
            self._answered_at = now
            self._told &= {"limit"}
        elif outcome.retry_after <= LONGEST_WAIT:
            self.not_before = max(self.not_before, now + outcome.retry_after)
        return outcome

    async def models(self) -> list[str] | None:
        """Those that the server lists, if it does."""
        with suppress(openai.APIError, ValueError):
            listed = await self._client.get("/models", cast_to=object, options={"timeout": 3})
            if isinstance(rows := dig(listed, "data"), list):
                return [self.without_secrets(str(dig(row, "id"))) for row in rows]
        return None

    async def no_such_model(self, model: str, said: str) -> ModelUnavailable:
        names = await self.models()
        if names and model in names:
            return ModelUnavailable(f"{self.address} lists '{model}', but will not run it: {said}")
        hint = "Check its name, and that the URL ends in /v1."
        hint = suggest(model, map(one_line, names)) if names else hint
        reason = "" if UNKNOWN_MODEL.search(said.lower()) else f" It says: {said}"
        return ModelUnavailable(f"{self.address} has no model '{model}'. {hint}{reason}")

    def without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]")
        return text

    async def close(self) -> None:
        await self._client.close()

    async def _send(self, posted: Post) -> Any:
        body, loop = posted.body, asyncio.get_running_loop()
        headers = {PURPOSE_HEADER: posted.purpose} if posted.purpose else {}
        slow = loop.call_later(self._patience.mention_after, self._mention_silence)
        try:
            # The client's own limit is on each read, and a server can dribble for ever.
            async with asyncio.timeout(self._patience.timeout + CONNECT_TIMEOUT):
                response = await self._client.post(
                    posted.path, body=body, cast_to=object, options={"headers": headers}
                )
        except openai.APIStatusError as error:
            return await self._sort_out(body, error.status_code, error.body, error.response.headers)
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
        # A router has sent its 200 before it learns that the provider behind it has failed.
        failure = dig(response, "choices", 0, "error")
        if dig(response, posted.wanted) is not None and not failure:
            return response
        if failure := failure or dig(response, "error"):
            status = 429 if dig(failure, "code") == 429 else 500
            return await self._sort_out(body, status, failure, {})
        problem = "does not answer as an OpenAI-compatible server: check that the URL ends in /v1."
        return _Fault(problem, wrong_address=True)

    async def _sort_out(
        self, sent: dict[str, Any], status: int, error: object, headers: Mapping[str, str]
    ) -> _Fault:
        """Raises, unless the same request is worth sending again."""
        said, whole = self._plain(error), str(error)
        wait = wait_asked_for(headers, whole if status == 429 else "")
        if (status == 402 and not wait) or _OUT_OF_CREDIT.search(whole):
            raise ServerFailing(f"{self.address} says that the account is out of credit.")
        names_an_option = any(it in said for it in sent.keys() - {"model", "messages", "input"})
        if status in (401, 403) and not (names_an_option or MODERATED.search(whole)):
            reason = f" It says: {said}" if status == 403 else ""
            raise ModelUnavailable(f"{self.address} refused the key: check OPENAI_API_KEY.{reason}")
        if status in (404, 405, 501):
            raise await self.no_such_model(sent["model"], said)
        if status in (402, 429):
            return _Fault("is limiting the rate of calls.", 429, wait)
        if status in (408, 409) or (status >= 500 and not ABOUT_THE_REQUEST.search(said)):
            return _Fault(f"failed with status {status}: {said}", status, wait)
        raise Rejection(said, status, str(dig(error, "param") or ""))

    def _give_up_if_due(self, fault: _Fault, tries: int, failed_for: float, retry: bool) -> None:
        failure = self._failure(fault)
        if fault.wrong_address and self._answered_at is None:
            if failed_for >= PATIENCE_WITH_A_STRANGER:
                raise failure
            return
        patience = (
            failure.patience if isinstance(failure, RateLimited) else self._patience.retry_for
        )
        if not retry or fault.retry_after > LONGEST_WAIT or (tries > 1 and failed_for >= patience):
            raise failure
        if tries > 2 or fault.retry_after > LONGEST_PAUSE or not fault.status:
            message = f"{self.address} {fault.problem.rstrip('.')}."
            if fault.status == 429:
                self._mention("limit", f"{message} Going on at its pace.")
            else:
                self._mention("fault", f"{message} Trying again.")

    def _failure(self, fault: _Fault) -> ModelUnavailable | Rejection:
        message = f"{self.address} {fault.problem}"
        if fault.wrong_address and self._answered_at is None:
            return ModelUnavailable(message)
        if fault.retry_after > LONGEST_WAIT:
            minutes = round(fault.retry_after / 60)
            return ServerFailing(f"{self.address} asks to be left alone for {minutes} minutes.")
        if fault.status == 429:
            limited = RateLimited(message)
            limited.patience = LONGEST_WAIT if fault.retry_after else self._patience.limited_for
            return limited
        return Rejection(fault.problem, 500) if fault.status == 500 else ServerFailing(message)

    def _mention_silence(self) -> None:
        if self._answered_at is None:
            self._mention("silence", f"Still waiting for a first reply from {self.address}.")

    def _mention(self, kind: str, message: str) -> None:
        """Once, however many calls have the same trouble."""
        if kind not in self._told:
            self._told.add(kind)
            log.warning("%s", message)

    def _plain(self, said: object) -> str:
        message = (
            dig(said, "message") or dig(said, 0, "error", "message") or said or "no reason given"
        )
        text = message if isinstance(message, str) else json.dumps(message)
        return one_line(re.sub(r"(?s)<html.*", "a web page", self.without_secrets(text)))[:300]

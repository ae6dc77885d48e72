"""What one model on one server has shown that it accepts. Nothing is guessed from its name."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sim.record.calls import Message

REASONING_ALLOWANCE = 4000  # tokens, for models that think before they answer
EFFORTS = ("none", "low")  # of reasoning; not every model can do without
LIKELY_TOKENS = 10
ENOUGH_SCHEMAS = 3  # refused in a form that has never worked, to give that form up
NO_SYSTEM_ROLE = r"(system|developer) (role|message|prompt|instruction)|support 'system'|\broles\b"
_OPTIONS = ("max_tokens", "max_completion_tokens", "temperature", "seed", "logprobs")

Schema = dict[str, Any]


@dataclass(frozen=True)
class ChatRequest:
    body: dict[str, Any]
    form: str  # in which the schema went, if it did
    schema: str


class Quirks:
    def __init__(self) -> None:
        self.refused: set[str] = set()
        self.reasons = False  # it thinks before it answers, and that counts against the limit
        self._refused_in: dict[str, set[str]] = defaultdict(set)  # by form: the schemas
        self._proven: set[str] = set()  # forms

    def room(self, max_tokens: int) -> int:
        reasons = self.reasons or "max_tokens" in self.refused
        return max_tokens + REASONING_ALLOWANCE * reasons

    @property
    def cap(self) -> str:
        return "max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"

    def request(
        self,
        messages: Sequence[Message],
        schema: Schema | None,
        max_tokens: int,
        temperature: float,
        seed: int,
    ) -> ChatRequest:
        body: dict[str, Any] = {"messages": self._messages(messages)}
        body |= {"temperature": temperature, "seed": seed, self.cap: self.room(max_tokens)}
        efforts = [it for it in EFFORTS if f"reasoning_effort={it}" not in self.refused]
        if self.reasons and efforts:
            body["reasoning_effort"] = efforts[0]
        form = self.form_for(schema) if schema else ""
        if schema and form:
            body["response_format"] = _response_format(schema, form)
        elif not schema and "logprobs" not in self.refused:
            body |= {"logprobs": True, "top_logprobs": LIKELY_TOKENS}
        body = {name: value for name, value in body.items() if name not in self.refused}
        return ChatRequest(body, form, json.dumps(schema))

    def form_for(self, schema: Schema) -> str:
        """The strictest that is left. One odd schema does not cost the others theirs."""
        has_patterns = _without_patterns(schema) != schema
        for form in ("patterns", "json_schema", "json_object")[not has_patterns :]:
            refused = self._refused_in[form]
            is_given_up = len(refused) >= ENOUGH_SCHEMAS and form not in self._proven
            if not (is_given_up or json.dumps(schema) in refused):
                return form
        return ""

    def accepted(self, sent: ChatRequest) -> None:
        self._proven.add(sent.form)

    def learn_from(self, rejection: str, sent: ChatRequest) -> bool:
        """Give up what is named first: some servers go on to quote the whole request.
        False if nothing that was sent is named."""
        signs = {name: name for name in _OPTIONS if name in sent.body}
        if effort := sent.body.get("reasoning_effort"):
            signs[f"reasoning_effort={effort}"] = "reasoning|thinking"
        if sent.body["messages"][0]["role"] == "system":
            signs["system role"] = NO_SYSTEM_ROLE
        if sent.form:
            signs["form"] = r"(\b|_)format|schema"
        named = {name: re.search(sign, rejection) for name, sign in signs.items()}
        places = {name: found.start() for name, found in named.items() if found}
        if (blamed := min(places, key=places.__getitem__, default=None)) == "form":
            self._refused_in[sent.form].add(sent.schema)
        elif blamed:
            self.refused.add(blamed)
        return blamed is not None

    def suspect_the_form(self, sent: ChatRequest) -> bool:
        """For a complaint that names nothing: step down from a form that has never worked."""
        if suspect := bool(sent.form) and sent.form not in self._proven:
            self._refused_in[sent.form].add(sent.schema)
        return suspect

    def _messages(self, messages: Sequence[Message]) -> list[dict[str, str]]:
        sent = [it.model_dump() for it in messages]
        if "system role" in self.refused and sent[0]["role"] == "system":
            joined = "\n\n".join(it["content"] for it in sent[:2])
            sent[:2] = [{"role": "user", "content": joined}]
        return sent


def _response_format(schema: Schema, form: str) -> dict[str, Any]:
    if form == "json_object":
        return {"type": "json_object"}
    sent = schema if form == "patterns" else _without_patterns(schema)
    return {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": sent}}


def _without_patterns(schema: Schema) -> Schema:
    plain = {key: value for key, value in schema.items() if key != "pattern"}
    if "properties" in plain:
        plain["properties"] = {
            key: _without_patterns(it) for key, it in plain["properties"].items()
        }
    return plain

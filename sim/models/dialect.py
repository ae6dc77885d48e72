"""What one model on one server has shown that it accepts. Nothing is guessed from its name."""

import re
from typing import Any

REASONING_ALLOWANCE = 2000  # tokens, for models that think before they answer
LIKELY_TOKENS = 10
_OPTIONS = ("max_tokens", "max_completion_tokens", "temperature", "seed", "logprobs")


class Dialect:
    def __init__(self) -> None:
        self.refused: set[str] = set()
        self.reasons = False  # it thinks before it answers, and that counts against the limit
        self._proven: set[str] = set()

    def room(self, max_tokens: int) -> int:
        reasons = self.reasons or "max_tokens" in self.refused
        return max_tokens + REASONING_ALLOWANCE * reasons

    def options(
        self, schema: dict[str, Any] | None, max_tokens: int, temperature: float, seed: int
    ) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"
        options: dict[str, Any] = {"temperature": temperature, "seed": seed}
        options[limit] = self.room(max_tokens)
        if schema is None:
            if "logprobs" not in self.refused:
                options |= {"logprobs": True, "top_logprobs": LIKELY_TOKENS}
        elif "json_schema" not in self.refused:
            named = {"name": "reply", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": named}
        elif "json_object" not in self.refused:
            options["response_format"] = {"type": "json_object"}
        return {name: value for name, value in options.items() if name not in self.refused}

    def accepted(self, sent: dict[str, Any]) -> None:
        if "response_format" in sent:
            self._proven.add(sent["response_format"]["type"])

    def learn_from(self, complaint: str, sent: dict[str, Any]) -> bool:
        """Give up the option that is named first: some servers go on to quote the whole request.
        False if none that was sent is named."""
        blamed = {name: name for name in _OPTIONS if name in sent}
        if kind := sent.get("response_format", {}).get("type"):
            # Once a format has worked, "failed to generate JSON" is about one reply.
            signs = ("response_format",) if kind in self._proven else ("format", "json", "schema")
            blamed |= dict.fromkeys(signs, kind)
        if named := blamed and re.search("|".join(blamed), complaint.lower()):
            self.refused.add(blamed[named[0]])
        return bool(named)

    def suspect_the_format(self, sent: dict[str, Any]) -> bool:
        """For a complaint that names nothing: give up a reply format that has never worked."""
        kind = sent.get("response_format", {}).get("type")
        if suspect := kind is not None and kind not in self._proven:
            self.refused.add(kind)
        return suspect

"""What scenarios of earlier releases may hold, and what becomes of it. CHANGELOG.md says why."""

import logging
import re
from collections.abc import Mapping
from typing import Any

RETIRED_SETTINGS = ("lines_shown",)
# The purposes that are gone, each with the one that does its work now.
SUCCESSORS = {
    "accept": "attend",
    "intend": "attend",
    "approach": "start_talk",
    "inner_voice": "heed",
    "proposal": "occasion",
    "venue": "occasion",
}
# The prompts that kept their names, each with the marks of its earlier form.
_REPLACED = {
    "converse": re.compile(r'^--- *system|"say"|\{[{%][^}]*\b(move|lines|other)\b', re.M),
    "interview": re.compile(
        r"^--- *system|\{[{%][^}]*\b(question|visitor|earlier|word_for_word)\b", re.M
    ),
}

log = logging.getLogger("townsfolk")


def without_retired_settings(written: Any) -> Any:
    if not isinstance(written, dict):
        return written
    return {key: value for key, value in written.items() if key not in RETIRED_SETTINGS}


def with_current_purposes(models: Mapping[str, Any]) -> dict[str, Any]:
    """A purpose that is named for itself wins over one that it succeeded."""
    inherited = {SUCCESSORS[key]: model for key, model in models.items() if key in SUCCESSORS}
    return inherited | {key: model for key, model in models.items() if key not in SUCCESSORS}


def is_outdated(name: str, template: str) -> bool:
    """It was written for a question that is no longer asked."""
    return name in SUCCESSORS or bool(name in _REPLACED and _REPLACED[name].search(template))


def current_prompts(prompts: Mapping[str, str]) -> dict[str, str]:
    outdated = [name for name, template in prompts.items() if is_outdated(name, template)]
    for name in outdated:
        log.warning(
            "The scenario's prompt '%s' was written for an earlier release, and is not used. "
            "Copy '%s.jinja' afresh: see CHANGELOG.md.",
            *(name, SUCCESSORS.get(name, name)),
        )
    return {name: template for name, template in prompts.items() if name not in outdated}

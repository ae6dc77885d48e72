"""Try a model, and each of its servers."""

import logging
from dataclasses import replace
from typing import Any, Unpack

from sim.api.model_thread import ModelThread
from sim.api.models import Using, choice_of
from sim.errors import ModelUnavailable
from sim.models.choice import ModelChoice
from sim.models.connect import providers_of, servers_of
from sim.models.doctor import examine
from sim.models.prices import MILLION, dollars
from sim.record.calls import Usage

RETRY_FOR = 3  # seconds

log = logging.getLogger("townsfolk")


def doctor(**using: Unpack[Using]) -> dict[str, Any]:
    """What `townsfolk doctor --json` prints. It takes about 1,500 tokens a server."""
    choice = choice_of(**using)
    choice = replace(choice, retry_for=RETRY_FOR) if choice.retry_for is None else choice
    if len(urls := servers_of(choice)) <= 1:
        return _examine(choice)
    servers, problems = [], []
    for url in urls:  # one by one: together, those that work would hide one that does not
        try:
            servers.append(found := _examine(replace(choice, base_url=url)))
        except ModelUnavailable as error:
            problems.append(str(error))
            continue
        if not found["usable"]:
            problems.append(
                f"{found['server']} gave no usable reply (the last: {found['last_error']})."
            )
    working = {"working": len(urls) - len(problems), "problems": problems}
    return next(iter(servers), {}) | {"servers": servers} | working


def _examine(choice: ModelChoice) -> dict[str, Any]:
    with ModelThread(choice) as thread:
        log.info("Trying %s.", thread.models.gateway.model)
        found = thread.finish(examine)
    a_million = {"prompt": Usage(1000, MILLION, 0), "completion": Usage(1000, 0, MILLION)}
    providers = providers_of(choice)
    price = {part: dollars(*choice.payee(), usage, providers) for part, usage in a_million.items()}
    return found | {"price": None if None in price.values() else price}

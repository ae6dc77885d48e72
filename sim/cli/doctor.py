"""`townsfolk doctor`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sim.cli.options import AsJson, BaseUrl, Concurrency, Embedder, Model, RetryFor, Timeout
from sim.cli.output import messages, print_facts, print_json, results
from sim.errors import ModelUnavailable
from sim.text import one_line

if TYPE_CHECKING:
    from sim.models.choice import ModelChoice

_FORMATS = {
    ("json_schema", True): "a JSON Schema, which it enforces",
    ("json_schema", False): "a JSON Schema, but it does not enforce it: expect more retries",
    ("json_object", False): "JSON, with no schema: expect more retries",
}


def doctor(
    model: Model = "local",
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    embedder: Embedder = "local",
    timeout: Timeout = None,
    retry_for: RetryFor = 3,
    as_json: AsJson = False,
) -> None:
    """Show what a model's server supports, and its speed. It takes about 1,500 tokens."""
    from sim.models.choice import ModelChoice
    from sim.models.connect import servers_of

    choice = ModelChoice(model, base_url, concurrency, embedder, timeout, retry_for)
    if len(urls := servers_of(choice)) > 1:
        _examine_each(choice, urls, as_json)
        return
    found = _examine(choice)
    print_json(found) if as_json else print_facts(_in_words(found))
    if not found["usable"]:
        raise ModelUnavailable(
            f"{found['model']} gave no usable reply (the last: {found['last_error']}), "
            "so a run would stop. Try another model."
        )


def _examine(choice: "ModelChoice") -> dict[str, Any]:
    import asyncio

    from sim.models.connect import connect, providers_of
    from sim.models.doctor import examine
    from sim.models.prices import MILLION, dollars
    from sim.record.calls import Usage

    async def look() -> dict[str, Any]:
        async with connect(choice) as models:
            messages.print(one_line(f"Trying {models.gateway.model}."))
            return await examine(models)

    found = asyncio.run(look())
    a_million = {"prompt": Usage(1000, MILLION, 0), "completion": Usage(1000, 0, MILLION)}
    providers = providers_of(choice)
    price = {part: dollars(*choice.payee(), usage, providers) for part, usage in a_million.items()}
    return found | {"price": None if None in price.values() else price}


def _examine_each(choice: "ModelChoice", urls: list[str], as_json: bool) -> None:
    """One by one: together, those that work would hide one that does not."""
    servers, problems = [], []
    for url in urls:
        try:
            servers.append(found := _examine(replace(choice, base_url=url)))
        except ModelUnavailable as error:
            problems.append(str(error))
            continue
        if not found["usable"]:
            problems.append(
                f"{found['server']} gave no usable reply (the last: {found['last_error']})."
            )
        if not as_json:
            print_facts(_in_words(found))
            results.print()
    if as_json:
        print_json(next(iter(servers), {}) | {"servers": servers, "problems": problems})
    if problems:
        working = f"Working: {len(urls) - len(problems)} of {len(urls)} servers."
        raise ModelUnavailable("\n".join([*problems, working]))


def _in_words(found: dict[str, Any]) -> dict[str, object]:
    price = found["price"]
    enforced = found["schema_enforced"] and found["reply_format"] == "json_schema"
    return {
        "model": found["model"],
        "server": found["server"],
        "replies": "{usable} of {questions} usable, {right} right".format(**found),
        "takes": _FORMATS.get((found["reply_format"], enforced), "plain text: expect more retries"),
        "refuses": ", ".join(found["refused_options"]) or "no option that we send",
        "reasoning": "yes, and it is given room" if found["reasons_first"] else "none seen",
        "logprobs": "yes" if found["logprobs"] else "no: an audit's verdicts will be coarser",
        "usage": "reported" if found["reports_usage"] else "not reported: tokens are estimated",
        "prefix cache": "yes" if found["prefix_cache"] else "none reported",
        "speed": "{seconds_a_call:.2f} s for a short call; {prompt_tokens_a_second:,} tokens a "
        "second in, {reply_tokens_a_second:,} out".format(**found),
        "four at once": f"{found['speedup_in_parallel']} times as fast as one by one",
        "price": "${prompt:g} in and ${completion:g} out, for a million tokens".format(**price)
        if price
        else "unknown: --max-cost needs --price",
        "embedder": "{embedder}, {dimensions} dimensions".format(**found),
    }

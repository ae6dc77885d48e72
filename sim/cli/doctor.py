"""`townsfolk doctor`."""

from typing import Any

import sim
from sim.cli.options import (
    AsJson,
    ModelFlags,
)
from sim.cli.output import print_facts, print_json, results
from sim.errors import ModelUnavailable

_FORMATS = {
    ("json_schema", True): "a JSON Schema, which it enforces",
    ("json_schema", False): "a JSON Schema, but it does not enforce it: expect more retries",
    ("json_object", False): "JSON, with no schema: expect more retries",
}


def doctor(as_json: AsJson = False, *, flags: ModelFlags) -> None:
    """Show what a model's server supports, and its speed. It takes about 1,500 tokens."""
    found = sim.doctor(**flags.using())
    if as_json:
        print_json(found)
    for number, server in enumerate([] if as_json else found.get("servers", [found])):
        results.print(end="\n" * bool(number))
        print_facts(_in_words(server))
    if problems := found.get("problems"):
        working = f"Working: {found['working']} of {found['working'] + len(problems)} servers."
        raise ModelUnavailable("\n".join([*problems, working]))
    if not found["usable"]:
        raise ModelUnavailable(
            f"{found['model']} gave no usable reply (the last: {found['last_error']}), "
            "so a run would stop. Try another model."
        )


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

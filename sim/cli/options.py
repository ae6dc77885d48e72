"""Arguments and options that several commands share. A dataclass is a group of them."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import sim
from sim.errors import BadArgument

if TYPE_CHECKING:
    from sim.api.arguments import Asking
    from sim.api.models import Using


def option(help_: str, metavar: str | None = None, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help_, metavar=metavar, **more)


def output_option(metavar: str, help_: str) -> Any:
    return option(help_, metavar, "--output", "-o")


def found_run(given: Path | None) -> Path | None:
    from sim.record.shipped import find_run

    return given and find_run(given)


ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A YAML file, or a bundled name such as 'party'.")
]
_A_RUN = "A run file, or a shipped one such as 'party'."
RunPath = Annotated[Path, typer.Argument(metavar="RUN", help=_A_RUN, callback=found_run)]
RunOrScenario = Annotated[
    Path,
    typer.Argument(
        metavar="RUN", help=f"{_A_RUN} Or a scenario that has not been run.", callback=found_run
    ),
]
AsJson = Annotated[bool, option("Print the result as JSON.", None, "--json")]
At = Annotated[str | None, option("A moment in the run: 14:30, 5pm or 'day 2 9:00'.", "TIME")]
Seed = Annotated[int | None, option("Use this seed instead.", "N")]
GoOnFor = Annotated[
    str | None,
    option("Go on for this long, past the end if need be: 45m, 3h or 2d.", "SPAN", "--for"),
]
_PRICE = "Dollars for a million tokens, such as 0.15,0.60. By default, from a table."
PriceList = Annotated[
    list[str] | None, option(_PRICE, "[MODEL=]IN,OUT", "--price", rich_help_panel="Limits")
]

_MODEL = (
    "'local', hf:REPO or hf:REPO:FILE, FILE.gguf, or the name of a model on a server. "
    "By default 'local' or, to resume or fork, the run's."
)
_BASE_URL = (
    "An OpenAI-compatible server; repeat it to share the calls among several. "
    "By default, OPENAI_BASE_URL or OpenAI."
)
_RETRY_FOR = "How long to keep trying a server that fails. In a run, 30 by default."
_TIMEOUT = "The longest wait for one reply. By default, 300."
_LIMIT = "Stop before the whole run, or the whole sweep, passes this."


def _of_model(help_: str, metavar: str | None = None, **more: Any) -> Any:
    return option(help_, metavar, rich_help_panel="Model", show_default=False, **more)


@dataclass
class ModelFlags:
    model: Annotated[str, _of_model(_MODEL)] = ""
    base_url: Annotated[list[str] | None, _of_model(_BASE_URL, "URL")] = None
    concurrency: Annotated[int | None, _of_model("Calls in flight at once.", "N")] = None
    embedder: Annotated[str, _of_model("'local', or an embedding model on the server.")] = ""
    timeout: Annotated[float | None, _of_model(_TIMEOUT, "SECONDS", max=86400)] = None
    retry_for: Annotated[float | None, _of_model(_RETRY_FOR, "SECONDS")] = None

    def as_model(self, price: list[str] | None = None) -> "sim.Model":
        waits: Any = {"timeout": self.timeout, "retry_for": self.retry_for}
        return sim.Model(
            self.model, self.base_url, concurrency=self.concurrency, price=prices(price), **waits
        )

    def using(self) -> "Using":
        return {"model": self.as_model(), "embedder": self.embedder}


@dataclass
class SpendingFlags(ModelFlags):
    max_tokens: Annotated[int | None, option(_LIMIT, "N", rich_help_panel="Limits")] = None
    max_cost: Annotated[str | None, option(_LIMIT, "DOLLARS", rich_help_panel="Limits")] = None
    price: PriceList = None

    def spending(self) -> dict[str, Any]:
        dollars = None if self.max_cost is None else _dollars(self.max_cost)
        if self.max_cost is not None and dollars is None:
            problem = f"write '{self.max_cost}' as a number of dollars, such as 2.50."
            raise BadArgument("max_cost", problem)
        limits = {"max_tokens": self.max_tokens, "max_cost": dollars}
        return {"model": self.as_model(self.price), "embedder": self.embedder, **limits}


@dataclass
class PlayFlags(SpendingFlags):
    watch: Annotated[
        bool, option("Open a window on the town, if there is a display.", None, "--watch")
    ] = False
    approve: Annotated[
        Literal["ask", "all", "none"],
        option("For tools that need approval: ask you each time, or rule alike on all."),
    ] = "ask"
    as_json: AsJson = False


@dataclass
class AskingFlags(ModelFlags):
    at: At = None
    visitor: Annotated[str, option("Ask as this visitor: 'Vera, a reporter'.", "NAME", "--as")] = ""
    without: Annotated[
        list[str] | None, option("Withhold any of: reflections,plans,observations.", "PARTS")
    ] = None
    off_record: Annotated[
        bool, option("Do not keep the answers in the run for the audit.", None, "--off-record")
    ] = False

    def asking(self) -> "Asking":
        return {
            "at": self.at,
            "visitor": self.visitor,
            "without": listed(self.without),
            "off_record": self.off_record,
            **self.using(),
        }


def listed(written: list[str] | None) -> list[str]:
    """An option that may be repeated, or hold a list with commas."""
    return [part.strip() for text in written or () for part in text.split(",") if part.strip()]


def prices(written: list[str] | None) -> dict[str, tuple[float, float]]:
    found = {}
    for text in written or ():
        model, _, amounts = text.rpartition("=")
        match [_dollars(part) for part in amounts.split(",")]:
            case [float(prompt), float(completion)]:
                found[model] = (prompt, completion)
            case _:
                problem = f"write '{text}' as two prices with a comma between: 0.15,0.60."
                raise BadArgument("price", problem)
    return found


def _dollars(written: str) -> float | None:
    try:
        amount = float(written.strip(" $"))
    except ValueError:
        return None
    return amount if 0 <= amount < math.inf else None

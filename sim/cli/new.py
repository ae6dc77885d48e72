"""`townsfolk new`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sim.cli.options import AsJson, BaseUrl, Model, RetryFor, Seed, Timeout, writing
from sim.cli.output import messages, print_json, results, steps
from sim.cli.play import command
from sim.errors import BadInput
from sim.text import one_line

if TYPE_CHECKING:
    from sim.models.choice import ModelChoice

SCHEMA = "scenario.schema.json"
LONGEST_ABOUT = 500


def new(
    name: Annotated[str, typer.Argument(help="The scenario to write: NAME.yaml.")],
    about: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Have the model draft it: 'a ski village in a storm'."),
    ] = None,
    residents: Annotated[
        int, typer.Option(min=2, max=25, metavar="N", help="How many, with --about.")
    ] = 5,
    seed: Seed = None,
    model: Model = "local",
    base_url: BaseUrl = None,
    timeout: Timeout = None,
    retry_for: RetryFor = None,
    as_json: AsJson = False,
) -> None:
    """Write a scenario to start from: a commented example, or a model's draft of your idea."""
    import yaml

    from sim import authoring
    from sim.models.choice import ModelChoice
    from sim.record.files import check_folder_exists
    from sim.scenario.bundled import DATA

    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    if not one_line(path.name.rpartition(".")[0]):
        raise BadInput("Give the scenario a name, such as 'my-town'.")
    check_folder_exists(path)
    if os.path.lexists(path):
        raise BadInput(f"{path} exists, and is never overwritten. Choose another name.")
    if about is None:
        body = (Path(authoring.__file__).parent / "starter.yaml").read_text(encoding="utf-8")
    else:
        choice = ModelChoice(model, base_url, timeout=timeout, retry_for=retry_for)
        body = _drafted(one_line(about), residents, seed or 0, choice)
    title = yaml.safe_dump({"name": one_line(path.stem)}, allow_unicode=True)
    with writing(path):
        with path.open("x", encoding="utf-8") as file:
            file.write(f"# yaml-language-server: $schema={SCHEMA}\n{title}{body}")
        if not os.path.lexists(schema := path.with_name(SCHEMA)):
            schema.write_bytes((DATA / "worlds" / SCHEMA).read_bytes())
    if as_json:
        print_json({"scenario": str(path), "schema": str(schema)})
        return
    results.print(one_line(str(path)))
    messages.print(f"Edit it, then: {command('run', str(path), '--watch')}")


def _drafted(about: str, residents: int, seed: int, choice: "ModelChoice") -> str:
    import asyncio

    import yaml

    from sim.authoring.draft import Drafter, calls_needed
    from sim.models.connect import connect
    from sim.scenario.load import from_mapping

    if not 0 < len(about) <= LONGEST_ABOUT:
        raise BadInput(f"--about: describe the town in 1 to {LONGEST_ABOUT} characters.")

    async def draft() -> str:
        async with connect(choice) as models:
            with steps("Drafting", calls_needed(residents)) as advance:
                drafted = await Drafter(models.gateway, about, seed, advance).draft(residents)
        written = {"start": "2025-05-10 08:00", "duration": "6h", "seed": seed} | drafted
        from_mapping(written)
        text = yaml.safe_dump(written, sort_keys=False, allow_unicode=True, width=100)
        credit = one_line(f"Drafted by {models.gateway.model}, from: {about}")
        printable = "".join(char for char in credit if char.isprintable())
        return f"# {printable}\n{text}"

    return asyncio.run(draft())

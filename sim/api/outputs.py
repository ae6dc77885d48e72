"""Files made from a run: its report, its web replay, its tables and its residents' skills."""

import html
import logging
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sim.api.arguments import FilePath
from sim.api.models import Prices, prices_of
from sim.api.preview import run_or_preview
from sim.errors import BadArgument, BadInput
from sim.record.files import damaged, write_whole
from sim.record.mind_events import Mastered
from sim.record.reader import RunReader
from sim.study.asking import find_resident
from sim.study.export.files import FORMATS, check_folder, write_network, write_tables
from sim.study.export.tables import TABLES, Table, positions, table_name
from sim.study.moments import span_in_ticks
from sim.study.outputs import check_is_no_input, check_output, is_our_page, writing
from sim.study.report.compare import compared_figures
from sim.study.report.figures import report_figures
from sim.study.report.page import render_comparison, render_page
from sim.study.spreadsheet import MOST_ROWS
from sim.text import fold, suggest

log = logging.getLogger("townsfolk")


def report(
    path: Path,
    other: FilePath | None,
    output: FilePath | None,
    price: Prices | None,
    replay: FilePath | None,
) -> dict[str, Any]:
    page = Path(output) if output else None
    if replay and (other or not page or page.resolve() == Path(replay).resolve()):
        raise BadArgument("replay", "it goes beside the page of one run, under a name of its own.")
    with ExitStack() as stack:
        runs = [stack.enter_context(RunReader(Path(it))) for it in (path, other) if it]
        for run in runs:
            run.hold_still()
            for name in run.unjudged():
                how = "trace' with that name" if name in run.scenario.facts else "resume'"
                remedy = f"'townsfolk {how} does it, on a model."
                log.warning("%s: '%s' has not been judged to the end. %s", run.path, name, remedy)
        if page:
            check_output(page, ".html", ".htm")
            check_is_no_input(page, runs[0].sources, [it.path for it in runs], is_our_page)
        used = [key[1] for run in runs for key in (*run.usage(), *run.study_usage())]
        prices = prices_of(price, [runs[0].meta("model"), *used])
        figures = compared_figures(runs, prices) if other else report_figures(runs[0], prices)
        picture = _picture_of(runs[0]) if page and not other else ""
    if page:
        link = quote(Path(os.path.relpath(replay, page.parent)).as_posix()) if replay else ""
        if replay:
            write_replay(path, replay)
        with writing(page):
            text = render_comparison(figures) if other else render_page(figures, picture, link)
            page.write_text(text, "utf-8")
    return figures


def _picture_of(run: RunReader) -> str:
    from sim.web.page import picture_of  # slow to load

    return picture_of(run)


def write_replay(given: FilePath, output: FilePath) -> dict[str, Any]:
    from sim.web.page import render_replay  # slow to load

    check_output(page := Path(output), ".html", ".htm")
    with run_or_preview(given) as path, RunReader(path) as run:
        run.hold_still()
        check_is_no_input(page, run.sources, [path])
        content = render_replay(run).encode(errors="replace")
    with writing(page):
        write_whole(page, content)
    return {"file": str(page), "bytes": len(content)}


def replay_in_a_frame(path: Path) -> str | None:
    """For a notebook. None if the run is past a page's limits."""
    from sim.web.page import render_replay

    with suppress(BadInput), RunReader(path) as run:
        run.hold_still()
        how = 'sandbox="allow-scripts" style="width: 100%; height: 640px; border: 0"'
        return f'<iframe {how} srcdoc="{html.escape(render_replay(run))}"></iframe>'
    return None


def tables_of(names: Sequence[str], every: str) -> dict[str, Table]:
    """With no names, all."""
    tables = TABLES | {"positions": positions(span_in_ticks(every, "every"))}
    return {name: tables[name] for name in map(table_name, names or tables)}


def export(
    path: Path, output: FilePath | None, format_: str, names: Sequence[str], every: str
) -> dict[str, Any]:
    if (suffix := fold(format_).lstrip(".")) not in FORMATS:
        raise BadArgument("format", f"'{format_}' is not a format. {suggest(format_, FORMATS)}")
    tables = tables_of(names, every)
    if names and suffix == "graphml":
        raise BadArgument("tables", "a table is written as csv or jsonl. Name that format.")
    wanted, folder = {} if suffix == "graphml" else tables, Path(output or f"{path.stem}-export")
    with RunReader(path) as run, writing(folder):
        run.hold_still()
        check_folder(folder, wanted, suffix, network=not names)
        folder.mkdir(parents=True, exist_ok=True)
        rows: dict[Path, int | None] = dict(write_tables(run, folder, wanted, suffix))
        if not names:
            rows[write_network(run, folder)] = None
    for file, count in rows.items():
        if suffix == "csv" and (count or 0) > MOST_ROWS:
            hint = " A longer --every makes it shorter." if file.stem == "positions" else ""
            notice = f"{file} has {count:,} rows, and a spreadsheet shows only {MOST_ROWS:,}."
            log.warning("%s%s", notice, hint)
    files = {it.stem: {"path": str(it), "rows": count} for it, count in rows.items()}
    return {"folder": str(folder), "files": files}


def skills(path: Path, resident: str | None, output: FilePath | None) -> dict[str, str]:
    from sim.minds.goals.skills import as_file, library_of

    with RunReader(path) as run:
        name = resident and find_resident(run, resident)
        brought = [it.skills for it in run.scenario.residents if name in (None, it.name)]
        learned = (it.event for it in run.entries(Mastered, resident=name))
        sources = [*brought, *(it.source for it in learned if isinstance(it, Mastered))]
    try:
        library = list(library_of(*sources).values())
    except SyntaxError:
        raise damaged(path) from None
    if output:
        check_output(file := Path(output), ".py")
        if file.exists():
            raise BadInput(f"{file} exists, and is not replaced. Name another with -o.")
        with writing(file):
            file.write_text(as_file(library), encoding="utf-8")
    return {it.name: it.source for it in library}

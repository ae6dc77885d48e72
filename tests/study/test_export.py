import csv
import io
import json
import re
from pathlib import Path

import networkx
import pandas
import pytest

from sim.study.export.tables import TABLES
from sim.study.spreadsheet import write_csv
from tests.commands import townsfolk
from tests.minds.scenes import BO, claims, scene
from tests.runs import info
from tests.towns import at, play, village, villagers

ROOT = Path(__file__).parents[2]
AWKWARD = '=HYPERLINK("x"), naïve 雨 \u2764; <b>&'


def export(folder, run, *flags):
    result = townsfolk(folder, "export", run, "--json", *flags)
    assert result.returncode == 0, result.stderr
    return {name: folder / it["path"] for name, it in json.loads(result.stdout)["files"].items()}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    met = {"starts_at": "Tea Room"}
    written = village(met | {"memories": [AWKWARD], "age": 40}, met, {"name": "@Cy & <Co>"})
    return play(tmp_path_factory.mktemp("awkward"), written, villagers({"Bo": "Tea Room"}, "yes"))


def test_pandas_reads_the_same_from_both_formats(tmp_path, awkward):
    as_csv, as_lines = (export(tmp_path, awkward.path, "--format", it) for it in ("csv", "jsonl"))
    for name in ("events", "utterances", "memories", "positions", "calls"):
        one = pandas.read_csv(as_csv[name], parse_dates=["time"])
        other = pandas.read_json(as_lines[name], lines=True)
        assert list(one.columns) == list(other.columns) == TABLES[name].columns
        assert len(one) and list(one.time) == list(pandas.to_datetime(other.time))
    memories = pandas.read_json(as_lines["memories"], lines=True).set_index("id")
    assert AWKWARD in set(memories.text) and len(memories) == info(awkward.path)["memories"]
    assert f"'{AWKWARD}" in set(pandas.read_csv(as_csv["memories"]).text)
    calls = pandas.read_csv(as_csv["calls"])
    assert calls.prompt_tokens.sum() == info(awkward.path)["prompt_tokens"]
    talk = pandas.read_csv(as_csv["utterances"]).set_index("id")
    for told in memories[memories.source == "told"].itertuples():
        assert talk.text[told.cites[0]] in told.text
    replies = calls.set_index("id").reply
    assert all(it.text.lower() in replies[it.call].lower() for it in talk.itertuples())


def test_positions_are_where_the_engine_had_everyone(tmp_path, awkward):
    files = export(tmp_path, awkward.path, "--table", "Positions", "--every", "10s")
    assert list(files) == ["positions"]
    rows = pandas.read_csv(files["positions"])
    assert (rows.tick.min(), rows.tick.max(), len(rows)) == (at("9:00"), at("10:00"), 3 * 361)
    for row in rows.itertuples():
        assert (row.x, row.y) == awkward.tiles[row.tick][row.resident.lstrip("'")]


def test_the_network(tmp_path, awkward):
    files = export(tmp_path, awkward.path, "--format", "graphml")
    graph = networkx.read_graphml(files.pop("network"))
    assert not files and graph.nodes["Ann Ash"] == {
        "label": "Ann Ash",
        "age": 40,
        "home": "Ash House",
    }
    assert graph.edges["Bo Birch", "@Cy & <Co>"]["at_start"] is True
    spoken = [it for it in awkward.entries if hasattr(it.event, "listener")]
    assert sum(lines for *_, lines in graph.edges(data="lines")) == len(spoken) > 0


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-x", "@a", " =1", "\t=1", "\r=1", "\n=1", "\uff1d1"]
)
def test_no_cell_is_a_formula(text):
    file = io.StringIO(newline="")
    write_csv(file, ["text", "number"], [{"text": text, "number": -1}, {"text": f"a\r{text}"}])
    _, first, second = csv.reader(io.StringIO(file.getvalue(), newline=""))
    assert (first[0][0], first[1], second[0][0]) == ("'", "-1", "a")


@pytest.mark.parametrize("fixture", sorted((ROOT / "tests/fixtures").glob("*.run")), ids=str)
def test_every_format_exports(tmp_path, fixture):
    files = export(tmp_path, fixture)
    assert (~pandas.read_csv(files["calls"]).inherited).sum() == info(fixture)["calls"]
    assert bool(len(pandas.read_csv(files["claims"]))) == ("notes" in fixture.name)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--format", "xlsx"], "Choose from: csv, jsonl, graphml"),
        (["--table", "memory"], "Did you mean 'memories'"),
        (["--every", "0m"], "--every: '0m'"),
        (["-o", "taken"], "taken: cannot be written"),
    ],
)
def test_mistakes(tmp_path, gossip_run, flags, expected):
    (tmp_path / "taken").write_text("precious")
    result = townsfolk(tmp_path, "export", gossip_run, *flags)
    assert result.returncode == 2 and expected in result.stderr
    assert [it.read_text() for it in tmp_path.iterdir()] == ["precious"]


def test_the_docs_list_every_column():
    page = (ROOT / "docs/export.md").read_text(encoding="utf-8")
    for name, table in TABLES.items():
        listed = re.search(rf"(?m)^\| `{name}` \|.*\|(.*)\|$", page)[1]
        assert re.findall(r"`(\w+)`", listed) == table.columns[2:]


def test_the_inner_lifes_tables_join_to_the_words_behind_them(tmp_path):
    line = "There is a dance at Long Meadow at 5pm."
    reads = {"claim": claims(line), "liking": "cold"}
    run = scene(tmp_path, {"Ann": [line]}, bo={"wants": ["A goat."]}, **reads)
    tables = {
        name: pandas.read_csv(it)
        for name, it in export(tmp_path, run.path).items()
        if name in TABLES
    }
    (belief,) = tables["beliefs"].itertuples()
    assert tables["utterances"].set_index("id").text[belief.utterance] == belief.words == line
    assert belief.memory in json.loads(tables["relationships"].set_index("resident").because[BO])
    assert set(tables["commitments"].start) == {"2025-03-03T17:00"}
    assert list(tables["wants"].text) == ["What I want: A goat."]

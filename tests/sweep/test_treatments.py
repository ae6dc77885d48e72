"""A sweep compares opinions, votes and answers, and writes every plotted number down."""

import csv
import json
from xml.etree import ElementTree

import pytest

import sim
from sim.models.choice import ModelChoice
from sim.scenario.build import build_town
from sim.sweep.experiment import load_experiment
from sim.sweep.folder import trials_in
from tests.meetings import BROADCAST, MEETING, meeting_town, townsfolk_who
from tests.standin import StandIn
from tests.sweeps import experiment, sweep
from tests.towns import village

SURVEY = """
- {question: Should the village sell the meadow?, options: [yes, no]}
- {question: Would you sell the meadow?, scale: 1-7, labels: [not at all, completely]}
"""


def rows_of(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_a_broadcast_against_a_control(tmp_path):
    variants = {"control": None, "<b>warned": {"events": [BROADCAST, MEETING]}}
    experiment(tmp_path, meeting_town(), seeds=2, variants=variants, survey="q.yaml")
    (tmp_path / "q.yaml").write_text(SURVEY)
    out = tmp_path / "out"
    with StandIn(townsfolk_who(firmness="strong")) as server:
        measures = json.loads(sweep(tmp_path, server, "--json").stdout)["measures"]
        effects = {key: it["<b>warned"]["difference"]["mean"] for key, it in measures.items()}
        assert effects["track.sale.opinion_at_end"] == pytest.approx(-8 / 3, abs=0.01)
        assert (effects["meeting.1.votes.sell"], effects["meeting.1.attended"]) == (-2, 0)
        assert (effects["survey.1.share.yes"], effects["survey.2.mean"]) == (-0.667, -4)
        counts = [len(rows_of(out / f"{it}.csv")) for it in ("opinions", "ballots", "answers")]
        assert counts == [4 * 12, 4 * 3, 4 * 6]
        assert {it["measure"] for it in rows_of(out / "estimates.csv")} == {
            *measures,
            "track.sale.over_time",
        }
        for name in ("track-sale-over_time", "meeting-1-votes-sell"):
            chart = ElementTree.parse(out / "charts" / f"{name}.svg")
            assert "<b>warned" in chart.getroot().itertext()

        # A new question is put to the runs that are there, and a user's own chart is left alone.
        (tmp_path / "q.yaml").write_text(SURVEY + "- Why?")
        (own := out / "charts/meeting-1-votes-sell.svg").write_text("<svg>mine</svg>")
        server.requests.clear()
        assert sweep(tmp_path, server).returncode == 0
    assert "interview" in (purposes := {it.purpose for it in server.requests})
    assert not purposes & {"accord", "opinion", "plan"}
    assert own.read_text() == "<svg>mine</svg>" and len(rows_of(out / "answers.csv")) == 4 * 9


def test_a_variant_changes_or_removes_one_resident(tmp_path):
    changes = {"bo birch": {"traits": "stubborn"}, "Ann Ash": None}
    path = experiment(tmp_path, village(), variants={"a": None, "b": {"residents": changes}})
    as_written, varied = (
        it.scenario.residents for it in load_experiment(path, ModelChoice()).variants
    )
    assert varied == (as_written[1].model_copy(update={"traits": "stubborn"}), as_written[2])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Bo Brich": {"age": 3}}, ":7: .*Did you mean 'Bo Birch'"),
        ({"Bo Birch": {"age": "old"}}, ":8: .*whole number"),
    ],
)
def test_a_mistake_in_one_is_named_with_its_line(tmp_path, changes, message):
    path = experiment(tmp_path, village(), variants={"b": {"residents": changes}})
    with pytest.raises(sim.BadInput, match=message):
        load_experiment(path, ModelChoice())


@pytest.mark.parametrize("same_map", [True, False])
def test_the_map_can_be_held_fixed(tmp_path, same_map):
    path = experiment(tmp_path, village(), seeds=3, variants=None, same_map=same_map)
    trials = trials_in(tmp_path, load_experiment(path, ModelChoice()))
    assert len({build_town(it.scenario).rows for it in trials}) == (1 if same_map else 3)

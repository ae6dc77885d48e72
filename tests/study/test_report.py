import json
import shutil
import sqlite3
from contextlib import closing
from html.parser import HTMLParser

import pytest

from sim.record.reader import RunReader
from sim.study.report.figures import report_figures
from tests.commands import on, townsfolk
from tests.gossip import MARKUP
from tests.standin import StandIn, answering
from tests.towns import play, village, villagers

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


@pytest.fixture(scope="module")
def audited(gossip_run, tmp_path_factory):
    path = shutil.copyfile(gossip_run, tmp_path_factory.mktemp("audited") / "gossip.run")
    answer = "Yes, there is a dance at Long Meadow."
    with StandIn(answering(answer)) as server:
        assert townsfolk(path.parent, "audit", path, *on(server)).returncode == 0
    return path


def figures_of(path):
    with RunReader(path) as run:
        return report_figures(run)


def test_a_tracked_fact(audited):
    dance = json.loads(townsfolk(audited.parent, "report", audited, "--json").stdout)["track"][
        "dance"
    ]
    assert (dance["knew_at_start"], dance["know_at_end"]) == ([ANN], [ANN, BO, CY])
    assert [(it["time"][11:], it["knowing"]) for it in dance["curve"]] == [
        ("09:00", 1),
        ("09:01", 2),
        ("09:09", 3),
    ]
    assert (dance["agreed"], dance["attended"]) == ([ANN, BO], [ANN, BO, CY])
    assert [(it["claims_to_know"], it["remembers"]) for it in dance["claimed"]] == [
        (True, True)
    ] * 3


@pytest.mark.parametrize(
    ("place", "hour", "decision", "why_not"),
    [
        ("Long Meadow", "10:30am", "no", "Declined."),
        (
            "Tea Room",
            "10:30am",
            "yes",
            "Agreed, but had it down as the dance at Tea Room today at 10:30am.",
        ),
        ("Long Meadow", "", "yes", "Heard of it at 09:01, but made no plan to go."),
    ],
)
def test_why_someone_did_not_come(tmp_path, place, hour, decision, why_not):
    gathering = {"place": "Long Meadow", "from": "10:30", "to": "11:00"}
    track = {
        "dance": {"fact": "There is a dance at Long Meadow at 10:30am.", "gathering": gathering}
    }
    tea = {"starts_at": "Tea Room"}
    script = villagers(
        talks=lambda request: "yes" if request.last.startswith("Ann") else "no",
        lines={"Ann": [f"There is a dance in {place} at {hour}."]},
        attend=decision,
        stance=lambda it: "yes" if "dance" in it.remark_and_news[0] else "no",
    )
    dance = figures_of(play(tmp_path, village(tea, tea, duration="2h", track=track), script).path)[
        "track"
    ]["dance"]
    assert dance["why_not"][BO] == why_not
    assert dance["claimed_without_memory"] == [ANN]  # nothing gave her the news


def test_a_gathering_after_the_end_is_not_one_that_nobody_came_to(tmp_path):
    gathering = {"place": "Long Meadow", "from": "17:00", "to": "18:00"}
    news = "There is a dance at Long Meadow at 5pm."
    tea, track = {"starts_at": "Tea Room"}, {"dance": {"fact": news, "gathering": gathering}}
    script = villagers(
        talks=lambda request: "yes" if request.last.startswith("Ann") else "no",
        lines={"Ann": [news]},
    )
    path = play(tmp_path, village(tea, tea, {}, duration="1h", track=track), script).path
    dance = figures_of(path)["track"]["dance"]
    assert not dance["gathering"]["began"] and BO in dance["agreed"]
    assert dance["why_not"][BO] == "The run ended before it began."
    assert dance["why_not"][CY] == "Never heard of it."
    townsfolk(tmp_path, "report", path, "-o", "page.html")
    text = Page(tmp_path / "page.html").text
    assert "agreed, and the run ended before it began." in text and "Attended" not in text


def test_the_network(audited):
    network = figures_of(audited)["network"]
    assert (network["density_at_start"], network["density_at_end"]) == (0.667, 1)
    assert [it["between"] for it in network["pairs"] if it["at_start"]] == [[ANN, BO], [BO, CY]]


def test_a_day_is_where_the_world_had_them(audited):
    day = figures_of(audited)["days"][BO]
    assert [it["place"] for it in day] == ["Tea Room", None, "Long Meadow"]
    assert [it["from"] for it in day[1:]] == [it["to"] for it in day[:-1]]
    assert "attending the dance" in day[-1]["activities"]


def test_cost_is_unknown_until_there_is_a_price(own_run):
    def dollars(*flags):
        rows = json.loads(townsfolk(own_run.parent, "report", own_run, "--json", *flags).stdout)[
            "cost"
        ]
        return [it["dollars"] for it in rows], rows

    assert set(dollars()[0]) == {None}
    given, rows = dollars("--price", "$2, 10")
    assert given == pytest.approx(
        [(2 * it["prompt_tokens"] + 10 * it["completion_tokens"]) / 1e6 for it in rows]
    )
    with closing(sqlite3.connect(own_run)) as db, db:
        db.execute("UPDATE calls SET model = 'gpt-4o-mini'")
    assert all(0 < listed < own for listed, own in zip(dollars()[0], given, strict=True))


def test_the_page_stands_alone_and_model_text_stays_text(audited, tmp_path):
    assert townsfolk(tmp_path, "report", audited).stdout == "gossip.html\n"
    page = Page(tmp_path / "gossip.html")
    assert MARKUP in page.text and "script" not in page.tags
    links = page.values("href")
    assert [it[:5] for it in page.values("src")] == ["data:"]
    assert {f"#{it}" for it in page.values("id")} >= set(links)
    assert (
        any(it.startswith("#claim-") for it in links) and "Made up by Ann Ash, 09:02" in page.text
    )


def test_a_run_with_no_audit_has_a_page_that_says_so(gossip_run, tmp_path):
    result = townsfolk(tmp_path, "report", gossip_run, "-o", "a.html")
    assert "townsfolk audit" in result.stderr
    assert "has not been audited" in Page(tmp_path / "a.html").text


@pytest.mark.parametrize(
    ("first", "claimed"), [("Is there a dance at 5pm?", []), ("A dance is at 5pm.", [BO])]
)
def test_one_who_spoke_of_it_first_knows_once_told(tmp_path, first, claimed):
    news = "There is a dance at 5pm."
    ann, bo = {"starts_at": "Tea Room", "memories": [news]}, {"starts_at": "Tea Room"}
    script = villagers(
        talks=lambda request: "yes" if request.last.startswith("Bo") else "no",
        lines={"Bo": [first], "Ann": [f"Yes! {news} Do come along and bring a friend."]},
    )
    written = village(ann, bo, duration="10m", track={"dance": {"fact": news}})
    dance = figures_of(play(tmp_path, written, script).path)["track"]["dance"]
    assert (dance["know_at_end"], dance["claimed_without_memory"]) == ([ANN, BO], claimed)

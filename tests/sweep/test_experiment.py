"""Experiment files, and their mistakes."""

import pytest

from sim.errors import BadInput
from sim.models.choice import ModelChoice
from sim.scenario.load import load_scenario
from sim.sweep.experiment import load_experiment
from sim.world.clock import HOUR
from tests.runs import MORNING
from tests.towns import save

ON_A_SERVER = ModelChoice("usual", "http://localhost:1/v1")


@pytest.fixture
def load(tmp_path):
    def loaded(text, choice=ON_A_SERVER, head="scenario: village\nseeds: 2\n", written=MORNING):
        save(tmp_path, written)
        (tmp_path / "e.yaml").write_text(head + text, encoding="utf-8")
        return load_experiment(tmp_path / "e.yaml", choice)

    return loaded


def test_a_variant_changes_only_what_it_names(load, tmp_path):
    experiment = load("""variants:
      same:
      quiet: {Mind: {Reflection questions: 0}, model: other}
      paper: {mind: {preset: paper, recall: 2}, retrieval: paper}
      short: {duration: 1h, track: {zither: }}
      calm: {events: [], world: {places: {tea room: {open: 9:00-10:00}, Pond: {outdoor: yes}}}}
    """)
    base = load_scenario(tmp_path / "village.yaml")
    same, quiet, paper, short, calm = (it.scenario for it in experiment.variants)
    assert (same, experiment.seeds) == (base, (1, 2))
    assert quiet == base.model_copy(update={"mind": quiet.mind})
    assert (quiet.mind.reflection_questions, quiet.mind.talk_again_after) == (0, HOUR // 2)
    assert (paper.mind.recall, paper.mind.max_lines, paper.retrieval.recency) == (2, 16, 1)
    assert (short.duration, short.events, short.track) == (HOUR, base.events, {})
    assert (calm.events, list(calm.world.places)) == ((), [*base.world.places, "Pond"])
    assert calm.world.places["Tea Room"].open.closes == 10 * HOUR
    assert calm.world.places["Tea Room"].rooms == base.world.places["Tea Room"].rooms
    assert [it.choice.model for it in experiment.variants[:2]] == ["usual", "other"]


def test_a_population_is_drawn_afresh_and_a_preset_can_be_adjusted(load):
    experiment = load(
        "variants: {a: {population: {count: 9}}, b: {population: }, c: {mind: {recall: 1}}}",
        written=MORNING | {"population": {"count": 4, "traits": "shy"}, "mind": "paper"},
    )
    more, none, less = (it.scenario for it in experiment.variants)
    assert [len(it.residents) for it in (more, none)] == [3 + 9, 3]
    assert more.residents[-1].traits == "shy"
    mind = experiment.scenario.mind.model_copy(update={"recall": 1})
    assert less == experiment.scenario.model_copy(update={"mind": mind})


def test_a_variant_can_name_files(load, tmp_path):
    for name in ("old", "new"):
        (tmp_path / f"{name}.jinja").write_text(f"The {name} words.")
    (tmp_path / "di.yaml").write_text("{name: Di Ash, home: ash house}")
    experiment = load(
        """variants:
      added: {prompts: {reflect: new.jinja}, residents: [di], events: []}
      replaced: {prompts: {rate: new.jinja}}
      removed: {prompts: {rate: }}
    """,
        written=MORNING | {"prompts": {"rate": "old.jinja"}},
    )
    added, replaced, removed = (it.scenario for it in experiment.variants)
    assert added.prompts == {"rate": "The old words.", "reflect": "The new words."}
    assert (replaced.prompts, removed.prompts) == ({"rate": "The new words."}, {})
    assert [(it.name, it.home) for it in added.residents] == [("Di Ash", "Ash House")]


def test_every_mistake_is_found_at_once_with_its_line(load):
    text = """scenario: village
seeds: [1, 1]
varients: x
variants:
  a:
    mind:
      recal: 3
    events:
      - {at: "9:30", resident: Bo Brich, inner_voice: Hm.}
  b:
    base_url: http://localhost:2/v1
    seed: 4
    model: http://localhost:2/v1
  c:
    world: {places: {Ash House: }}
  C!: 3
  ../:
"""
    with pytest.raises(BadInput) as raised:
        load(text, head="")
    found = [line.partition("e.yaml:")[2] for line in str(raised.value).splitlines()]
    expected = [
        (2, "appears twice"),
        (3, "Did you mean 'variants'?"),
        (7, "Did you mean 'recall'?"),
        (9, "Did you mean 'Bo Birch'?"),
        (11, "cannot choose a server"),
        (12, "Remove 'seed'"),
        (13, "Only --base-url"),
        (14, "'Ash House' is not a place"),
        (16, "should be indented"),
        (16, "too like 'c'"),
        (17, "Give it a name"),
    ]
    assert len(found) == len(expected), found
    for line, words in expected:
        assert any(it.startswith(f"{line}: ") and words in it for it in found), (line, found)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is a YAML mapping"),
        ("seeds: 2", "Give 'scenario'"),
        ("scenario: praty\nseeds: 2", "Did you mean 'party'?"),
        ("residents: [a]", "is a scenario"),
        ("scenario: party\nseeds: 2\nmodel: x", "Put it in a variant"),
        ("scenario: party\nseeds: 2\nvariants: [a]", "'variants' should be"),
        ("scenario: party\nseeds: 2\nvariants: {a: {model: [x]}}", "name of one model"),
        ("scenario: party\nseeds: 2\nvariants: {a: {prompts: x}}", "'prompts' should be"),
        (f"scenario: party\nseeds: 1000\nvariants: {{{', '.join('abcdefghijk')}}}", "10,000"),
        *(
            (f"scenario: party\nseeds: {seeds}", "Give 'seeds'")
            for seeds in ("", 0, -1, "many", 10**30, [], [1.5], [10**18], {"a": 1})
        ),
    ],
)
def test_a_mistake_has_a_remedy(load, text, words):
    with pytest.raises(BadInput, match=words):
        load(text, head="")


@pytest.mark.parametrize(
    ("model", "words"),
    [("gpt-4o", "Add --base-url"), ("hf:some/thing", "cannot fetch"), ("a.gguf", "cannot fetch")],
)
def test_a_file_starts_no_spending_and_no_download(load, monkeypatch, model, words):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up-for-this-test")
    with pytest.raises(BadInput, match=f"e.yaml:3: .*{words}"):
        load(f"variants: {{a: {{model: '{model}'}}}}", ModelChoice())


def test_the_embedded_model_can_be_compared_with_one_on_a_server(load):
    text = "variants: {small: {model: local}, large: {model: big}}"
    small, large = (it.choice for it in load(text, ModelChoice(base_url=ON_A_SERVER.urls)).variants)
    assert (small.embedded, small.urls) == (True, [])
    assert (large.model, large.urls) == ("big", ON_A_SERVER.urls)

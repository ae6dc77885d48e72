"""resume, fork, verify, doctor and the limits, as a user types them."""

import json
import re
import shlex

import pytest

from sim.record import events, mind_events
from sim.record.reader import RunReader
from tests.commands import on, townsfolk
from tests.runs import MORNING, difference, entries, go_on, info, lively, own_calls, sql
from tests.standin import Raw, StandIn, refusal
from tests.towns import at, save

KEY = "sk-never-to-be-seen"


def test_a_limit_stops_the_run_and_the_printed_command_finishes_it(unbroken, tmp_path):
    with StandIn(lively) as server:
        flags = ["-o", "a b.run", "--max-cost", "$0.006", "--price", "1,2", "--json", *on(server)]
        stopped = townsfolk(tmp_path, "run", save(tmp_path, MORNING), *flags)
        assert stopped.returncode == 3 and 0.0045 < json.loads(stopped.stdout)["dollars"] <= 0.006
        typed = shlex.split(stopped.stderr.rpartition("To go on: ")[2].replace("MORE", "5"))
        assert townsfolk(tmp_path, *typed[1:]).returncode == 0
    verified = json.loads(townsfolk(tmp_path, "verify", "a b.run", "--json").stdout)
    assert (verified["verified"], verified["digest"]) == (True, unbroken.digest)


def test_resume_leaves_a_finished_run_alone_unless_it_is_extended(morning, monkeypatch):
    before = morning.read_bytes()
    result = townsfolk(morning.parent, "resume", morning)
    assert (result.returncode, morning.read_bytes()) == (0, before) and "--for" in result.stderr
    with StandIn(lively) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        result = townsfolk(morning.parent, "resume", morning, "--for", "1h")
    assert "from Monday 11:15 on stand-in" in result.stderr and "09:" not in result.stdout
    assert (info(morning)["status"], info(morning)["simulated_hours"]) == ("finished", 3.25)


def test_verify_shows_both_sides_of_a_difference(morning):
    sql(morning, "UPDATE events SET data = replace(data, 'zither', 'banjo')")
    result = townsfolk(morning.parent, "verify", morning)
    first, recorded, redone, _ = result.stdout.splitlines()
    assert result.returncode == 1 and "2025-03-03 10:30" in first
    assert "banjo" in recorded and "zither" in redone


def fork(parent, *flags):
    with StandIn(lively) as server:
        result = townsfolk(parent.parent, "fork", parent, "-o", "b.run", *on(server), *flags)
    assert result.returncode == 0, result.stderr
    return parent.parent / "b.run", server.requests


def prompts_in(path):
    with RunReader(path) as run:
        return [it.messages for _, _, it, _ in run.every_attempt() if not it.set_aside]


@pytest.mark.parametrize("moment", ["9:00", "9:41"])
def test_an_unchanged_fork_is_its_parent_and_pays_only_for_its_own_part(unbroken, morning, moment):
    before = morning.read_bytes()
    path, requests = fork(morning, "--at", moment)
    figures = info(path)
    assert (figures["digest"], figures["calls"]) == (unbroken.digest, len(requests))
    shared = sql(morning, "SELECT count(*) FROM calls WHERE tick < ? AND NOT set_aside", at(moment))
    assert figures["fork"]["inherited_calls"] == shared[0][0]
    own = sql(morning, "SELECT count(*) FROM calls WHERE tick >= ? AND NOT set_aside", at(moment))
    assert len(own_calls(requests)) == own[0][0]
    assert prompts_in(path) == prompts_in(morning)
    assert morning.read_bytes() == before


def test_what_if_he_had_never_heard(morning):
    (morning.parent / "news.yaml").write_text(
        "- resident: cy birch\n  inner voice: <b>The well is dry.</b>\n"
        "- {at: 10:45, object: Tea Room/parlour/table, state: wobbly}\n"
    )
    flags = ["--at", "10:00", "--drop-events", "--events", "news.yaml", "--model", "other"]
    path, requests = fork(morning, *flags)
    assert entries(path, until=at("10:00") - 1) == entries(morning, until=at("10:00") - 1)
    assert [(it.tick, it.event.resident) for it in entries(path, events.Whispered)] == [
        (at("10:00"), "Cy Birch")
    ]
    assert {it.body["model"] for it in requests} == {"other"} and difference(path) is None

    with StandIn() as judge:
        townsfolk(morning.parent, "trace", morning.name, "zither", *on(judge))
    arguments = ["report", morning.name, path.name, "--json", "-o", "both.html"]
    both = json.loads(townsfolk(morning.parent, *arguments).stdout)
    assert both["parting"]["time"] == "2025-03-03T10:00"
    only_first, only_second = both["differences"]["zither"]["know_at_end"]
    assert "Bo Birch" in only_first and not only_second
    page = (morning.parent / "both.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;The well is dry." in page and "<b>The well" not in page


def test_a_fork_of_an_extended_run_goes_on_past_the_end(morning):
    with StandIn(lively) as server:
        go_on(morning, server, at("11:45"))
    path, _ = fork(morning, "--at", "11:16", "--for", "45m", "--seed", "9")
    assert (info(path)["status"], info(path)["simulated_hours"]) == ("finished", 3.017)
    assert entries(path, until=at("11:45")) != entries(morning) and difference(path) is None


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("fork --at 11:15", "Add --for"),
        ("fork --at 10:00 -o morning.run", "never overwritten"),
        ("fork --at 10:00 --events late.yaml", "late.yaml:2: '9:30' is outside"),
        ("fork --at 10:00 --events late.yaml", "late.yaml:3: 'Bo Brich' is not a resident"),
        ("resume --for 366d", "at most 366 days"),
        ("resume --for 1h --embedder other", "never mixed"),
        ("resume --for 1h --max-cost 1", "needs the price of 'stand-in'"),
        ("resume --for 1h --max-cost nan", "a number of dollars"),
        ("resume --for 1h --price standin=1,2", "Did you mean 'stand-in'?"),
    ],
)
def test_mistakes_are_found_before_any_call(morning, arguments, expected):
    (morning.parent / "late.yaml").write_text(
        "events:\n- at: 9:30\n  resident: Bo Brich\n  inner_voice: Hm."
    )
    before, (name, *flags) = morning.read_bytes(), arguments.split()
    with StandIn() as server:
        result = townsfolk(morning.parent, name, morning.name, *on(server), *flags)
    assert (result.returncode, server.requests, morning.read_bytes()) == (2, [], before)
    assert expected in result.stderr and len(list(morning.parent.iterdir())) == 2


def test_a_scenario_routes_purposes_to_models(tmp_path):
    scenario = save(tmp_path, MORNING | {"models": {"Importance": "cheap"}})
    with StandIn(lively) as server:
        flags = ["--price", "10,10", "--price", "cheap=0,0", "--json", *on(server)]
        figures = json.loads(townsfolk(tmp_path, "run", scenario, *flags).stdout)
    rated = {it.body["model"] for it in server.requests if it.purpose == "rate"}
    assert (rated, figures["model"], figures["models"]) == (
        {"cheap"},
        "stand-in",
        ["cheap", "stand-in"],
    )
    dear = sum(len(it.prompt) // 4 + 10 for it in server.requests if it.body["model"] != "cheap")
    assert figures["dollars"] == pytest.approx(dear * 10 / 1e6)


def test_a_key_that_the_server_echoes_is_never_kept_or_shown(tmp_path, monkeypatch):
    def script(request):
        if len(server.requests) > 45:
            return refusal(f"No luck with {request.headers['Authorization']}", 503)
        return request.saying(f"Your key is {KEY}.") if request.speaker else lively(request)

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with StandIn(script) as server:
        flags = ["--retry-for", "0", *on(server)]
        result = townsfolk(tmp_path, "run", save(tmp_path, MORNING), *flags)
    assert "Your key is [key]." in result.stdout and "Bearer [key]" in result.stderr
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir()).decode("latin-1")
    assert KEY not in result.stdout + result.stderr + kept and server.url not in kept


def test_a_strangers_files_cannot_choose_the_server(morning, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    folder = morning.parent
    with StandIn() as theirs, StandIn(lively) as mine:
        for keys in ({"base_url": theirs.url}, {"models": {"rate": theirs.url}}):
            result = townsfolk(folder, "run", save(folder, MORNING | keys), *on(mine))
            assert result.returncode == 2 and "village.yaml:" in result.stderr
        sql(morning, "INSERT INTO meta VALUES ('base_url', ?)", theirs.url)
        sql(morning, "UPDATE meta SET value = ? WHERE key IN ('model', 'embedder')", theirs.url)
        result = townsfolk(folder, "resume", morning, "--for", "30m", "--base-url", mine.url)
    assert result.returncode == 0 and mine.requests and not theirs.requests


def test_doctor_shows_what_a_server_supports(tmp_path):
    def picky(request):
        if "json_schema" in str(request.body) or "seed" in request.body:
            return refusal("Unsupported: seed" if "seed" in request.body else "No json_schema")
        return Raw(body={"choices": [{"message": {"content": '{"place": "bakery"}'}}]})

    keys = ("usable", "reply_format", "refused_options", "reports_usage", "price")
    with StandIn(picky) as server:
        found = json.loads(townsfolk(tmp_path, "doctor", "--json", *on(server)).stdout)
    assert [found[key] for key in keys] == [4, "json_object", ["json_schema", "seed"], False, None]
    assert (found["right"], found["logprobs"], found["dimensions"]) == (2, False, 256)
    with StandIn() as server:
        result = townsfolk(tmp_path, "doctor", *on(server), "--model", "gpt-4o-mini")
    assert "which it enforces" in result.stdout and "unknown: --max-cost" in result.stdout
    with StandIn(lambda _: Raw("?")) as server:
        result = townsfolk(tmp_path, "doctor", *on(server))
    assert result.returncode == 1 and "no usable reply" in result.stderr


def test_the_printed_command_keeps_the_span_and_the_flags(morning):
    with StandIn(lively) as server:
        flags = ["--for", "1h", "--concurrency", "2", "--max-tokens", "1500", *on(server)]
        result = townsfolk(morning.parent, "fork", morning, "--at", "10:00", *flags)
    assert re.search(r"--concurrency 2 --for \d\dm --max-tokens MORE$", result.stderr)


def test_a_resident_who_is_kept_apart_hears_nothing_until_let_back_in(morning):
    def heard(path, **bounds):
        memories = entries(path, mind_events.Remembered, resident="Cy Birch", **bounds)
        return [it for it in memories if it.event.kind == "speech"]

    (morning.parent / "apart.yaml").write_text(
        "- {resident: Cy Birch, apart: yes}\n- {at: 11:00, resident: Cy Birch, apart: no}"
    )
    path, _ = fork(morning, "--at", "9:02", "--events", "apart.yaml", "--for", "4h")
    apart = {"since": at("9:02") + 1, "until": at("11:00") - 1}
    assert heard(morning, **apart) and not heard(path, **apart)
    assert entries(path, events.Spoke, **apart) and heard(path, since=at("11:00"))
    assert difference(path) is None


@pytest.mark.parametrize("limited", [False, True])
def test_a_hosted_name_on_ones_own_server_is_priced_only_to_keep_a_limit(tmp_path, limited):
    flags = ["--model", "gpt-4o-mini", "--for", "1m", "--json", *["--max-cost", "1"] * limited]
    with StandIn() as server:
        done = townsfolk(tmp_path, "run", "first", *on(server), *flags)
    assert bool(json.loads(done.stdout)["dollars"]) == ("its makers ask" in done.stderr) == limited

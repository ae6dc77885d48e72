"""Guess roughly what a scenario will use, from the rates of real runs."""

from collections import Counter
from collections.abc import Iterator

from sim.record.calls import Usage
from sim.scenario.goals import WRITE_CODE
from sim.scenario.schema import Persona, Scenario
from sim.scenario.settings import MindSettings
from sim.world.clock import DAY, HOUR, MINUTE, Hours

# Tokens in and out for one call on the default model. Rarer calls count with the nearest kind.
TOKENS = {
    "address": (600, 35),
    "attend": (540, 1),
    "finding": (420, 14),  # with the rest of a researcher's work, and the answers that they get
    "floor": (600, 1),  # with the ballots
    "opinion": (450, 35),  # with the readings of it
    "claim": (930, 8),  # with the sorting of it
    "converse": (435, 41),
    "credit": (210, 1),  # with the comparisons
    "insight": (500, 30),
    "liking": (435, 1),  # with the other questions on feelings and wants
    "occasion": (750, 10),  # with the one-word questions about a plan
    "plan": (400, 90),  # with the summary of yesterday, and the workplace
    "planned": (700, 12),
    "rate": (365, 62),
    "refine": (195, 38),
    "reflect": (435, 59),
    "secret": (580, 1),  # with the decision to reveal one
    "stance": (900, 1),  # with the second looks
    "start_talk": (370, 1),
    "stay": (390, 1),  # with the other decisions in a talk
    "step": (630, 20),  # towards a goal, with the other calls of its strategy
    "write_skill": (290, 22),  # with the making and use of tools
}
LINES_A_TALK = 4.5
# Talks for a resident's waking hour: at first, while all that they were given is news, and later.
FIRST_HOURS, TALKS_AT_FIRST, TALKS_LATER = 3, 1.2, 0.22
TOKENS_A_MEMORY = 30
# For a goal, by its strategy: the kind of call, and how many of them.
GOAL_CALLS = {"researcher": ("finding", 45)} | dict.fromkeys(WRITE_CODE, ("write_skill", 4))
USUAL_GOAL_CALLS = ("step", 10)
MOST_A_STEP = 4  # calls, for a goal that is given few steps
FULL_COMPANY = 4  # other residents; more of them do not make for more talk each
USUAL_DAY = Hours(opens=7 * HOUR, closes=22 * HOUR + 30 * MINUTE)
USUAL = MindSettings()


def estimate_usage(scenario: Scenario) -> dict[str, Usage]:
    mind = scenario.mind
    more_context = {
        "converse": (mind.recall - USUAL.recall) / 2,
        "insight": mind.recall - USUAL.recall,
        "reflect": min(mind.reflect_on, 40) - USUAL.reflect_on,
    }
    usage = {}
    for purpose, calls in _calls(scenario):
        prompt, reply = TOKENS[purpose]
        longer = prompt + TOKENS_A_MEMORY * more_context.get(purpose, 0)
        usage[purpose] = Usage(round(calls), round(calls * longer), round(calls * reply))
    return usage


def _calls(scenario: Scenario) -> Iterator[tuple[str, float]]:
    generative = [it for it in scenario.residents if it.mind == "generative"]
    mind, residents = scenario.mind, len(generative)
    hours = sum(_hours_awake(persona, scenario) for persona in generative)
    for_goals: Counter[str] = Counter()
    for persona in (it for it in scenario.residents if it.goals):
        purpose, calls = GOAL_CALLS.get(persona.mind, USUAL_GOAL_CALLS)
        for_goals[purpose] += sum(min(calls, MOST_A_STEP * it.steps) for it in persona.goals)
    yield from for_goals.items()
    days = scenario.last_tick // DAY - scenario.first_tick // DAY + 1
    hearers, early = min(FULL_COMPANY, max(0, residents - 1)), min(hours, FIRST_HOURS * residents)
    meetings = (TALKS_AT_FIRST * early + TALKS_LATER * (hours - early)) * hearers / FULL_COMPANY
    meetings += 0.4 * residents * (residents > 1)  # they talk as they meet, however short the run
    lines = meetings * min(mind.max_lines, LINES_A_TALK)
    debated = sum(bool(it.meeting) for it in scenario.events) * (mind.max_lines + residents) / 2
    moments = sum(scenario.duration // it.every + 1 for it in scenario.opinions.values())
    given = sum(len(it.memories) for it in generative)
    reflections = 0.07 * lines * USUAL.reflect_after / mind.reflect_after
    if debated:
        yield "address", debated
        yield "floor", debated * (residents + 2)
    if moments:
        yield "opinion", 1.5 * moments * residents
    yield "attend", 0.3 * hearers * meetings
    yield "claim", 2.5 * lines
    yield "converse", lines
    yield "credit", 1.4 * (hearers * lines + debated * residents)
    yield "insight", reflections * mind.reflection_questions
    yield "liking", 3.5 * hearers * meetings + given
    yield "occasion", 0.9 * hearers * meetings + 0.5 * given
    yield "plan", residents * days
    yield "planned", given + 0.6 * hearers * meetings
    yield "rate", residents + 0.24 * lines
    yield "refine", 0.35 * hours + residents
    yield "reflect", reflections if mind.reflection_questions else 0
    yield "secret", given + hearers * meetings
    yield "stance", 2 * (lines + given) * len(scenario.facts)
    yield "start_talk", 1.6 * meetings
    yield "stay", lines


def _hours_awake(persona: Persona, scenario: Scenario) -> float:
    awake = USUAL_DAY
    if persona.wakes is not None and persona.sleeps is not None:
        awake = Hours(opens=persona.wakes, closes=persona.sleeps)
    days, rest = divmod(scenario.duration, DAY)
    part = range(scenario.first_tick, scenario.first_tick + rest, 5 * MINUTE)
    daily = (awake.closes - awake.opens) % DAY
    return (days * daily + sum(map(awake.contains, part)) * 5 * MINUTE) / HOUR

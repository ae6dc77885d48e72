"""A morning whose every claim is known: Ann talks to Bo at the Tea Room, then Bo to Cy outside."""

import asyncio

from sim.models.choice import ModelChoice
from sim.models.connect import connect
from sim.record.reader import RunReader
from sim.study.context import StudyContext
from tests.standin import StandIn
from tests.towns import play, village, villagers

MARKUP = "<script>alert(1)</script>"
LINES = {
    ("Ann", "Bo"): [
        "Hello Bo! I am hosting a dance at Long Meadow today at 10:30am. Would you like to come?",
        f"A bear raided the larder last night {MARKUP}.",
    ],
    ("Bo", "Cy"): [
        "There is a dance at Long Meadow today at 10:30am, with fiddlers.",
        "Ann says a bear raided the larder last night.",
    ],
    ("Cy", "Bo"): ["I saw Ann at Birch House."],
}


def gossip(folder):
    ann = {
        "starts_at": "Tea Room",
        "age": 40,
        "keys": ["Tea Room"],
        "memories": [
            "I am hosting a dance at Long Meadow today at 10:30am.",
            "My goat has three kids.",
            "I am afraid of geese.",
        ],
    }
    track = {
        "dance": {
            "fact": "Ann Ash is hosting a dance at Long Meadow at 10:30am.",
            "question": "Have you heard about a dance?",
            "gathering": {"place": "Long Meadow", "from": "10:30", "to": "11:00"},
        }
    }
    voice = {"at": "10:00", "resident": "Bo Birch", "inner_voice": "The zither needs strings."}
    written = village(
        ann,
        {"starts_at": "Tea Room", "keys": ["Tea Room"]},
        {"starts_at": "Long Meadow", "about": "Hates dances."},
        duration="2h",
        events=[voice],
        track=track,
        mind={"reflection_questions": 0, "max_lines": 6},
    )
    lines = {pair: list(said) for pair, said in LINES.items()}
    usual = villagers({"Ann": "Tea Room", "Bo": "Long Meadow", "Cy": "Long Meadow"}, talks="yes")

    def script(request):
        if request.speaker:
            pair = (request.speaker, request.keys[-1].split()[-1])
            filler = f"What of {hash_words(request)}?"
            return request.saying(lines[pair].pop(0) if lines.get(pair) else filler)
        if request.purpose == "attend" and request.who == "Cy":
            return "no"
        return usual(request)

    return play(folder, written, script, name="gossip")


def hash_words(request):
    return " ".join(f"q{request.body['seed'] % it}" for it in (97, 89, 83, 79))


def studying(path, work, script=None):
    """Do `work(study)` on a stand-in, keeping nothing. Returns its result and the requests made."""

    async def main(url):
        with RunReader(path) as run:
            async with connect(ModelChoice("stand-in", url, embedder="bag-of-words")) as models:
                return await work(StudyContext(run, models))

    with StandIn(script) as server:
        return asyncio.run(main(server.url)), server.requests

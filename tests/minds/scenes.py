"""A few minutes at the Tea Room, with each decision scripted."""

from collections import defaultdict

from sim.record import events
from sim.record.mind_events import Believed
from tests.standin import Raw
from tests.towns import play, village, villagers

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"
TEA = {"starts_at": "Tea Room"}
AT_TEA = {"Ann": "Tea Room", "Bo": "Tea Room"}
ALL_AT_TEA = AT_TEA | {"Cy": "Tea Room"}


def only(*names):
    """Yes from these residents, and no from the rest."""
    return lambda request: "yes" if request.who in names else "no"


def when_it_says(words):
    return lambda request: "yes" if any(words in it for it in request.quoted) else "no"


def odds(yes):
    return Raw("yes" if yes > 0.5 else "no", odds={"yes": yes, "no": 1 - yes})


def voice(resident, text, at="9:00"):
    return {"at": at, "resident": resident, "inner_voice": text}


def scene(folder, lines=(), ann=(), bo=(), cy=None, keys=(), level="small talk", **answers):
    """Ann goes up to Bo. Cy is there too, if given. `level` rates all memories, or each."""
    usual = villagers(AT_TEA if cy is None else ALL_AT_TEA, only("Ann"), lines, **answers)

    def script(request):
        if request.purpose != "rate":
            return usual(request)
        return {it: level(it) if callable(level) else level for it in request.keys}

    people = (TEA | dict(ann), TEA | dict(bo), {} if cy is None else TEA | cy)
    return play(folder, village(*people, **{"duration": "10m"} | dict(keys)), script)


def spoken(run, **fields):
    return [it.event for it in run.all(events.Spoke, **fields)]


def prompts_of(run, name):
    return [run.prompt(it.grounds) for it in spoken(run, resident=name)]


def asked(run, purpose):
    return [it for it in run.server.requests if it.purpose == purpose]


def claims(*statements):
    """For the reading of a claim: whichever of these the last words hold."""
    return lambda it: next((s for s in statements if s in it.last.splitlines()[-1]), "none")


def opposes(request):
    """For the comparison of two statements: they differ by a "not"."""
    first, second = (it[3:].partition(" (")[0] for it in request.last.splitlines())
    return "opposite" if first.replace("not ", "") == second.replace("not ", "") else "else"


def degrees(run, name):
    """By statement: how far it was believed, at each change."""
    found = defaultdict(list)
    for entry in run.all(Believed, resident=name):
        found[entry.event.statement].append(entry.event.degree)
    return found

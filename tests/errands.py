"""The test village with things to fetch, and stand-in scripts that pursue goals in it."""

from sim.record import mind_events
from tests.runs import info
from tests.towns import village

ANN, BO, CY = "Ann Ash", "Bo Birch", "Cy Birch"
FETCH = {"task": "Bring Bo Birch some jam.", "until": {"has": "jam", "who": "Bo"}}
# The only key is in the chest that it opens.
IMPOSSIBLE = {"task": "Get the brass key.", "until": {"has": "brass key"}, "steps": 8}
GOODS = {
    "objects": {
        "Tea Room/counter": "jam, 3 scones, menu",
        "Tea Room/kettle": {"use": "boiling", "needs": "match"},
        "Tea Room/table": {"holds": "brass key", "locked": True, "needs": "brass key"},
        "Long Meadow/bench": {"holds": "5 sticks", "notices": ["Lost: a goat."]},
    },
    "documents": {"menu": "The Tea Room will stay open all winter."},
    "recipes": {"match": "stick", "fire": {"needs": "match, 2 sticks", "at": "Long Meadow/bench"}},
}


def errand(*goals, bo=(), cy=(), scenario=(), **ann):
    """Ann has the goals. Bo waits in the meadow, and Cy at home."""
    waiting = {"mind": "react", "starts_at": "Long Meadow"}
    ann = waiting | {"goals": list(goals)} | ann
    keys = GOODS | {"duration": "3h"} | dict(scenario)
    return village(ann, waiting | dict(bo), {"mind": "react"} | dict(cy), **keys)


def doing(*actions, **replies):
    """These actions in order, whatever is offered. Other keys get `replies`; a list is used up."""
    replies |= {"action": list(actions)} if actions else {}
    replies = {
        key.replace("_", " "): it[:] if type(it) is list else it for key, it in replies.items()
    }

    def script(request):
        own = {key: replies[key] for key in request.keys if replies.get(key)}
        own |= request.saying(replies["say"]) if request.speaker and "say" in replies else {}
        own = {key: it.pop(0) if isinstance(it, list) else it for key, it in own.items()}
        return {key: it(request) if callable(it) else it for key, it in own.items()}

    return script


def options(request):
    return request.schema["properties"]["action"]["enum"]


def fetching(request, receiver=BO):
    """Brings the jam to the meadow, going by the request alone."""
    if "action" not in request.keys:
        return None
    walk = "go to Long Meadow" if "I carry jam" in request.last else "go to Tea Room"
    wanted = (f"give jam to {receiver}", "take jam", walk)
    return {"action": next((it for it in wanted if it in options(request)), "look")}


def never_done(request):
    """Anything but the end."""
    if "action" in request.keys:
        going_on = [
            it for it in options(request) if not it.startswith(("abandon the task", "none"))
        ]
        return {"action": going_on[len(request.last) % len(going_on)]}
    return None


def outcome(run, number=0):
    return info(run.path)["goals"][number]


def observed(run):
    return [it.event.text for it in run.all(mind_events.Observed)]


def noted(run, label):
    return [it.event.lines for it in run.all(mind_events.Noted, label=label)]

"""The village with a question before it, and a stand-in whose residents have views."""

import re

from tests.towns import village, villagers

QUESTION = "Should we sell the meadow?"
OPINION = "The village should sell the meadow."
WARNING = "To sell the meadow would flood the village."
MEETING = {"at": "9:20", "meeting": QUESTION, "place": "Tea Room", "for": "10m"}
MEETING |= {"chair": "Bo Birch", "vote": ["sell", "keep"]}
BROADCAST = {"at": "9:05", "broadcast": WARNING, "from": "the radio"}


def meeting_town(changes=(), *more):
    track = {"sale": {"opinion": OPINION, "every": "10m"}}
    return village(duration="30m", events=[*more, MEETING | dict(changes)], track=track)


def favouring(*wanted):
    """The first of these that is listed, wherever it stands."""

    def answer(request):
        listed = {re.sub(r"^[A-Z]\. ", "", it): it for it in request.listed}
        return next(listed[it] for it in wanted if it in listed)

    return answer


def whatever_is_first(request):
    return request.listed[0]


def is_against(request):
    """Bo is, and so is whoever has the warning in mind."""
    return request.who == "Bo" or WARNING in request.last or "Never." in request.last


def own_view(request):
    if is_against(request):
        return favouring("keep", "opposite")(request)
    return favouring("sell", "same")(request)


def townsfolk_who(places=(), **answers):
    usual = dict.fromkeys(("side", "pick", "accord"), own_view)
    usual["floor"] = lambda it: "yes" if "not spoken yet" in it.last else "no"
    others = villagers(places, **usual | answers)

    def script(request):
        if request.purpose == "address":
            return request.saying(
                f"We should sell the meadow, says {request.who} {request.body['seed']}."
            )
        if request.purpose in ("ballot", "interview", "opinion", "restate"):
            return dict.fromkeys(request.keys, "Never." if is_against(request) else "By all means.")
        return dict.fromkeys(request.keys, "news") if request.purpose == "rate" else others(request)

    return script

"""Why a run is not what its scenario led one to expect: no one spoke, or the code chose often."""

from collections import Counter

from sim.record import events, mind_events
from sim.record.reader import RunReader

OFTEN = 0.2  # the share of a purpose's calls that fell back
AT_LEAST = 3


def troubles(run: RunReader) -> list[str]:
    fallbacks = run.tally(mind_events.FellBack, "purpose")
    calls, is_silent = run.calls_by_purpose(), not run.tally(events.Spoke, "conversation")
    found = []
    for purpose, count in fallbacks.most_common():
        if count >= max(AT_LEAST, OFTEN * calls[purpose]) or (is_silent and purpose == "converse"):
            errors = Counter(error for _, of, error in run.rejected_replies() if of == purpose)
            because = "".join(f" Most often, {error}." for error, _ in errors.most_common(1))
            choice = "no line was said" if purpose == "converse" else "the code chose instead"
            found.append(
                f"The model gave no usable reply to {count} of {calls[purpose]} '{purpose}' calls, "
                f"so {choice}.{because} Check it with 'townsfolk doctor'."
            )
    if is_silent and not fallbacks["converse"] and _could_talk(run):
        found.append(f"No one spoke: {_why_silent(run)}")
    return found


def _could_talk(run: RunReader) -> bool:
    talkers = [it for it in run.scenario.thinkers if it.name not in run.own_minds and not it.goals]
    return len(talkers) > 1 and run.meta("status") == "finished"


def _why_silent(run: RunReader) -> str:
    people = {it.name for it in run.scenario.residents}
    decisions = (it.event for it in run.entries(mind_events.Decided))
    met = [it for it in decisions if isinstance(it, mind_events.Decided) and it.about in people]
    if not met:
        return "no two residents met while awake and free. Give them a place in common, or longer."
    if any(it.choice != "carry on" for it in met):
        return "those who meant to did not reach the other in time. Run it for longer."
    return (
        f"residents thought of it {len(met)} times, and each time the model chose not to. "
        "Give one of them news or an inner voice, or try another model."
    )

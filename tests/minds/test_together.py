"""Questions that do not depend on each other are put to the model at once."""

import threading

from sim.minds.protocol import Ask, AskAll, Embed
from sim.minds.together import together
from sim.record.mind_events import FellBack
from tests.minds.scenes import asked, scene


def asking(*purposes):
    answers = []
    for purpose in purposes:
        answers.append((yield Ask(purpose, None, 0)))
    return answers


def embedding_and_then_asking():
    vectors = yield Embed(["a text"])
    return [vectors, *(yield from asking("e"))]


def rounds_and_result(thought):
    rounds, reply = [], None
    while True:
        try:
            request = thought.send(reply)
        except StopIteration as done:
            return rounds, done.value
        reply = "vectors"
        if isinstance(request, AskAll):
            rounds.append("".join(it.purpose for it in request.asks))
            reply = list(rounds[-1].upper())


def test_each_thought_gets_its_own_answers_and_its_result_keeps_its_place():
    inner = together([asking("c"), asking("d", "g")])
    thoughts = [asking("a", "f", "h"), asking(), asking("b"), inner, embedding_and_then_asking()]
    assert rounds_and_result(together(thoughts)) == (
        ["abcde", "fg", "h"],
        [["A", "F", "H"], [], ["B"], [["C"], ["D", "G"]], ["vectors", "E"]],
    )
    assert rounds_and_result(together([])) == ([], [])


def test_liking_and_trust_reach_the_server_before_either_is_answered(tmp_path):
    both = threading.Barrier(2, timeout=20)

    def once_both_are_asked(word):
        return lambda request: (both.wait(), word)[1]

    run = scene(
        tmp_path,
        ann={"relationships": {"Bo Birch": "an old friend"}},
        keys={"duration": "10s"},
        liking=once_both_are_asked("warm"),
        trust=once_both_are_asked("reliable"),
    )
    assert len(asked(run, "liking")) == len(asked(run, "trust")) == 1
    assert not both.broken and not run.all(FellBack)

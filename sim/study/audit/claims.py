"""Split speech into statements, and leave out what by its form claims nothing."""

import re
from dataclasses import dataclass

from sim.study.details import NameIndex
from sim.study.times import times_in
from sim.study.wording import (
    NAME,
    admits_ignorance,
    stems,
    unaddressed,
)
from sim.text import in_third_person, mentions, split_sentences

_SUBJECT = rf"(?:I|[Yy]ou|he|she|it|we|they|there|the|my|his|her|our|their|now|{NAME} [a-z]+)\b"
_ASKING = r"(?:would|will|do|did|can|could|is|are|have|shall|how|what|why|who|when|where|want)\b"
_ASKS = re.compile(_ASKING, re.IGNORECASE)
_CLAUSE_BREAK = re.compile(
    rf"(?:, (?:and|but|so)| but|;| [-–—]) (?={_SUBJECT})"
    r"|, (?=I (?:don't|do not) know)"
    rf"|,(?: and| but| so)? (?=(?:{_ASKING}|isn't|right)[^.!]*\?)"
)
_ADVERB = r"(?:(?:just|also|already|really|actually|recently) )?"
_REPORTING = re.compile(
    rf"^(?:(?i:i|we)(?:'ve| have)? {_ADVERB}(?:heard|hear|learned|learnt|was told|found out)"
    rf"(?: rumou?rs?)?(?: (?:from|by) (?P<from>{NAME}|you))?"
    rf"|(?P<subject>{NAME}) {_ADVERB}(?:has |have )?(?:told me|said|says|mentioned|tells me)"
    rf"|According to (?P<according>{NAME}),"
    rf"|I {_ADVERB}(?:think|believe|guess|know|remember|noticed|recall|suppose)"
    r"|I(?:'m| am) (?:sure|afraid|sorry to (?:say|hear)|glad(?: to hear)?(?= that))"
    r"|I (?:just )?(?:want(?:ed)? to|have to|must) (?:tell you|let you know)|Apparently,?"
    r")(?: earlier| today| this morning)*(?: that| about| of|:)? "
)
_NEWS_AS_QUESTION = re.compile(r"^(?i:did you (?:hear|know)|have you heard)(?: that|,) (.+)\?$")
_NO_CLAIM = re.compile(
    r"""^(?:
        (?:i|we)(?:\ \w+ly|\ just|\ also)?\ (?:hope|wish|want|would|should|must|need|wonder|agree
            |appreciate|understand|love\ (?:to|that)|can't\ wait|cannot\ wait|look\ forward
            |have\ to|got\ to|gotta)\b
      | (?:i|we)(?:'d|'ve\ got\ to|\ was\ wondering|\ don't\ (?:mind|feel))\b
      | i(?:'m|\ am|\ feel)(?:\ \w+ly|\ so|\ just)?\ (?:glad|happy|sorry|excited|thrilled|ready
            |looking\ forward|grateful|curious|not\ sure|fine|doing\ (?:well|great|fine|good))\b
      | (?:hope|hopefully|let's|let\ (?:me|us)|please|thanks?(?!\ to)
            |see\ you|take\ care|have\ an?|enjoy
            |don't|do\ not|good\ luck|nice\ to|good\ to|great\ to|feel\ free|be\ sure|make\ sure
            |looking\ forward|what\ an?|if|maybe|perhaps|sounds|until|talk\ to\ you|catch\ you)\b
      | (?:that|it|this)\ (?:sounds|would|must\ be|seems)\b
      | that(?:'s|\ is)\ (?-i:(?:[a-z]+\ ){0,3}[a-z]+)\W*$
      | it(?:'s|\ is|\ was)\ (?:time\ to
            |\w+\ (?:to\ (?:see|meet|hear|talk)|talking|chatting|seeing))\b
      | you\ (?:should|must|could)\b
      | it(?:'s|\ has)\ been\ an?\ (?:pleasure|joy)\b
      | (?:i'll|we'll)\ (?:see|talk\ to|tell|let|catch)\ you\b
      | (?:say\ )?goodbye\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Plain praise, blame and advice, which a small judge takes for fact.
_APPRAISAL = re.compile(
    r"(?:\b(?:is|are|was|were|be|did your)|'s|'re)(?: (?:an?|the|not|so|very|always|\w+ly))* "
    r"(?:amazing|awful|best|critical|crucial|delightful|essential|exciting|fantastic|fun|great"
    r"|important|interesting|lovely|nice|terrible|unfair|unjust|vital|wonderful)\b|^You can\b"
)
_CONTRAST = re.compile(r", not (?!to )[^,.!]{1,30}(?=[.!]*$)")  # "at five, not seven"
# To invite someone claims that there is an occasion, and nothing of them.
_URGING = re.compile(
    r",(?: and| so)? (?:you (?:should|must) come\b[^,.!]*"
    r"|it(?:'s going to|'ll| will) be (?:a blast|(?:a lot of |great )?fun)\b)"
)
_INVITING = re.compile(r"\b[Yy]ou(?:'re| are) invited to(?= an? )")
_THIRD_PARTY = re.compile(r"^(?:He|She|he|she)(?=\b)")


@dataclass(frozen=True)
class Statement:
    """What may be a claim. The judge has yet to say whether it is only an opinion."""

    text: str  # as it was said
    content: str  # in the third person, without "I heard that"
    context: str  # what was said just before, for finding what "it" is
    teller: str | None = None  # whom the speaker says they had it from


def statements_in(
    text: str, speaker: str, listener: str, name_index: NameIndex, context: str = ""
) -> list[Statement]:
    found, last_named = [], None
    for sentence in split_sentences(text.replace("’", "'")):
        for clause in filter(None, _CLAUSE_BREAK.split(unaddressed(sentence, listener))):
            clause = unaddressed(clause).strip()
            content, teller = _without_reporting(clause, listener, name_index)
            if last_named:
                content = _THIRD_PARTY.sub(last_named.replace("\\", ""), content)
            others = [it for it in name_index.take_names(content)[0] if it != speaker]
            last_named = others[0] if others else last_named
            asks = _is_question(content) or (_is_question(sentence) and _ASKS.match(content))
            says_something = (
                stems(content) or any(name_index.take_names(content)[:2]) or times_in(content)
            ) and not asks
            particular = others or times_in(content) or name_index.take_names(content)[1]
            is_a_view = _APPRAISAL.search(content) and not particular
            if says_something and not (is_a_view or _claims_nothing(content)):
                content = _INVITING.sub("there is", _URGING.sub("", _CONTRAST.sub("", content)))
                content = in_third_person(content, speaker, listener)
                found.append(Statement(clause[0].upper() + clause[1:], content, context, teller))
            context = clause or context
    return found


def _is_question(text: str) -> bool:
    return text.rstrip("\"'”!").endswith("?")


def _claims_nothing(clause: str) -> bool:
    return bool(_NO_CLAIM.match(clause)) or admits_ignorance(clause)


def _without_reporting(clause: str, listener: str, name_index: NameIndex) -> tuple[str, str | None]:
    if news := _NEWS_AS_QUESTION.match(clause):
        clause = f"{news[1]}."
    if not (reporting := _REPORTING.match(clause)):
        return clause, None
    named = reporting["from"] or reporting["subject"] or reporting["according"] or ""
    is_listener = named.lower() == "you" or (named and mentions(listener, named))
    people = [listener] if is_listener and listener else name_index.take_names(named)[0]
    if named and not people and named not in ("He", "She", "They", "Someone", "I"):
        return clause, None  # told by a stranger, which is part of the claim
    content, teller = clause[reporting.end() :], people[0] if people else None
    return _THIRD_PARTY.sub(teller.replace("\\", ""), content) if teller else content, teller

"""Messages that lean on the chat so far: a changed copy of the last query, or more conversation."""

import re
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from assistant.questions.aggregates import MOST_PICKED
from assistant.questions.building import QueryReading
from assistant.routing import asking_back
from assistant.routing.route import TALK_LABEL, Past, Route
from core.language import timephrases
from core.language.plain import plain
from core.language.spans import left_over
from core.query import engine
from core.query.dataset import UNDATED
from features.shared.tools import LastTurn

if TYPE_CHECKING:
    from assistant.routing.router import Router

OPENING = re.compile(
    r"\W*(?:(?:ok|okay|k|so|hmm|cool|thanks|great|nice|alright|oh|no|sorry|wait)\W+)*"
    r"(?:and|(?:what|how) about|same|only|just|now|but|also|instead|excluding|without|versus|vs|compared"
    r"|i meant?|actually|what if)\b"
)
SAME = re.compile(r"\bsame (?:thing |again |question )?(?:for|with)\b")
DENIAL = re.compile(r"^(?:no|nope|nah)\b(?=,| i | just | only | in | for | the )")
POINTS_BACK = re.compile(
    r"\b(?:there|it|that|they|them|those|he|she|him|her|you just|you said|instead|rather|else|more)\b"
)
THAT_DAY = re.compile(r"\b(?:on )?(?:that|the same) (?:same )?day\b")
_ITS_DETAIL = r"(?:how (?:far|long|much)|when|what)"
ONE_BEFORE = re.compile(
    rf"(?:and |what about |how about )?(?:{_ITS_DETAIL} (?:was|is) )?"
    rf"(?:(?:the )?(?:one|time) (?:before|after)(?: that)?|before that|the (?:next|previous) one)\W*{_ITS_DETAIL}?\W*"
)
PERSONAL = re.compile(r"\b(?:i|my|me|we|our|mine)\b")
OWN_RECORDS = re.compile(r"\b(?:my|did i|have i|do i have)\b")
SURE_AFTER_TALK = 0.75
MEANINGLESS = {"filler", "me", "past", "future", "it", "them", "break", "and", "now", "which", "only", "also"}


def is_personal(text: str) -> bool:
    return bool(PERSONAL.search(plain(text)))


def goes_on_talking(text: str, past: Past, label: str, score: float) -> bool:
    """In a chat about Rome, "what should I eat there?" is about Rome."""
    text = plain(text)
    if past.label != TALK_LABEL or label == TALK_LABEL or OWN_RECORDS.search(text):
        return False
    leans = POINTS_BACK.search(re.sub(r"\b(?:is|are) there\b|\bis it\b", "", text)) or OPENING.match(text)
    return score < (2 if "there" in text.split()[1:] and leans else SURE_AFTER_TALK if leans else 0.45)


def follow_up(router: "Router", text: str, past: Past) -> Route | None:
    if not (intent := router.intent(past.label)):
        return None
    last = LastTurn(past.request or past.asked, past.card)
    if intent.restates and (whole := intent.restates(router.context, text, last)):
        route = router.to_label(whole.label, whole.text, "follow-up")
        return replace(route, arguments={**route.arguments, **whole.arguments})
    if intent.refined_by and intent.refined_by(text):
        return router.to_label(past.label, text, "follow-up")
    spelled = router.spelled(text)
    if not intent.datasets:
        return _same_tool_another_time(router, text, past)
    if not past.query:
        return None
    if past.query.order and not past.query.by and ONE_BEFORE.fullmatch(spelled):
        further = past.query.but(limit=min(past.query.limit + 1, MOST_PICKED))
        return Route(past.label, intent.tool, text, "follow-up", query=further)
    if that_day := _about_that_day(router, spelled, past):
        return that_day
    reading = router.reader.read(DENIAL.sub("", spelled), past.query.dataset, past.label, past.query, follows=True)
    # After a question about spending, "same for runs" changes nothing there, and so means other records.
    if SAME.search(spelled) and reading.query == past.query and (other := _elsewhere(router, text, past)):
        return other
    if not reading.left_over and _leans_back(spelled, reading):
        return Route(past.label, intent.tool, text, "follow-up", query=reading.query)
    if (not reading.left_over and reading.evidence) or not (OPENING.match(spelled) or reading.has("it", "them")):
        return None
    return _elsewhere(router, text, past) or (
        _unclear(router, text, past, reading) if _only_leans(spelled, reading) else None
    )


def _about_that_day(router: "Router", text: str, past: Past) -> Route | None:
    """After "my worst night", "what did I do that day" is a new question about the day that was found."""
    assert past.query
    if not (match := THAT_DAY.search(text)) or not past.query.order:
        return None
    days = engine.run(past.query, router.reader.tables).days
    if len(days) != 1 or days[0] == UNDATED:
        return None
    return router.route(text.replace(match[0], f"on {date.fromordinal(days[0])}"), Past())


def _only_leans(text: str, reading: QueryReading) -> bool:
    """It opens as a follow-up does, or has "it" for a subject that nothing else in it names."""
    return bool(OPENING.match(text) or (re.search(r"\b(?:does|did|is|was) (?:it|that)\b", text) and reading.left_over))


def _leans_back(text: str, reading: QueryReading) -> bool:
    if all(tag.kind in MEANINGLESS for tag in reading.tags) and not reading.query.joins:
        return False
    points = any(tag.kind in ("it", "them") and not tag.text.startswith("this") for tag in reading.tags)
    # In "that Costco trip", the word points at nothing that was said.
    if (points and not reading.has("name")) or not reading.evidence or SAME.search(text):
        return True
    whole = reading.has("me") and reading.has("anchor", "name") and not re.search(r"\bi meant?\b|\bif\b", text)
    trails_off = text.startswith("and ") and not reading.has(
        "name", "period", "much", "count", "ever"
    )  # "and I spent?"
    if whole and not trails_off:
        return False
    if not reading.has("period", "me", "ever") and re.search(r"\b(?:many|much) (?:were|was|are|is)\b", text):
        return True
    return (
        bool(OPENING.match(text))
        or points
        or not (reading.has("name") and reading.has("period", "count", "much", "order", "aggregate", "which", "when"))
    )


def _elsewhere(router: "Router", text: str, past: Past) -> Route | None:
    """In "and my sleep?", another dataset takes over the period."""
    assert past.query
    found = []
    for label, score in router.scores(text).items():
        intent = router.intent(label)
        for name in intent.datasets if intent and not intent.answer and score > -0.05 else ():
            dataset, kin = router.reader.tables.datasets[name], router.reader.tables.datasets[past.query.dataset]
            if dataset.time == "none" or name == past.query.dataset:
                continue
            reading = router.reader.read(router.spelled(text), name, label, past.query)
            if (
                intent
                and reading.evidence
                and not reading.is_a_guess
                and not reading.left_over
                and (not reading.has("me") or reading.has("it", "them") or len(reading.tags) < 5)
            ):
                query = reading.query
                if not (query.period or query.joins or reading.has("ever")):
                    query = query.but(period=past.query.period, weekdays=query.weekdays or past.query.weekdays)
                merit = reading.evidence + score + (dataset.area == kin.area) + (dataset.time == kin.time)
                found.append((merit, Route(label, intent.tool, text, "follow-up", query=query)))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _unclear(router: "Router", text: str, past: Past, reading: QueryReading) -> Route | None:
    """As in "and at Zorbl?", where no such shop is known."""
    intent = router.intent(past.label)
    if not (intent and reading.left_over) or len(reading.tags) > 6 or reading.has("me"):
        return None
    return Route(past.label, intent.tool, text, "follow-up", card=asking_back.left_over(reading, router.reader.tables))


def _same_tool_another_time(router: "Router", text: str, past: Past) -> Route | None:
    spelled = router.spelled(text)
    phrase, opening = timephrases.find(spelled, router.reader.tables.now), OPENING.match(spelled)
    if not phrase or left_over(spelled, [phrase.where, slice(0, opening.end() if opening else 0)]):
        return None
    route = router.to_label(past.label, text, "follow-up")
    if "text" not in route.arguments or not past.request:
        return route if "period" in route.arguments else None
    old = timephrases.find(past.request, router.reader.tables.now)
    rest = old.removed_from(past.request) if old else past.request
    return router.to_label(past.label, f"{rest.rstrip('?.! ')} for {spelled[phrase.where]}", "follow-up")

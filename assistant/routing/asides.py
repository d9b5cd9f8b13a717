"""A second reading of a message that was not understood, without the talk around its request.

A classifier tells talk from a condition, and takes about one condition in twenty for talk. So the card says which
words were set aside.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from assistant.routing import labels, writes
from assistant.routing.candidates import NOTES, asks_tersely
from assistant.routing.route import TALK, TALK_LABEL, Past, Route
from assistant.routing.router import Router
from core.language import asides, edits, stance, timephrases
from core.language.lexicon import ENGLISH
from core.language.plain import plain
from core.language.quantities import find_quantities
from core.language.spans import left_over
from core.language.words import terms

SURE, SURE_WITH_NO_PAUSE = 0.55, 0.65
"""Words that run on may well belong to the last one: "the runs I did alone"."""
CONVERSATION = 0.65
"""Above this score as a whole, a message holds no request for LifeOS's records."""
LONGEST, MOST_TRIED = 240, 4
POINTS_BACK = re.compile(r"(?i)\b(?:it|its|that|they|them|their|there|he|him|his|she|her)\b")
OF_ANOTHER = re.compile(rf"(?i:{ENGLISH.source('people.relations', 'people.others')})|(?<=\w )[A-Z][a-z]")
PUNCTUATION = " ,.;:!?…-–—()"


@dataclass(frozen=True)
class Trimmed:
    request: str
    asides: tuple[str, ...]
    opens_the_message: bool
    runs_on: bool
    """Talk follows it with no pause."""

    def noted(self, route: Route) -> Route:
        return replace(route, set_aside=(*self.asides, *route.set_aside))


def trimmings(router: Router, text: str) -> Iterator[Trimmed]:
    """Those that set the fewest words aside come first."""
    is_conversation = router.by_examples(text)[TALK_LABEL] > CONVERSATION
    if len(text) > LONGEST or writes.PASSED_ON.match(text) or is_conversation:
        return
    starts = [0, *(where.stop for where in asides.openings(text) if _is_aside(router, text, where))]
    stops = [len(text), *(where.start for where in asides.endings(text) if _is_aside(router, text, where))]
    kept = sorted(product(starts, stops), key=lambda ends: ends[0] - ends[1])[1:]
    for start, stop in [(start, stop) for start, stop in kept if left_over(text[start:stop])][:MOST_TRIED]:
        around = (words.strip(PUNCTUATION) for words in (text[:start], text[stop:]))
        runs_on = stop < len(text) and _follows_a_word(text, stop)
        yield Trimmed(text[start:stop].strip(PUNCTUATION), tuple(filter(None, around)), start == 0, runs_on)


def may_write(router: Router, trimmed: Trimmed) -> bool:
    """Only an order, a correction or a log does, and only if it is the user's own and loses no time or figure."""
    if any(timephrases.find(words, router.context.now) or find_quantities(words) for words in trimmed.asides):
        return False
    if any(ENGLISH.has(words, "asides.reporting", "asides.asking") for words in trimmed.asides):
        return False
    is_a_log = trimmed.opens_the_message and any(
        f"change {about} add" in labels.LOGS for about in router.recognised(trimmed.request)
    )
    return is_a_log or labels.is_order(trimmed.request) or edits.is_correction(trimmed.request)


def plainly_asks(router: Router, trimmed: Trimmed) -> bool:
    """Enough to overrule a command that took the whole message for a log."""
    has_a_figure = any(find_quantities(words) for words in trimmed.asides)
    return labels.is_question(trimmed.request) or (asks_tersely(router, trimmed.request) and not has_a_figure)


def as_question(router: Router, trimmed: Trimmed, past: Past) -> Route | None:
    """An aside still says what "it" or "then" stands for: "craving soup, when did I last have it"."""
    if labels.is_order(trimmed.request) or writes.likely(router, trimmed.request):
        return None
    aside = router.spelled(". ".join(trimmed.asides))
    alone = router.route(trimmed.request, past)
    is_passed_on = asides.passes_on(trimmed.asides[0])
    if is_passed_on and not is_understood(alone) and re.match(r"(?i)(?:the|my|our) ", trimmed.request):
        return Route(TALK_LABEL, TALK, f"what is {trimmed.request}?", "guess")  # the notes are asked first
    if is_understood(alone) and (not alone.query or is_passed_on):
        # A tool that takes no query accounts for no word, so it would take "what time | am I meeting Bo".
        is_cut_short = trimmed.runs_on and not alone.query
        return None if is_cut_short or timephrases.find(aside, router.context.now) else alone
    for dataset in _likely_datasets(router, trimmed, alone):
        lent = router.reader.lent_by(aside, router.spelled(trimmed.request), dataset)
        if lent is None:
            return None
        route = router.route(" ".join([trimmed.request, *lent]), past) if lent else alone
        if is_understood(route) and route.query and route.query.dataset == dataset:
            return route
    return None


def stands_alone(trimmed: Trimmed) -> bool:
    """The notes may be asked it: it names its own subject, and the talk around it names nobody else's."""
    if not labels.is_question(trimmed.request) or POINTS_BACK.search(trimmed.request):
        return False
    talk = [words for words in trimmed.asides if not asides.passes_on(words)]
    return len(terms(trimmed.request)) > 1 and not any(OF_ANOTHER.search(words) for words in talk)


def is_understood(route: Route) -> bool:
    return not route.card and route.tool != TALK and route.label != NOTES and route.layer != "guess"


def _is_aside(router: Router, text: str, where: slice) -> bool:
    if where.start == 0 and (stance.question(text[where]) or stance.request(text[where])):
        return False
    if where.start == 0 and asides.passes_on(text[where].strip()) and stance.someone_else(text[where]):
        return True
    score = router.as_talk(plain(text[where].strip(PUNCTUATION)))
    return score >= (SURE_WITH_NO_PAUSE if _follows_a_word(text, where.start) else SURE)


def _follows_a_word(text: str, place: int) -> bool:
    return text[:place].rstrip()[-1:].isalnum()


def _likely_datasets(router: Router, trimmed: Trimmed, alone: Route) -> list[str]:
    if alone.query and is_understood(alone):
        return [alone.query.dataset]
    intent = router.intent(router.best(" ".join([*trimmed.asides, trimmed.request]))[0])
    return list(intent.datasets) if intent else []

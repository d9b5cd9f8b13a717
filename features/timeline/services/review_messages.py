"""Reads a message that asks for a review or for connections: its period, its topics, and the words left over."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from core import wording
from core.cards import Answer, Card
from core.language import timephrases
from core.language.examples import read_examples
from core.language.plain import plain
from core.language.spans import left_over
from core.language.timephrases.marks import PIECES
from core.language.timephrases.periods import SEASONS
from core.language.words import terms
from core.query import Span, days_of
from features.shared import queries
from features.shared.context import Context
from features.timeline.logic.patterns_topics import find_topics
from features.timeline.logic.review_periods import ReviewPeriod
from features.timeline.services import patterns, review_answers, series
from features.timeline.services.review import latest

EXAMPLES = Path(__file__).parents[1] / "examples" / "review.txt"
NAMED = re.compile(
    rf"\b(?:(?:my|the) )?(?<!last )(?<!this )(?<!next )(?<!in )(?!may (?:i|we)\b)"
    rf"({PIECES['MONTH']}|{'|'.join(SEASONS)}|(?:19|20)\d\d)\b"
)
"""In a request for a review, "march", "my summer" and "2019" can only be times."""
YEAR = re.compile(r"\b(?:years?|yearly|annual|annually|wrapped|yr)\b")
BEST_DAYS = re.compile(r"(?<!and )\b(?:best|happiest|favou?rite|top) days?\b(?! and)")
SO_FAR = re.compile(r"\b(?:so far|going|current|shaping|has my \w+ been)\b")


def answer_review(context: Context, text: str, given: Span | None) -> Answer:
    text, period, used = _with_period(context, plain(text), given)
    if not period:
        period_of = ReviewPeriod.year_of if YEAR.search(text) else ReviewPeriod.month_of
        period = period_of(context.today) if SO_FAR.search(text) else latest(context, year=bool(YEAR.search(text)))
    if period.first > context.today:
        return Answer(Card("unknown", f"{period.title} is still to come."))
    if best := BEST_DAYS.search(text):
        return _noting(review_answers.best_days_answer(context, period), _unread(text, [*used, slice(*best.span())]))
    return _noting(review_answers.period_answer(context, period), _unread(text, used))


def answer_mood(context: Context, text: str, given: Span | None) -> Answer:
    text, period, used = _with_period(context, plain(text), given)
    return _noting(review_answers.mood_answer(context, period), _unread(text, used))


def answer_connections(context: Context, text: str) -> Answer:
    text, tables = plain(text), queries.tables(context)
    topics = find_topics(text, series.searched(context, tables), tables)
    unread = _unread(text, [topic.where for topic in topics])
    if unread and not topics and re.search(rf"\bmy (?:\w+ )?{re.escape(unread[0])}\b", text):
        return Answer(Card("unknown", f"I have no daily figures for “{_quoted(unread)}”, so I cannot say."))
    return _noting(patterns.connections(context, topics), unread)


def _with_period(context: Context, text: str, given: Span | None) -> tuple[str, ReviewPeriod | None, list[slice]]:
    """The text as it was read, the period, and where that stands. A review always looks back."""
    for reading in (text, NAMED.sub(r"in \1", text)):
        if phrase := timephrases.find(reading, context.now, "past", southern=context.profile.is_southern):
            return reading, _whole(ReviewPeriod(*days_of(phrase.span)), context), [phrase.where]
    return text, ReviewPeriod(*days_of(given)) if given else None, []


def _whole(period: ReviewPeriod, context: Context) -> ReviewPeriod:
    """The year to date is this year, which is then compared as one that is not over."""
    for whole in (ReviewPeriod.month_of(context.today), ReviewPeriod.year_of(context.today)):
        if period == ReviewPeriod(whole.first, context.today):
            return whole
    return period


@cache
def _known_stems() -> frozenset[str]:
    """Without the examples' own dates: a second month or year in a message must not pass unnoticed."""
    texts = (NAMED.sub(" ", plain(example.text)) for example in read_examples([EXAMPLES]))
    stems = frozenset(stem for text in texts for stem in terms(text))
    return frozenset(stem for stem in stems if not NAMED.fullmatch(stem))


def _unread(text: str, used: Iterable[slice]) -> list[str]:
    """The words that name nothing, and that none of the examples needs to ask the same."""
    return [word for word in left_over(text, used) if not set(terms(word)) <= _known_stems()]


def _quoted(words: list[str]) -> str:
    return wording.shorten(" ".join(dict.fromkeys(words)), 60)


def _noting(answer: Answer, unread: list[str]) -> Answer:
    headline = f"{answer.card.headline} I did not take “{_quoted(unread)}” into account."
    return replace(answer, card=replace(answer.card, headline=headline)) if unread else answer

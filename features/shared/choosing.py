"""Finds the record that a command is about, from the words that point at it. When two fit, the user is asked."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import Generic, NoReturn, TypeVar

from core import wording
from core.cards import Answer
from core.errors import NotFound
from core.language import edits, stance, timephrases
from core.language.clauses import clauses, find_items
from core.language.edits import Amendment
from core.language.lexicon import ENGLISH
from core.language.quantities import Dimension, find_quantities
from core.language.spans import blanked, left_over
from core.language.spelling import near
from core.language.timephrases.marks import Lean
from core.language.words import terms
from core.query import Span
from features.shared.commands import Instruction, NeedsChoice, Offered

R = TypeVar("R")
MOST_OFFERED = 5
_ANY_ONE = re.compile(r"\b(?:an?|something|one of)\b", re.IGNORECASE)
_STEMS = dict(pair.split() for pair in ENGLISH.phrases("edits.irregular"))
SAME_FIGURE = 0.015
"""Figures are shown rounded, so one that is this close is the same."""


@dataclass(frozen=True)
class KnownRecord(Generic[R]):
    record: R
    source: str
    """As in `Card.sources`."""
    label: str
    words: str
    """All that it may be called by."""
    at: datetime | None = None
    figures: Sequence[float] = ()
    """Each in the units of `Quantity.standard`, and as the user would write it."""
    turn: str = ""
    """Tells apart the occurrences of one record."""

    @property
    def key(self) -> str:
        return f"{self.source} {self.turn}".strip()


@dataclass(frozen=True)
class Pointer:
    """What some words say about a record."""

    words: Sequence[str] = ()
    times: Sequence[timephrases.Phrase] = ()
    figures: Sequence[float] = ()
    wants_first: bool = False
    """As in "my last run" and "the next class"."""

    def __bool__(self) -> bool:
        return bool(self.words or self.times or self.figures or self.wants_first)


class Unmatched(NeedsChoice):
    """Some of the words fit no record, so another reading of them may do better."""


@dataclass(frozen=True)
class Records(Generic[R]):
    """The records that a command may mean, the nearest to now first."""

    noun: str
    candidates: Sequence[KnownRecord[R]]
    now: datetime
    plain: Callable[[str], Iterable[slice]]
    """Finds the words that any of them may be called by, such as "appointment"."""
    lean: Lean = "past"
    expect: Sequence[Dimension] = ()
    hints: Sequence[str] = ()
    """Plain words that narrow the choice where some record has them: "the meeting"."""
    has_times: bool = True
    """False for records that have only a day, which any part of that day then fits."""

    def pointer(self, text: str) -> Pointer:
        timephrases.check(text, self.now, self.lean)
        times = timephrases.find_all(text, self.now, self.lean)
        text = blanked(text, [phrase.where for phrase in times])
        if not self.has_times:
            times = [_whole_day(phrase) for phrase in times]
        quantities = find_quantities(text, self.expect) if self.expect else []
        ranks = ENGLISH.find(text, "edits.latest" if self.lean == "past" else "edits.next")
        used = [*edits.wording(text), *self.plain(text), *ranks, *(quantity.where for quantity in quantities)]
        words = [word for word in left_over(text, used) if terms(word) and word != "s"]
        return Pointer(words, times, [quantity.standard for quantity in quantities], bool(ranks))

    def pick(self, instruction: Instruction, text: str) -> KnownRecord[R] | None:
        """None if nothing is like it. Raises `NeedsChoice` if several are, or if one is only partly like it."""
        if instruction.chosen:
            if chosen := next((one for one in self.candidates if one.key == instruction.chosen), None):
                return chosen
            raise NotFound(f"That {self.noun} is no longer there.")
        pointer = self.pointer(text)
        hinted = replace(pointer, words=[*pointer.words, *(word for word in self.hints if word in text.lower())])
        if hinted != pointer and self.fitting(hinted):
            pointer = hinted
        if not pointer:
            return self._spoken_of(instruction, text)
        fits = self.fitting(pointer)
        if not fits:
            self._offer_the_nearest(pointer)
            return None
        is_a_copy = len({one.label for one in fits}) == 1
        recent = [one for one in fits if one.source in instruction.recent]
        if pointer.wants_first or is_a_copy:
            return fits[0]
        is_safe = instruction.verb != "remove" or re.search(r"\b(?:that|this)\b", text, re.IGNORECASE)
        return recent[0] if len(recent) == 1 and is_safe else self.ask_which(fits)

    def pick_each(self, instruction: Instruction, text: str) -> list[KnownRecord[R]]:
        """For "the vet and the haircut"."""
        pointers = [pointer for where in find_items(text) if (pointer := self.pointer(text[where]))]
        each = [self.fitting(pointer) for pointer in pointers if pointer.words]
        is_a_list = len(each) == len(pointers) > 1 and all(len(fits) == 1 for fits in each)
        if is_a_list and not instruction.chosen and not self.fitting(self.pointer(text)):
            return list({fits[0].key: fits[0] for fits in each}.values())
        return list(filter(None, [self.pick(instruction, text)]))

    def fitting(self, pointer: Pointer) -> list[KnownRecord[R]]:
        """Where no time is named, a record that repeats is there once."""
        fits = [
            one
            for one in self.candidates
            if all(_is_then(one.at, phrase) for phrase in pointer.times)
            and all(_has_figure(one, figure) for figure in pointer.figures)
            and len(_matched(pointer.words, one)) == len(pointer.words)
        ]
        return fits if pointer.times else _once_each(fits)

    def ask_which(self, fits: Sequence[KnownRecord[R]]) -> KnownRecord[R]:
        if len(fits) == 1:
            return fits[0]
        more = (
            f" These are {MOST_OFFERED} of {len(fits)}: name the day for another." if len(fits) > MOST_OFFERED else ""
        )
        raise NeedsChoice(f"Which {self.noun} do you mean?{more}", _offered(fits))

    def confirm(self, question: str, one: KnownRecord[R]) -> NoReturn:
        raise NeedsChoice(question, _offered([one]))

    def _offer_the_nearest(self, pointer: Pointer) -> None:
        counts = [(len(_matched(pointer.words, one)), one) for one in _once_each(self.candidates)]
        most = max((count for count, _ in counts), default=0)
        near = [one for count, one in counts if count == most]
        near = [one for one in near if all(_is_then(one.at, phrase) for phrase in pointer.times)] or near
        if not most:
            return
        unknown = [f"“{word}”" for word in pointer.words if word not in _matched(pointer.words, near[0])]
        why = f"I could not place {wording.listing(unknown)}" if unknown else f"No {self.noun} fits all of that"
        raise Unmatched(f"{why}, so nothing was changed. Do you mean this?", _offered(near))

    def _spoken_of(self, instruction: Instruction, text: str) -> KnownRecord[R] | None:
        """For "it" and "that": what the rest of the message names, or else what the chat showed last."""
        others = [self.pointer(clause) for clause in clauses(instruction.message or instruction.text)]
        words = [word for pointer in others for word in pointer.words]
        shares = [(_share(words, one), one) for one in self.candidates] if words else []
        if best := max((share for share, _ in shares), default=0):
            named = [one for share, one in shares if share == best]
            times = [phrase for pointer in others if _matched(pointer.words, named[0]) for phrase in pointer.times]
            dated = [one for one in named if times and all(_is_then(one.at, phrase) for phrase in times)]
            recent = [one for one in _once_each(named) if one.source in instruction.recent]
            if times and not dated and self.lean == "past":
                self.confirm(f"No {self.noun} fits that day. Do you mean this?", named[0])
            return self.ask_which(dated or recent or _once_each(named))
        recent = [one for one in _once_each(self.candidates) if one.source in instruction.recent]
        if recent and not _ANY_ONE.search(text):
            if len(recent) == 1 and _names_a_thing(instruction, text, words):
                self.confirm("Do you mean this?", recent[0])
            return self.ask_which(recent)
        if self.candidates and edits.verb_of(instruction.text) and not _names_a_thing(instruction, text, words):
            raise Unmatched(f"Which {self.noun} do you mean?", _offered(_once_each(self.candidates)))
        return None


def first_edit(text: str, attempt: Callable[[Amendment], Answer | None]) -> Answer | None:
    """The answer of the first reading of a correction that `attempt` accepts."""
    doubt = None
    for edit in edits.read_edits(text):
        if doubt and not left_over(edit.target, edits.wording(edit.target)):
            continue  # the words that named nothing must not be dropped in favour of "it"
        try:
            if answer := attempt(edit):
                return answer
        except Unmatched as unmatched:
            doubt = doubt or unmatched
    if doubt:
        raise doubt
    return None


def to_remove(records: Records[R], instruction: Instruction) -> list[KnownRecord[R]]:
    """A remark removes nothing. Where it only hints at a slip ("I logged it twice"), the user confirms."""
    is_ordered = stance.request(edits.order_clause(instruction.text))
    if not (is_ordered or ENGLISH.has(instruction.text, "edits.gone", "edits.slips")):
        return []
    found = records.pick_each(instruction, edits.order_clause(instruction.text))
    is_asked = edits.verb_of(instruction.text) == "remove" or ENGLISH.has(instruction.text, "edits.gone")
    if found and not (is_asked or instruction.chosen):
        records.confirm(f"Should I remove this {records.noun}?", found[0])
    return found


def _offered(candidates: Sequence[KnownRecord[R]]) -> list[Offered]:
    return [Offered(one.key, one.label, one.source) for one in candidates[:MOST_OFFERED]]


def _once_each(candidates: Iterable[KnownRecord[R]]) -> list[KnownRecord[R]]:
    first: dict[str, KnownRecord[R]] = {}
    for one in candidates:
        first.setdefault(one.source, one)
    return list(first.values())


def _whole_day(phrase: timephrases.Phrase) -> timephrases.Phrase:
    start = datetime.combine(phrase.span.start.date(), time())
    return replace(phrase, span=Span(start, max(phrase.span.end, start + timedelta(days=1))), has_time=False)


def _is_then(at: datetime | None, phrase: timephrases.Phrase) -> bool:
    if at is None:
        return False
    start, end = phrase.span.start, phrase.span.end
    if not phrase.has_time:
        is_vague = end - start < timedelta(days=1) and at.time() == time(12)  # noon stands in for an unknown time
        return start <= at < end or (is_vague and at.date() == start.date())
    apart = (at - start) % timedelta(hours=12 if phrase.either_half else 24)
    return apart < timedelta(minutes=1) and (at.date() == start.date() or not phrase.has_day)


def _has_figure(one: KnownRecord[R], figure: float) -> bool:
    return any(abs(own - figure) <= SAME_FIGURE * abs(figure) for own in one.figures)


def is_same_term(a: str, b: str) -> bool:
    """Allows one slip in a long word, though not in its first letter."""
    return a == b or (min(len(a), len(b)) > 5 and bool(near(a, [b], 1)))


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """Its words, so that "sold" is the same as "sell"."""
    return frozenset(terms(" ".join(_STEMS.get(word, word) for word in text.lower().split())))


def _matched(words: Sequence[str], one: KnownRecord[R]) -> list[str]:
    own = stems(one.words)
    return [word for word in words if all(any(is_same_term(term, mine) for mine in own) for term in stems(word))]


def _share(words: Sequence[str], one: KnownRecord[R]) -> int:
    """A verb alone names nothing: "returned the drill" is not about the tax return."""
    matched = set(_matched(words, one))
    are_verbs = all(word.endswith("ed") or ENGLISH.has(word, "clauses.past_verbs") for word in matched)
    return 0 if are_verbs else len(matched)


def _names_a_thing(instruction: Instruction, text: str, words: Sequence[str]) -> bool:
    """Whether another clause has a thing of its own for "it" to mean: "I've paid the nursery, tick it off"."""
    before = (instruction.message or instruction.text).partition(text.strip() or "\0")[0]
    return any(re.search(rf"\b{re.escape(word)}\b", before) for word in words) and len(clauses(before + text)) > 1

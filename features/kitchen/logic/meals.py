"""A logged meal, and finding reports of meals in what people write."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import Literal

from core.errors import Unclear
from core.language import stance, timephrases, unread
from core.language.clauses import clauses as clauses_of
from core.language.clauses import find_sentences
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.shorthand import spelled_out
from core.language.spans import left_over
from core.query import Span
from features.kitchen.logic.ingredients import named_in
from features.kitchen.logic.words import TYPED, word_list, words

MealKind = Literal["breakfast", "lunch", "dinner", "snack"]
KINDS: dict[str, MealKind] = {
    "breakfast": "breakfast",
    "brunch": "breakfast",
    "lunch": "lunch",
    "dinner": "dinner",
    "supper": "dinner",
    "snack": "snack",
    "dessert": "snack",
    "elevenses": "snack",
    "smoko": "snack",
}
USUAL_TIMES: dict[MealKind, time] = {"breakfast": time(8), "lunch": time(12, 30), "snack": time(16), "dinner": time(19)}
LONGEST = 300

KIND = "|".join(KINDS)
_VERB = rf"(?:(?P<ate>{TYPED.source('meals.ate')})|{TYPED.source('meals.had')})"
WORTH_READING = re.compile(rf"{_VERB}|\b(?:log|record|meal|{KIND})\b", re.IGNORECASE)
ATE = re.compile(
    rf"(?:(?:{TYPED.source('meals.before')}|{ENGLISH.source('filler.courtesy')}|after the \w+),? )*"
    rf"{_VERB} ?(?P<what>.*)",
    re.IGNORECASE,
)
LABEL = re.compile(
    rf"(?:\b(?:an?|my|our) |\b(?P<day>\w+day|last night|this morning)(?:'s)? )?"
    rf"\b(?P<kind>{KIND}|meal|food diary)(?P<when> \w+day| (?:on|at|this|last) [\w:]+)?"
    r"(?: ?[:–=] ?| - |, |(?P<weak> was | of ))"
    rf"|\bfor (?P<led>{KIND}),? (?=(?:(?:on )?\w+day |last night |this \w+ )?(?:i|we)\b)",
    re.IGNORECASE,
)
FOR_KIND = re.compile(
    rf"\b(?:for|as|at|with) (?:an? |my |our )?(?:late |early |quick "
    rf"|\w+day['’]?s |(?:last night|this morning|tonight)['’]?s )?({KIND})\b,?",
    re.IGNORECASE,
)
TO_THE_LOG = re.compile(rf" (?:to|in|into) (?:my|the) {TYPED.source('meals.log')}", re.IGNORECASE)
NOT_WHEN = re.compile(rf"\b(?:{KIND})\b|{TYPED.source('meals.dishes')}", re.IGNORECASE)
FOR_OTHERS = re.compile(rf"\bfor (?:my|the|our) {ENGLISH.source('people.relations')}\W*$", re.IGNORECASE)
A_RULE = re.compile(r"(?i)(?:not|n't|never) (?:eats?|have|stand)\b|\b(?:allergic|allergy|intolerant)\b")
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), meant)
    for pattern, meant in [
        (rf"\b({KIND}), it was\b", r"\1 was"),
        # In much of Britain, Ireland and Australia, tea is the evening meal.
        (r"\bfor (?:my |our )?tea\b(?! (?:bags?|break))", "for dinner"),
        (r"^tea(?=(?: last night| yesterday)? was\b|:)", "dinner"),
        (r"\bfor (?:morning|afternoon) tea\b|\bfor tiffin\b", "for snack"),
        (
            rf"^((?:i |we )?)(?:had|ate|took) (?:my )?({KIND})"
            r"((?: \w+day| last night| this morning| at [\d:.]+ ?(?:[ap]m)?)*)[,:-] ",
            r"\2\3: ",
        ),
        (r" (?:instead of|rather than) .+?(?= for | yesterday| today| last |[,.]|$)", ""),
        (
            rf"^(.*?\b(?:had|ate) )?(.+?) for ({KIND}) and (?:for )?({KIND})\b(?=$|[,.]| (?:on )?\w+day)",
            r"\1\2 for \3 and \2 for \4",
        ),
    ]
]
_BARE_LABEL = re.compile(
    rf"(?:^|(?<= ))({KIND}) (?!(?:was|is|with|at|for|of|and|in|to)\b|{TYPED.source('meals.kinds_of')})", re.I
)
ONLY_HOW = re.compile(r"(?:too|so|well|out|late|early|a lot|badly|healthy|healthily)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Meal:
    text: str
    at: datetime
    kind: MealKind
    recipe: str = ""
    """The id of the recipe that was cooked, if any."""
    id: int = 0


def kind_at(when: time) -> MealKind:
    hour = when.hour
    return "breakfast" if 4 <= hour < 11 else "lunch" if 11 <= hour < 15 else "dinner" if 17 <= hour < 23 else "snack"


def usual_time(day: date, kind: MealKind, now: datetime) -> datetime:
    """Never later than now."""
    return min(datetime.combine(day, USUAL_TIMES[kind]), now.replace(second=0, microsecond=0))


def _meal(text: str, kind: MealKind | None, when: timephrases.Phrase | None, now: datetime) -> Meal:
    text = re.sub(r"^(?:some|an?|the) ", "", _tidy(text).strip(" ,.!;:-"), flags=re.IGNORECASE)
    if when and when.has_time:
        at = when.span.start
        if when.either_half and kind in ("breakfast", "dinner"):
            at = at.replace(hour=at.hour % 12 + 12 * (kind == "dinner"))
        return Meal(text, at, kind or kind_at(at.time()))
    start, end = (when.span.start, when.span.end) if when else (now, now)
    whole_day = start.time() == time(0) and end.date() > start.date()
    if not kind and (not when or (whole_day and start.date() == now.date())):
        return Meal(text, now.replace(second=0, microsecond=0), kind_at(now.time()))
    if not kind:
        kind = "dinner" if whole_day or start.hour >= 17 else "breakfast" if start.hour < 11 else "lunch"
    return Meal(text, usual_time(start.date(), kind, now), kind)


def _tidy(text: str) -> str:
    return re.sub(r" (?=[,.!?])", "", " ".join(text.split())).strip(" ,")


def without_time(clause: str, now: datetime) -> tuple[str, timephrases.Phrase | None]:
    """A day and a clock time may stand apart, as in "yesterday I ate toast at 7". Raises `Unclear`."""
    masked = NOT_WHEN.sub(lambda found: "x" * len(found[0]), clause)
    timephrases.check(masked, now, "past")
    found = timephrases.find_all(masked, now, prefer="past")
    for phrase in reversed(found):
        owns = 2 * clause[phrase.where.stop :].startswith("'s")
        clause = replace(phrase, where=slice(phrase.where.start, phrase.where.stop + owns)).removed_from(clause)
    day = next((phrase for phrase in found if not phrase.has_time), None)
    clock = next((phrase for phrase in found if phrase.has_time), None)
    if day and clock:
        start = datetime.combine(day.span.start.date(), clock.span.start.time())
        return clause, replace(day, span=Span(start, start), has_time=True, either_half=clock.either_half)
    return clause, day or clock


def _on_a_past_day(when: timephrases.Phrase | None, now: datetime) -> bool:
    """Last week is no one day, and tomorrow has not come."""
    return not when or (when.span.start.date() <= now.date() and when.span.end - when.span.start <= timedelta(days=1))


@dataclass(frozen=True)
class _Course:
    """The words for one meal, of a clause that may hold several."""

    text: str
    kind: MealKind | None = None
    is_labelled: bool = False
    """As in "lunch: ...", where any words are the meal."""
    may_be_a_remark: bool = False
    """As in "lunch was ..." and "... at lunch"."""


def _labelled(label: re.Match[str], text: str, is_first: bool) -> _Course:
    before = label.string[: label.start()] if is_first else ""
    is_weak = bool(label["weak"]) or label[0].endswith(", ")
    kind = KINDS.get((label["kind"] or label["led"]).lower())
    return _Course(
        f"{before} {label['day'] or ''} {label['when'] or ''} {text}",
        kind,
        is_labelled=not is_weak,
        may_be_a_remark=is_weak,
    )


def _courses(clause: str) -> list[_Course]:
    """Cut after each "for lunch", or else before each "lunch was"."""
    after = [found for found in FOR_KIND.finditer(clause) if left_over(clause[: found.start()])]
    labels = [] if after else list(LABEL.finditer(clause))
    if labels and not ATE.match(clause):
        ends = [*(label.start() for label in labels[1:]), len(clause)]
        return [
            _labelled(label, clause[label.end() : end], label is labels[0])
            for label, end in zip(labels, ends, strict=True)
        ]
    courses, start = [], 0
    for found, following in zip(after, [*after[1:], None], strict=False):
        link = re.search(r",|\b(?:and|then)\b", clause[found.end() - 1 : following.start()]) if following else None
        end = found.end() - 1 + link.start() if link else found.end() if following else len(clause)
        owner = re.search(r"(?:\w+day|last night|this morning|tonight)(?=['’]?s )", found[0], re.IGNORECASE)
        text = f"{clause[start : found.start()]} {owner[0] if owner else ''} {clause[found.end() : end]}"
        courses.append(
            _Course(text, KINDS[found[1].lower()], may_be_a_remark=found[0].lower().startswith(("at", "with")))
        )
        start = end
    return courses or [_Course(clause)]


def _by_time(course: _Course, now: datetime) -> list[_Course]:
    """As in "pizza on Friday and curry on Saturday"."""
    phrases = timephrases.find_all(NOT_WHEN.sub(lambda found: "x" * len(found[0]), course.text), now, "past")
    ends = [p.where.stop for p in phrases[:-1] if p.where.start and re.match(r",| and ", course.text[p.where.stop :])]
    return [replace(course, text=course.text[start:end]) for start, end in pairwise([0, *ends, len(course.text)])]


def _eaten(course: _Course, text: str, verb: re.Match[str] | None, is_meant: bool) -> bool:
    """`verb` is that of this course, or of the one before it."""
    if not left_over(text) or TYPED.has(text, "meals.false") or (verb and ONLY_HOW.match(text)):
        return False
    if FOR_OTHERS.search(text) or (not verb and re.match(r"(?i)(?:no|not|sorry|oops)\b", text)):
        return False
    if course.is_labelled or (verb and (verb["ate"] or (course.kind and not course.may_be_a_remark))):
        return True
    is_a_sentence = ENGLISH.has(text, "clauses.subjects", "clauses.past_verbs") or A_RULE.search(text)
    if verb or course.may_be_a_remark:
        return is_food(text) or TYPED.has(text, "meals.dishes")
    return is_meant and not is_a_sentence and (bool(course.kind) or is_food(text) or TYPED.has(text, "meals.dishes"))


def _check_dish(dish: str, course: _Course, now: datetime) -> None:
    """Raises `Unclear` where the words for a dish would hide a day or another meal."""
    unread.check_read(dish, "day")
    phrases = timephrases.find_all(NOT_WHEN.sub(lambda found: "x" * len(found[0]), course.text), now, "past")
    if len({phrase.span.start.date() for phrase in phrases if phrase.has_day}) > 1:
        raise Unclear("That has two days, so nothing was saved. Say each day's meal by itself.")
    if other := re.search(
        rf"(?i)\b(?:and|,) (?:for )?(?:{KIND})\b(?! {TYPED.source('meals.kinds_of')})|\b[bld] ?[-:] ", dish
    ):
        raise unread.not_placed(other[0], "Say it as in “toast for breakfast, soup for lunch”.")


def _reported(clause: str, lent: timephrases.Phrase | None, now: datetime, is_meant: bool) -> Iterator[Meal]:
    order = stance.without_logging(clause)
    is_meant, verb = is_meant or order != clause, None
    said_as = TO_THE_LOG.sub("", order)
    if is_meant and _BARE_LABEL.match(said_as) and not (LABEL.search(said_as) or FOR_KIND.search(said_as)):
        said_as = _BARE_LABEL.sub(r"\1 of ", said_as)  # "breakfast toast lunch soup"
    courses = _courses(said_as)
    courses = _by_time(courses[0], now) if len(courses) == 1 else courses
    timed = [without_time(_tidy(course.text), now) for course in courses]
    last_day = timed[-1][1] if timed[-1][1] and not timed[-1][1].has_time else None
    for course, (text, own) in zip(courses, timed, strict=True):
        when = own or lent or last_day
        lent = own if own and not own.has_time else lent
        text = re.sub(r"^(?:[ ,]|(?:and|then)\b)+|(?:[ ,]|\b(?:and|then))+$", "", text)
        if said := ATE.fullmatch(re.sub(r"(?i)^(?:we|i) got\b", "had", text) if course.kind else text):
            verb, text = said, said["what"]
        is_to_come = own and own.span.start > now and not verb and order == clause and "was" not in clause
        if _on_a_past_day(when, now) and not is_to_come and _eaten(course, text, verb, is_meant):
            if is_meant:
                _check_dish(text, course, now)
            named = next((KINDS[word] for word in words(text) if word in KINDS), None)
            is_a_snack = verb and "snack" in (verb["ate"] or "").lower()
            yield _meal(text, "snack" if is_a_snack else course.kind or named, when, now)


def is_food(text: str) -> bool:
    """A coffee is no meal, and neither is "a fish tank" or "a long walk past the fish market"."""
    head = re.split(r"\b(?:about|after|as|at|before|by|in|near|past|to|from|for|over)\b", text, maxsplit=1)[0]
    for part in re.split(r",|\b(?:and|with|on)\b", head):
        foods = [phrase for phrase, food in named_in(part) if food.name not in TYPED.phrases("meals.drinks")]
        if foods and (words(part)[-1] == foods[-1][-1] or words(part)[-1] in word_list("dish_endings")):
            return True
    return False


def _is_unreal(clause: str) -> bool:
    """A denial counts before the food: "a burger with no cheese" was eaten."""
    clause = stance.without_logging(clause)
    verb = WORTH_READING.search(clause)
    reach = verb.end() + 1 if verb and verb[0].lower() not in KINDS else 1
    is_denied = any(negation.cue.start <= reach for negation in find_negations(clause))
    is_nearly = re.search(r"\b(?:almost|nearly) (?:ate|had)\b|\bhad to\b", clause, re.IGNORECASE)
    return (
        is_denied
        or bool(is_nearly or stance.habit(clause) or stance.request(clause))
        or not stance.is_own_report(clause)
    )


def _reports(text: str, now: datetime, is_meant: bool) -> Iterator[tuple[str, list[Meal]]]:
    """Each clause that reports meals, with the time phrase that an earlier clause of its sentence lends it."""
    text = text.replace("’", "'")
    for pattern, meant in _REWRITES:
        text = pattern.sub(meant, text)
    for sentence in (text[where] for where in find_sentences(text)):
        if not (is_meant or WORTH_READING.search(sentence)) or stance.question(sentence):
            continue
        when, lent, is_own = None, "", True
        for clause in clauses_of(sentence):
            if len(clause) > LONGEST:
                continue
            is_own = not stance.someone_else(clause) and (is_own or ENGLISH.has(clause, "people.self"))
            meals = list(_reported(clause, when, now, is_meant)) if is_own and not _is_unreal(clause) else []
            if its_own := without_time(clause, now)[1]:
                when, lent = its_own, clause[its_own.where]
            if meals:
                yield clause if its_own else f"{clause} {lent}".strip(), meals


def find(text: str, now: datetime, is_meant: bool = False) -> list[Meal]:
    """The meals that the writer says they ate. A question, a plan, a denial or someone else's meal is none.

    Where the text `is_meant` for the meal log, it needs no verb: "pizza for dinner". Raises `Unclear`.
    """
    return [meal for _, meals in _reports(text, now, is_meant) for meal in meals]


def clauses(text: str, now: datetime) -> list[str]:
    """The words that report meals, each fit for `read_line`."""
    found = []
    for where in find_sentences(text):
        with suppress(Unclear):
            found += [clause for clause, _ in _reports(text[where], now, False)]
    return found


def read_line(text: str, now: datetime) -> list[Meal]:
    """For the meal log's own box, where any words are a meal."""
    if meals := find(text := spelled_out(text), now, is_meant=True):
        return meals
    if len(text) > LONGEST or _is_unreal(text):
        return []
    clause, when = without_time(_tidy(text), now)
    unread.check_read(clause, "day")
    kind = FOR_KIND.search(clause)
    what = FOR_KIND.sub("", clause, 1)
    is_a_meal = words(what) and _on_a_past_day(when, now)
    return [_meal(what, KINDS[kind[1].lower()] if kind else None, when, now)] if is_a_meal else []

"""Swaps, sets and clears the week's dinners."""

import re
from datetime import date

from core import wording
from core.cards import Answer
from core.db import chats
from core.errors import BLANK
from core.language import edits, stance, timephrases
from core.language.clauses import clauses
from core.language.spans import left_over
from core.language.words import terms
from features.kitchen.logic import safety
from features.kitchen.logic.food_terms import find_terms
from features.kitchen.logic.restrictions import Restriction
from features.kitchen.logic.words import TYPED
from features.kitchen.services import planning, recipe_book, week
from features.shared.commands import Instruction, NeedsChoice, Offered, ask, confirm, done
from features.shared.context import Context

_ANOTHER = re.compile(
    r"\b(?:swap|switch|change|replace|another|different|else|reroll|shuffle|exchange|substitute|new)\b", re.I
)
_EXCHANGE = re.compile(r"\b(?:swap|switch|exchange)\b", re.IGNORECASE)


def run(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    is_ordered = any(stance.request(clause) for clause in clauses(text)) or _ANOTHER.search(text)
    if not is_ordered and not re.search(r"(?i)\b(?:let['’]?s|rather|instead|replan|redo|fill|generate)\b", text):
        return None
    phrases = timephrases.find_all(text, context.now, "future")
    used = [*(phrase.where for phrase in phrases), *TYPED.find(text, "dinners.plain", "dinners.week", "dinners.whole")]
    used += [where for clause in clauses(text) for where in _shifted(edits.wording(clause), text.index(clause))]
    guests = _guests(context, instruction)
    used += [
        term.where
        for term in find_terms(text, in_request=True)
        if text[term.where].lower() in {rule.said for rule in guests}
    ]
    words = [word for word in left_over(text, used) if terms(word) and word != "s"]
    days = [phrase.span.start.date() for phrase in phrases if (phrase.span.end - phrase.span.start).days <= 1]
    if not words and not days and TYPED.has(text, "dinners.whole") and TYPED.has(text, "dinners.week"):
        return _plan_the_week(context, instruction, guests)
    if len(set(days)) == 2 and not words and _EXCHANGE.search(text):
        return _exchange(context, days[0], days[-1])
    planned = week.dinners(context)
    holding = [day for day, dinner in planned.items() if words and _has_all(dinner.recipe.name, words)]
    if len(days) > 1 or not (days or len(holding) == 1):
        is_named = re.search(r"(?i)\b(?:dinner|menu|meal plan)", text) and not (words and not holding)
        return ask("Which day's dinner?", f"{text.rstrip('.!? ')} on {BLANK}") if is_named and not days else None
    day = days[0] if days else holding[0]
    if words and day not in holding:
        return _set(
            context,
            instruction,
            day,
            [w for w in words if not (day in planned and _has_all(planned[day].recipe.name, [w]))] or words,
        )
    if instruction.verb == "remove":
        if day not in planned:
            return None
        week.clear_day(context, day)
        return done("kitchen", f"Took {planned[day].recipe.name} off {day:%A}.", actions=[week.OPEN_WEEK])
    if not _ANOTHER.search(text):
        return None
    week.swap(context, day, guests)
    return _planned(context, day)


def _exchange(context: Context, first: date, second: date) -> Answer:
    week.exchange(context, first, second)
    planned = week.dinners(context)
    lines = [
        f"Dinner on {day:%A} is now {planned[day].recipe.name}." if day in planned else f"{day:%A} now has no dinner."
        for day in (first, second)
    ]
    return done("kitchen", " ".join(lines), actions=[week.OPEN_WEEK])


def _guests(context: Context, instruction: Instruction) -> list[Restriction]:
    with context.workspace.read() as db:
        said = chats.messages(db, instruction.chat_id) if instruction.chat_id else []
    earlier = [one.text for one in said if one.role == "user"]
    return week.guests_in(instruction.text, [*earlier, instruction.message])


def _shifted(places: list[slice], by: int) -> list[slice]:
    return [slice(where.start + by, where.stop + by) for where in places]


def _has_all(name: str, words: list[str]) -> bool:
    return set(terms(" ".join(words))) <= set(terms(name))


def _plan_the_week(context: Context, instruction: Instruction, guests: list[Restriction]) -> Answer:
    is_anew = bool(re.search(r"(?i)\b(?:redo|replan|new|again)\b", instruction.text))
    if is_anew and week.dinners(context):
        confirm(instruction, "That replaces each planned dinner that is not locked. Should I?", "Yes, plan again")
    planning.make_plan(context, keep=not is_anew, guests=guests)
    return week.plan_answer(context, guests=guests)


def _set(context: Context, instruction: Instruction, day: date, words: list[str]) -> Answer | None:
    guests = _guests(context, instruction)
    fits = [
        one for one in recipe_book.allowed(context) if _has_all(one.name, words) and not safety.objection(one, guests)
    ]
    exact = [recipe for recipe in fits if recipe.id == instruction.chosen or len(terms(recipe.name)) == len(words)]
    if not fits:
        if not re.search(r"(?i)\b(?:menu|meal plan|dinner plan|cook|swap)", instruction.text):
            return None
        return ask(
            f"No recipe that fits your allergies and diet is called “{' '.join(words)}”, so nothing was changed."
        )
    if len(exact or fits) > 1:
        offers = [Offered(recipe.id, recipe.name) for recipe in fits[:5]]
        raise NeedsChoice(f"Which recipe for {day:%A}?", offers)
    week.set_day(context, day, (exact or fits)[0].id)
    return _planned(context, day)


def _planned(context: Context, day: date) -> Answer:
    name = week.dinners(context)[day].recipe.name
    return done("kitchen", f"Dinner on {day:%A}, {wording.day(day)} is now {name}.", actions=[week.OPEN_WEEK])

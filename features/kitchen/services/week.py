"""The week's dinners. Each is checked against the allergies and diet whenever it is read, not only when planned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from core import wording
from core.cards import Action, Answer, Card, Covers, Item
from core.errors import Conflict, NotFound, Problem
from core.query import Span, days_of
from features.kitchen.logic import plan, safety, wishes
from features.kitchen.logic.picks import Pick
from features.kitchen.logic.plan import DAYS, NIGHT_OUT, Planned
from features.kitchen.logic.recipes import Recipe
from features.kitchen.logic.restrictions import Restriction
from features.kitchen.services import picks, recipe_book
from features.kitchen.sql import dinners as stored
from features.kitchen.subjects import KitchenSubject
from features.shared.context import Context

OPEN_WEEK = Action("Open the week", href="#kitchen/week")
LEFTOVERS_KEEP = timedelta(days=3)
SWAPS_REMEMBERED = 20


@dataclass(frozen=True)
class Dinner:
    planned: Planned
    recipe: Recipe
    ruled_out: str | None
    servings: int
    """To cook, with those of the days that eat it again."""
    is_leftovers: bool

    @property
    def to_cook(self) -> bool:
        return not (self.ruled_out or self.planned.meal or self.is_leftovers)


def days(context: Context) -> list[date]:
    return [context.today + timedelta(days=ahead) for ahead in range(DAYS)]


def _rows(context: Context) -> dict[date, Planned]:
    """From a few days back, since leftovers may come from those."""
    with context.workspace.read() as db:
        return {row.day: row for row in stored.planned(db, context.today - LEFTOVERS_KEEP, days(context)[-1])}


def dinners(context: Context, guests: Sequence[Restriction] = ()) -> dict[date, Dinner]:
    """Leftovers of a dinner that was dropped, or never cooked, have to be cooked after all.

    `guests` are the allergies and diets that were named in a chat, and that bind beside the user's own.
    """
    rules, rows = [*recipe_book.rules(context), *guests], _rows(context)
    recipes = recipe_book.some_of_book(context, frozenset(row.recipe for row in rows.values()))

    def source(row: Planned) -> date | None:
        first = rows.get(row.leftovers_of) if row.leftovers_of else None
        is_there = first and first.recipe == row.recipe and (first.meal or first.day >= context.today)
        return row.leftovers_of if is_there else None

    sources = {day: source(row) for day, row in rows.items()}
    return {
        day: Dinner(
            row,
            recipes[row.recipe],
            safety.objection(recipes[row.recipe], rules),
            context.profile.household_size * (1 + list(sources.values()).count(day)),
            sources[day] is not None,
        )
        for day, row in rows.items()
        if day >= context.today and row.recipe in recipes
    }


def marked_out(context: Context) -> list[date]:
    return [day for day, row in _rows(context).items() if row.recipe == NIGHT_OUT and day >= context.today]


def cautions(context: Context) -> list[Card]:
    return [question] if (question := picks.unclear_restriction(context)) else []


def dinner_picks(context: Context, guests: Sequence[Restriction] = ()) -> list[Pick]:
    if question := picks.unclear_restriction(context):
        raise Problem(question.headline)
    if strange := next((rule for rule in guests if not rule.understood), None):
        raise Problem(f"LifeOS does not know which foods hold “{strange.said}”, so nothing was planned.")
    return [
        pick for pick in picks.scored(context, tonight=False) if not (guests and safety.objection(pick.recipe, guests))
    ]


def guests_in(text: str, earlier: Sequence[str]) -> list[Restriction]:
    """What a message rules out, and the allergies and diets of those before it."""
    return list(dict.fromkeys([*wishes.standing_rules(earlier), *wishes.read(text).rules]))


def _open_day(context: Context, day: date) -> Dinner | None:
    if day not in days(context):
        raise Problem("The week runs from today to six days ahead.")
    dinner = dinners(context).get(day)
    if dinner and dinner.planned.meal:
        raise Conflict("That dinner has been cooked. Delete it from the meal log first.")
    return dinner


def swap(context: Context, day: date, guests: Sequence[Restriction] = ()) -> None:
    """Another dinner for the day, or a first one."""
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        old = _open_day(context, day)
        if old and old.planned.locked and not old.ruled_out:
            raise Conflict("That day is locked. Unlock it first.")
        passed = [*old.planned.passed, old.recipe.id][-SWAPS_REMEMBERED:] if old else []
        candidates = [pick for pick in dinner_picks(context, guests) if pick.recipe.id not in passed[-1:]]
        week = {other: dinner.recipe for other, dinner in dinners(context).items() if not dinner.ruled_out}
        if not (recipe := plan.choose(candidates, day, week, context.profile.household_size, avoid=passed)):
            raise Problem("No other recipe fits your allergies and diet.")
        stored.plan(db, Planned(day, recipe.id, passed=passed))
        for again in dinners(context).values():
            if again.planned.leftovers_of == day and not again.planned.meal:
                stored.plan(db, replace(again.planned, recipe=recipe.id))


def exchange(context: Context, first: date, second: date) -> None:
    """Each day gets the other's dinner, or its night out. A lock goes with its dinner."""
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        for day in (first, second):
            _open_day(context, day)
        other, rows = {first: second, second: first}, _rows(context)
        if other.keys().isdisjoint(rows):
            raise NotFound("Nothing is planned for either day.")
        if any(row.leftovers_of and (row.day in other or row.leftovers_of in other) for row in rows.values()):
            raise Conflict("Leftovers depend on the order of those days. Change each day by itself.")
        stored.unplan(db, [first, second])
        for day in other.keys() & rows.keys():
            stored.plan(db, replace(rows[day], day=other[day]))


def set_day(context: Context, day: date, recipe_id: str | None = None, locked: bool | None = None) -> None:
    """A recipe that the user chose is locked, unless they say otherwise."""
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        old = _open_day(context, day)
        if recipe_id:
            if objection := safety.objection(recipe_book.get(context, recipe_id), recipe_book.rules(context)):
                raise Problem(f"{objection}.")
            stored.plan(db, Planned(day, recipe_id, locked is not False))
        elif not old:
            raise NotFound("Nothing is planned for that day.")
        elif locked is not None:
            stored.plan(db, replace(old.planned, locked=locked))


def set_night_out(context: Context, day: date) -> None:
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        _open_day(context, day)
        stored.plan(db, Planned(day, NIGHT_OUT, locked=True))


def set_leftovers(context: Context, day: date) -> None:
    """Eat the last dinner before this day again. The list then buys enough for both."""
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        _open_day(context, day)
        cooked = [row for row in _rows(context).values() if row.meal and not row.leftovers_of]
        earlier = [*cooked, *(dinner.planned for dinner in dinners(context).values() if dinner.to_cook)]
        recent = [row for row in earlier if day - LEFTOVERS_KEEP <= row.day < day]
        if not (first := max(recent, key=lambda row: row.day, default=None)):
            raise Problem("No dinner is planned in the three days before that one.")
        stored.plan(db, Planned(day, first.recipe, leftovers_of=first.day))


def clear_day(context: Context, day: date) -> None:
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        stored.unplan(db, [day])


def _item(dinner: Dinner, today: date) -> Item:
    day, recipe = dinner.planned.day, dinner.recipe
    if dinner.ruled_out and not dinner.planned.meal:
        why = "The planned dinner no longer fits your allergies or diet."
        return Item("Dinner needs a swap", why, f"{day:%A}", "Ruled out", "bad", actions=[OPEN_WEEK])
    actions = picks.recipe_actions(recipe.id)[: 1 if dinner.planned.meal or day != today else None]
    minutes = f"{recipe.draft.minutes} min" if recipe.draft.minutes else ""
    detail = " · ".join(filter(None, [minutes, recipe.draft.cuisine]))
    badge = "Cooked" if dinner.planned.meal else "Leftovers" if dinner.is_leftovers else ""
    return Item(
        recipe.name, detail, f"{day:%A}", badge, "good", actions=actions, data={"recipe": recipe.id, "day": day}
    )


def tonight(context: Context) -> Item | None:
    dinner = dinners(context).get(context.today)
    return _item(dinner, context.today) if dinner else None


def plan_answer(context: Context, period: Span | None = None, guests: Sequence[Restriction] = ()) -> Answer:
    """The plan as it stands. It writes nothing: its button does."""
    first, last = days_of(period) if period else (context.today, days(context)[-1])
    if last < context.today or first > days(context)[-1]:
        headline = "The plan runs from today to six days ahead. The meal log has what you ate before."
        return Answer(Card("unknown", headline, actions=[OPEN_WEEK]), "kitchen")
    planned = {day: dinner for day, dinner in dinners(context, guests).items() if first <= day <= last}
    fill = Action("Plan the week", "POST", "/api/week", {"keep": True})
    if guests:  # the route knows only the user's own
        fill = Action(fill.label, message=f"Plan the week's dinners, with {', '.join(rule.reading for rule in guests)}")
    if not planned:
        headline = "No dinners are planned for the coming week yet."
        if first == last:
            headline = f"No dinner is planned for {first:%A}, {wording.day(first)}."
        elif period:
            headline = f"No dinners are planned {wording.period(period)}."
        return Answer(Card("meal_plan", headline, actions=[fill]), "kitchen")
    names = [
        f"{dinner.recipe.name} on {day:%A}"
        for day, dinner in planned.items()
        if not (dinner.ruled_out or dinner.planned.meal)
    ]
    headline = f"You have planned {wording.listing(names)}." if names else "No planned dinner is left to cook."
    if unsafe := sum(1 for dinner in planned.values() if dinner.ruled_out and not dinner.planned.meal):
        cause = "The allergies and diets in this chat" if guests else "Your allergies or diet now"
        headline += f" {cause} rule out {wording.count(unsafe, 'planned dinner')}."
    elif guests:
        headline += f" That keeps to: {'; '.join(rule.reading for rule in guests)}."
    has_gaps = len({*dinners(context), *marked_out(context)}) < DAYS
    card = Card(
        "meal_plan",
        headline,
        [_item(dinner, context.today) for dinner in planned.values()],
        covers=Covers(min(planned), max(planned)),
        actions=[
            *([replace(fill, label="Fill the gaps")] if unsafe or has_gaps else []),
            OPEN_WEEK,
        ],
        parts=cautions(context),
        sources=recipe_book.sources(dinner.recipe for dinner in planned.values()),
    )
    return Answer(card, "kitchen")

"""Plans the whole week around its nights out, and shows it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from core.errors import Problem
from core.query import Span
from features.kitchen.logic import plan
from features.kitchen.logic.nutrition import Estimate
from features.kitchen.logic.plan import DAYS, Planned
from features.kitchen.logic.restrictions import Restriction
from features.kitchen.services import pantry, picks, recipe_book
from features.kitchen.services.week import LEFTOVERS_KEEP, cautions, days, dinner_picks, dinners, marked_out
from features.kitchen.sql import dinners as stored
from features.kitchen.subjects import KitchenSubject
from features.schedule import public as schedule
from features.shared.context import Context


def nights_out(context: Context) -> dict[date, str]:
    """Those that the user marked, and the evenings that the calendar takes, with the event's title."""
    start = datetime.combine(context.today, time())
    events = schedule.between(context, Span(start, start + timedelta(days=DAYS)))
    taken = {
        event.start.date(): event.plan.title
        for event in events
        if event.takes_time and plan.takes_dinner(event.plan.title, event.start, event.end)
    }
    return taken | dict.fromkeys(marked_out(context), "")


def overview(context: Context) -> dict[str, Any]:
    planned, rules, deals = dinners(context), recipe_book.rules(context), picks.deals(context)
    to_cook, out = [dinner.recipe for dinner in planned.values() if dinner.to_cook], nights_out(context)

    def describe(day: date) -> dict[str, Any]:
        if not (dinner := planned.get(day)):
            return {"day": day, "recipe": None, "out": day in out, "event": out.get(day, "")}
        return {
            "day": day,
            "recipe": recipe_book.summary(dinner.recipe, rules),
            "locked": dinner.planned.locked,
            "meal": dinner.planned.meal,
            "servings": dinner.servings,
            "leftovers_of": dinner.planned.leftovers_of if dinner.is_leftovers else None,
            "out": False,
            "event": out.get(day, ""),
            "deals": [name for name in dinner.recipe.needs if name in deals and not deals[name].doubtful],
            "shares": plan.shared(dinner.recipe, to_cook),
        }

    eaten = [dinner.recipe.nutrition for dinner in planned.values() if not dinner.ruled_out]
    mean = sum(eaten, Estimate()).times(1 / max(1, len(eaten)))
    return {
        "days": [describe(day) for day in days(context)],
        "cautions": cautions(context),
        "nutrition": mean.shown,
        "not_estimated": mean.left_out,
    }


def make_plan(
    context: Context, *, keep: bool = False, leftovers: bool = False, guests: Sequence[Restriction] = ()
) -> None:
    """Cooked and locked days stay, and with `keep` all planned ones do. A day that is ruled out never stays.

    Nights out get no dinner. With `leftovers`, a dish that reheats well is eaten on the next free day too.
    """
    pantry.drop_old(context)
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        old, out, people = dinners(context, guests), nights_out(context), context.profile.household_size
        week = {
            day: dinner.recipe
            for day, dinner in old.items()
            if dinner.planned.meal or (not dinner.ruled_out and (keep or dinner.planned.locked))
        }
        candidates, replaced = dinner_picks(context, guests), {dinner.recipe.id for dinner in old.values()}
        if not candidates:
            raise Problem("No recipe in the book fits your allergies and diet. Add one of your own first.")
        if leftovers:
            candidates = [replace(pick, score=pick.score + 1.5 * plan.reheats_well(pick.recipe)) for pick in candidates]
        stored.unplan(db, [day for day in old if day not in week])
        batch: date | None = None
        for day in [day for day in days(context) if day not in week and day not in out]:
            if batch and day - batch <= LEFTOVERS_KEEP:
                week[day] = week[batch]
                stored.plan(db, Planned(day, week[day].id, leftovers_of=batch))
                batch = None
            elif recipe := plan.choose(candidates, day, week, people, avoid=replaced):
                week[day] = recipe
                stored.plan(db, Planned(day, recipe.id))
                batch = day if leftovers and plan.reheats_well(recipe) else None
        stored.clear_ticked(db)

"""Saving goals: what has been put aside, when the goal will be met, and what a cancellation would do for it."""

import math
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise, takewhile
from typing import Annotated, Any

from pydantic import BaseModel, Field

from core import wording
from core.cards import Action, Answer, Card
from features.money.logic.categories import SAVINGS, Basis
from features.money.logic.units import DAYS_A_MONTH, show, show_short, to_decimal, to_minor
from features.money.services.balances import account_list
from features.money.services.ledger import has_money, ledger
from features.money.services.review import current_verdicts
from features.shared import goals
from features.shared.context import Context
from features.shared.goals import Goal, GoalKind, GoalProgress
from features.shared.undo import undoable

RATE_DAYS, FEWEST_DAYS = 182, 28
LONGEST_MONTHS = 600
CANCELLATIONS = 3
SEE = Action("See your goals", href="#money/ahead")


class SavingTarget(BaseModel):
    """In the profile's currency."""

    amount: Annotated[Decimal, Field(gt=0, lt=10**12, decimal_places=3)]
    saved: Annotated[Decimal, Field(ge=0, lt=10**12, decimal_places=3)] = Decimal(0)
    """As the user stated it. The savings that statements show afterwards are added."""
    saved_on: date | None = None
    """The day that `saved` was stated, if that was after the goal was set."""


def put_aside(context: Context, currency: str, first: date, last: date) -> int:
    """What went to savings, less what came back. A move between two imported accounts counts once."""
    if not has_money(context.workspace):
        return 0
    from features.money.logic import totals

    rows = totals.in_currency(totals.between(ledger(context.workspace).table, first, last), currency)
    in_savings = rows["account"].isin([one.id for one in account_list(context) if one.savings])
    paired, saved = rows["basis"] == Basis.PAIR.value, rows["category"] == SAVINGS
    # The savings account's half is taken where there is one, since the other's wording may not say what it is.
    arrived = rows[in_savings & paired]
    sent = rows[~in_savings & saved & ~(paired & rows["amount"].isin(-arrived["amount"]))]
    return totals.total(arrived) - totals.total(sent)


def _monthly_rate(context: Context, currency: str) -> float | None:
    """Over the last half year of statements."""
    if not has_money(context.workspace) or not (reach := (book := ledger(context.workspace)).coverage.whole):
        return None
    first = reach.end - timedelta(days=RATE_DAYS - 1)
    if (days := book.coverage.within(first, reach.end).days) < FEWEST_DAYS:
        return None
    return max(0, put_aside(context, currency, first, reach.end)) / max(1, round(days / DAYS_A_MONTH))


def _counts_from(goal: Goal[SavingTarget]) -> date:
    """A stated sum is at the end of its day, as a balance is, so it already holds that day's transfers."""
    stated_on = goal.target.saved_on or (goal.started if goal.target.saved else None)
    return stated_on + timedelta(days=1) if stated_on else goal.started


def _saved_for(context: Context, goal: Goal[SavingTarget], currency: str) -> tuple[int, int]:
    """What it has, and what the goals before it still need."""
    listed = goals.all_goals(context, SAVING.name)
    targets = {one.id: to_minor(one.target.amount, currency) for one in listed}
    held = {one.id: to_minor(one.target.saved, currency) for one in listed}
    starts = sorted({_counts_from(one) for one in listed} | {context.today + timedelta(days=1)})
    for first, following in pairwise(starts):
        amount = put_aside(context, currency, first, min(context.today, following - timedelta(days=1)))
        _share_out(amount, [one.id for one in listed if _counts_from(one) <= first], targets, held)
    earlier = takewhile(lambda one: one.id != goal.id, listed)
    return held.get(goal.id, 0), sum(max(0, targets[one.id] - held[one.id]) for one in earlier)


def _share_out(amount: int, soonest_first: list[int], targets: dict[int, int], held: dict[int, int]) -> None:
    """Savings fill the soonest goal first, and what is taken back empties the last one first."""
    for goal in soonest_first if amount > 0 else reversed(soonest_first):
        share = min(amount, max(0, targets[goal] - held[goal])) if amount > 0 else max(amount, -held[goal])
        held[goal] += share
        amount -= share


def _reached_on(today: date, needed: int, rate: float | None) -> date | None:
    if not rate or needed / rate > LONGEST_MONTHS:
        return None
    return today + timedelta(days=math.ceil(needed / rate * DAYS_A_MONTH))


def _cancellations(context: Context, needed: int, rate: float, currency: str) -> list[dict[str, Any]]:
    """The subscriptions that the review doubts come first, and then the dearest."""
    if not has_money(context.workspace):
        return []
    running = [v for v in current_verdicts(context) if v.series.kind == "subscription" and v.series.running]
    own = [verdict for verdict in running if verdict.series.currency == currency and verdict.series.own_amount]
    now, found = _reached_on(context.today, needed, rate), []
    for verdict in sorted(own, key=lambda v: (v.call != "cancel", -v.series.own_yearly))[:CANCELLATIONS]:
        monthly = verdict.series.own_yearly / 12
        then = _reached_on(context.today, needed, rate + monthly)
        sooner = (now - then).days if now and then else None
        name, amount = verdict.series.name, to_decimal(monthly, currency)
        found.append({"merchant": name, "monthly": amount, "reached_on": then, "days_sooner": sooner})
    return found


def _progress(context: Context, goal: Goal[SavingTarget]) -> GoalProgress:
    today, currency = context.today, context.profile.currency
    target, (saved, waiting) = to_minor(goal.target.amount, currency), _saved_for(context, goal, currency)
    so_far = f"{show(saved, currency)} of {show(target, currency)} saved"
    data: dict[str, object] = {"saved": to_decimal(saved, currency), "currency": currency, "cancellations": []}
    if saved >= target:
        return GoalProgress(f"{so_far}. You have reached it.", 1, True, data)
    left, rate = target - saved, _monthly_rate(context, currency)
    reached, parts = _reached_on(today, left + waiting, rate), [f"{so_far}."]
    if goal.date and goal.date > today:
        monthly = left / max(1, (goal.date - today).days / DAYS_A_MONTH)
        parts.append(f"It takes {show_short(monthly, currency)} a month until {wording.day(goal.date)}.")
        data["needed_monthly"] = to_decimal(monthly, currency)
    if rate and reached:
        after = ", after your earlier goals" if waiting else ""
        parts.append(f"At your usual {show_short(rate, currency)} a month, you get there in {reached:%B %Y}{after}.")
    elif rate is not None:
        parts.append("Your statements show little or nothing going to savings.")
    data |= {"reached_on": reached, "cancellations": _cancellations(context, left + waiting, rate or 0, currency)}
    on_track = None if rate is None or not goal.date else bool(reached and reached <= goal.date)
    return GoalProgress(" ".join(parts), saved / target, on_track, data)


SAVING = GoalKind("saving", SavingTarget, _progress, words=("save", "saved", "saving", "savings", "fund", "away"))


@undoable
def set_saving_goal(
    context: Context, amount: Decimal, by: date | None = None, name: str = "", saved: Decimal | None = None
) -> Answer:
    """A goal of the same name is changed, and keeps its date unless one is given."""
    fields: dict[str, object] = {"amount": amount, "name": name, "date": by, "saved": saved}
    fields["saved_on"] = None if saved is None else context.today
    given = {key: value for key, value in fields.items() if value is not None}
    same = next((one for one in goals.all_goals(context, SAVING.name) if one.name.casefold() == name.casefold()), None)
    goal = goals.change_goal(context, same.id, given) if same else goals.add_goal(context, SAVING.name, given)
    headline = (
        f"{'Changed' if same else 'Set'} the goal{f' “{name}”' if name else ''}: {_progress(context, goal).headline}"
    )
    return Answer(Card("changed", headline, actions=[SEE], sources=[f"goal:{goal.id}"]), "money")

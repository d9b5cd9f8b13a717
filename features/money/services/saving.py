"""Saving goals: what has been put aside, when the goal will be met, and what a cancellation would do for it."""

import math
from datetime import date, timedelta
from decimal import Decimal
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
    """What counts towards it beside the savings that statements show from the day it was set."""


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


def _saved_for(context: Context, goal: Goal[SavingTarget], currency: str) -> tuple[int, int]:
    """What it has, and what the goals before it still need. The soonest goal is filled first."""
    used = waiting = 0
    for one in goals.all_goals(context, SAVING.name):
        target, given = (to_minor(amount, currency) for amount in (one.target.amount, one.target.saved))
        since = put_aside(context, currency, one.started, context.today)
        share = min(max(0, target - given), since - used if since > used or not used else 0)
        if one.id == goal.id:
            return max(0, given + share), waiting
        used, waiting = used + max(0, share), waiting + max(0, target - given - share)
    return 0, 0


def _reached_on(today: date, needed: int, rate: float | None) -> date | None:
    if not rate or needed / rate > LONGEST_MONTHS:
        return None
    return today + timedelta(days=math.ceil(needed / rate * DAYS_A_MONTH))


def _cancellations(context: Context, needed: int, rate: float, currency: str) -> list[dict[str, Any]]:
    """The subscriptions that the review doubts come first, and then the dearest."""
    if not has_money(context.workspace):
        return []
    running = [v for v in current_verdicts(context) if v.series.kind == "subscription" and v.series.running]
    own = [verdict for verdict in running if verdict.series.currency == currency]
    now, found = _reached_on(context.today, needed, rate), []
    for verdict in sorted(own, key=lambda v: (v.call != "cancel", -v.series.yearly))[:CANCELLATIONS]:
        monthly = verdict.series.yearly / 12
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
    fields = {"amount": amount, "name": name, "date": by, "saved": saved}
    given = {key: value for key, value in fields.items() if value is not None}
    same = next((one for one in goals.all_goals(context, SAVING.name) if one.name.casefold() == name.casefold()), None)
    goal = goals.change_goal(context, same.id, given) if same else goals.add_goal(context, SAVING.name, given)
    headline = (
        f"{'Changed' if same else 'Set'} the goal{f' “{name}”' if name else ''}: {_progress(context, goal).headline}"
    )
    return Answer(Card("changed", headline, actions=[SEE], sources=[f"goal:{goal.id}"]), "money")

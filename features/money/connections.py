"""What the review leaves unsaid: when to cancel by, and what the saving means elsewhere."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal

from core import wording
from core.cards import Answer, Item
from features.health import public as health
from features.money.logic.categories import GYM
from features.money.services import outlook
from features.shared.advice import Advice, Bearing, Connection, quoted
from features.shared.context import Context
from features.shared.goals import all_goals, progress_of

SOON_DAYS = 14
USUAL_WEEKS = 12
FRESH = timedelta(days=3)
YEAR = timedelta(days=364)


def of_review(context: Context, answer: Answer) -> Iterator[Connection]:
    to_cancel = [item for item in answer.card.items if item.data.get("verdict") == "cancel"]
    yield from _next_charge(context, answer)
    if to_cancel:
        yield from _saving_goal(context, answer, to_cancel)
        yield from _in_groceries(context, answer, to_cancel)
    else:
        yield from _goal_so_far(context)
    if not any(item.data.get("category") == GYM and item.data["own_share"] < 1 for item in answer.card.items):
        yield from _cost_of_a_visit(context)
    yield from _budget_left(context)


def _cancelling(to_cancel: list[Item]) -> tuple[str, str]:
    """The start of a sentence about all of them, and its subject."""
    if len(to_cancel) == 1:
        return f"Cancelling {to_cancel[0].title}", to_cancel[0].title
    if len(to_cancel) == 2:
        return f"Cancelling {to_cancel[0].title} and {to_cancel[1].title}", ""
    return f"Cancelling all {len(to_cancel)}", ""


def _saving_goal(context: Context, answer: Answer, to_cancel: list[Item]) -> Iterator[Connection]:
    """The charges that would not fall due by the goal's date, or within a year if that comes first."""
    own_shares = {item.title: item.data["own_share"] for item in to_cancel}
    if any(item.title in own_shares and item not in to_cancel for item in answer.card.items):
        return  # The bills of two contracts with one supplier cannot be told apart.
    bills = [
        bill
        for bill in outlook.bills_due(context, YEAR.days)
        if bill.title in own_shares and bill.data["currency"] == context.profile.currency
    ]
    for goal in all_goals(context, "saving"):
        needed = float(goal.target.amount) * (1 - (progress_of(context, goal).share or 0))
        last = min(goal.date or date.max, context.today + YEAR)
        saved = -sum(float(bill.data["amount"]) * own_shares[bill.title] for bill in bills if bill.data["date"] <= last)
        if needed > 0 and (percent := int(round(100 * saved / needed, 6))) >= 1:
            start, subject = _cancelling(to_cancel)
            share, name = "all" if percent >= 100 else f"{percent}%", quoted(goal.name, "your goal")
            when = f"by {wording.day(last)}" if last == goal.date else "in a year"
            text = f"{start} would cover {share} of what you still need for {name} {when}."
            yield Connection(Bearing.GOAL, text, subject, f"goal:{goal.id}")
            return


def _goal_so_far(context: Context) -> Iterator[Connection]:
    for goal in all_goals(context, "saving"):
        if (share := progress_of(context, goal).share or 0) < 1:
            left = wording.round_money(goal.target.amount * Decimal(1 - share), context.profile.currency)
            text = f"You still need about {left} for {quoted(goal.name, 'your saving goal')}."
            yield Connection(Bearing.GOAL, text, source=f"goal:{goal.id}")
            return


def _next_charge(context: Context, answer: Answer) -> Iterator[Connection]:
    """Only recent statements can show that a payment still runs."""
    covers = answer.card.covers
    if not covers or context.today - covers.end > outlook.STALE:
        return
    titles = [item.title for item in answer.card.items]
    # A bill is known by its name alone, so two contracts with one supplier cannot be told apart.
    verdicts = {item.title: item.data.get("verdict") for item in answer.card.items if titles.count(item.title) == 1}
    for bill in outlook.bills_due(context, SOON_DAYS):
        if verdicts.get(bill.title) == "cancel":
            when = wording.near_day(bill.data["date"], context.today)
            yield Connection(Bearing.CLASH, f"{bill.title} charges again {when}, so cancel it first.", bill.title)
            return


def _usual_weeks(context: Context) -> tuple[date, date] | None:
    """The last weeks that the statements cover, if they cover that many."""
    covers = outlook.covers(context)
    if covers and (first := covers.end - timedelta(weeks=USUAL_WEEKS, days=-1)) >= covers.start:
        return first, covers.end
    return None


def _spent(context: Context, category: str, first: date, last: date) -> tuple[Decimal, str]:
    days, currency = outlook.daily_spending(context, category)
    return Decimal(sum(amount for day, amount in days.items() if first <= day <= last)), currency


def _in_groceries(context: Context, answer: Answer, to_cancel: list[Item]) -> Iterator[Connection]:
    if not (span := _usual_weeks(context)):
        return
    spent, currency = _spent(context, "Groceries", *span)
    saving = answer.card.data["yearly_saving"].get(currency, 0)
    if spent and 1 <= (weeks := round(saving * USUAL_WEEKS / spent)) <= 52:
        start, subject = _cancelling(to_cancel)
        text = f"{start} would pay for about {wording.count(weeks, 'week')} of your groceries a year."
        yield Connection(Bearing.FIT, text, subject)


def _cost_of_a_visit(context: Context) -> Iterator[Connection]:
    if not (span := _usual_weeks(context)):
        return
    first, last = span
    spent, currency = _spent(context, GYM, first, last)
    visits = health.gym_days(context) if spent else set()
    # A log that starts later would make each visit look dearer than it was.
    if (count := sum(first <= day <= last for day in visits)) and min(visits) <= first:
        each = wording.round_money(spent / count, currency)
        yield Connection(Bearing.FIT, f"Your gym works out at about {each} a visit.")


def _budget_left(context: Context) -> Iterator[Connection]:
    budget, covers, today = context.profile.monthly_budget, outlook.covers(context), context.today
    first = today.replace(day=1)
    if not budget or not covers or covers.start > first or covers.end < max(first, today - FRESH):
        return
    spent, currency = _spent(context, "", first, today)
    if currency != context.profile.currency:
        return
    gap = wording.round_money(abs(budget - spent), currency)
    if spent > budget:
        yield Connection(Bearing.CLASH, f"You are about {gap} over this month's budget.")
    else:
        yield Connection(Bearing.FIT, f"About {gap} of this month's budget is left.")


ADVICE = Advice({"money_review": of_review}, "subscriptions, bills and saving money")

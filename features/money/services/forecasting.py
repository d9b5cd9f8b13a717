"""The weeks ahead for the everyday accounts, and whether a purchase fits in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from core import wording
from core.cards import Action, Answer, Card, Chart, Fact, Item
from features.money.logic import forecast
from features.money.logic.forecast import Flow, Projection, Standing
from features.money.logic.units import DAYS_A_MONTH, show, show_short, to_decimal, to_minor
from features.money.services.balances import Holding, account_list, age_note, past_balances
from features.money.services.ledger import has_money, ledger
from features.money.services.missing import IMPORT, NO_BALANCE, TYPE_BALANCE
from features.money.sql import transactions
from features.money.subjects import MoneySubject
from features.shared.context import Context

DAYS, FURTHEST_DAYS = 60, 366
AFTER_DAYS = 35
"""A purchase is affordable if the balance holds for this long after it, which takes in a whole round of bills."""
MONTHLY_DAYS = 182
STALEST_DAYS, FEWEST_DAYS = 120, 21
SEE = Action("See what is ahead", href="#money/ahead")


@dataclass(frozen=True)
class CashOutlook:
    projection: Projection
    currency: str
    accounts: Sequence[Holding]
    left_out: Sequence[Holding]
    known_on: date
    """The day of the oldest balance in it."""

    @property
    def sources(self) -> list[str]:
        """The accounts that a card may name."""
        return [f"account:{one.id}" for one in self.left_out]

    def show(self, amount: float) -> str:
        return f"{'-' if amount < 0 else ''}{show_short(abs(amount), self.currency)}"


def outlook(context: Context) -> CashOutlook | str:
    """Or why there is none."""
    return context.workspace.cached("money.outlook", [MoneySubject.MONEY], partial(_outlook, context), context.today)


def _outlook(context: Context) -> CashOutlook | str:
    """Savings are left out, since they would hide a low point in the account that pays the bills."""
    held, today = account_list(context), context.today
    known = [(one, one.balance, one.balance_on) for one in held if one.balance is not None and one.balance_on]
    if not (everyday := [each for each in known if not each[0].savings]):
        return "No balance is known for an everyday account. Type one in." if known else NO_BALANCE
    if not (recent := [each for each in everyday if (today - each[2]).days <= STALEST_DAYS]):
        last = wording.day(max(day for _, _, day in everyday))
        return f"The last known balance is from {last}, too long ago to look ahead. Import a newer statement."
    currency = Counter(one.currency for one, _, _ in recent if one.last_date).most_common(1) or [("", 0)]
    chosen = [each for each in recent if each[0].currency == currency[0][0]]
    standings = {
        one.id: Standing(
            to_minor(balance, one.currency),
            min(day, today).toordinal(),
            (one.first_date or day).toordinal(),
            min(one.last_date or day, today).toordinal(),
        )
        for one, balance, day in chosen
    }
    if not has_money(context.workspace) or all(s.last_day - s.first_day < FEWEST_DAYS for s in standings.values()):
        return "It takes at least three weeks of an account's transactions to look ahead. Import a longer statement."
    code, now = currency[0][0], today.toordinal()
    with context.workspace.read() as db:
        first = min(standing.last_day for standing in standings.values()) - forecast.HISTORY_DAYS
        flows = list(map(Flow._make, transactions.flows(db, code, first, now)))
    payments = [series for series in ledger(context.workspace).payments if series.currency == code]
    projection = forecast.project(standings, flows, payments, now, now + FURTHEST_DAYS + MONTHLY_DAYS)
    left_out = [one for one in held if one.id not in standings and not one.savings and one.last_date]
    return CashOutlook(projection, code, [one for one, _, _ in chosen], left_out, min(day for _, _, day in chosen))


def _low_point(found: CashOutlook) -> tuple[int, int | None]:
    """The lowest day before the next pay, and that payday. With no regular pay, the lowest day of all."""
    today = found.projection.first_day
    pay = found.projection.next_pay(today)
    payday = pay.day if pay and pay.day <= today + DAYS else None
    return found.projection.lowest(today, payday - 1 if payday else today + DAYS), payday


def _on(day: int) -> str:
    return wording.day(date.fromordinal(day))


def _caveats(found: CashOutlook, today: date) -> str:
    names = wording.listing([one.name for one in found.left_out])
    return age_note(found.known_on, today) + (f" It leaves out {names}." if names else "")


def _headline(found: CashOutlook, today: date) -> str:
    (day, payday), projection = _low_point(found), found.projection
    period = f"before payday on {_on(payday)}" if payday else f"in the next {DAYS} days"
    headline = f"Your lowest point {period} is about {found.show(projection.on(day)[1])}, on {_on(day)}."
    worst = projection.lowest(projection.first_day, projection.first_day + DAYS)
    if projection.on(worst)[1] < 0 <= projection.on(day)[1]:
        headline += f" It then falls to about {found.show(projection.on(worst)[1])} on {_on(worst)}."
    return headline + _caveats(found, today)


def overview(context: Context, days: int = DAYS) -> dict[str, Any]:
    """From today to `days` days on."""
    if isinstance(found := outlook(context), str):
        return {"days": [], "headline": found}
    projection, money = found.projection, partial(to_decimal, currency=found.currency)
    today, (lowest, payday) = projection.first_day, _low_point(found)

    def point(day: int) -> dict[str, Any]:
        low, balance, high = map(money, projection.on(day))
        return {"date": date.fromordinal(day), "balance": balance, "low": low, "high": high}

    return {
        "days": list(map(point, range(today, today + days + 1))),
        "past": [{"date": day, "balance": balance} for day, balance in past_balances(context, found.accounts)],
        "headline": _headline(found, context.today),
        "currency": found.currency,
        "lowest": point(lowest),
        "payday": payday and date.fromordinal(payday),
        "accounts": [one.name for one in found.accounts],
        "known_on": found.known_on,
        "usual_daily": money(projection.usual_daily),
        "expected": [
            {
                "date": date.fromordinal(day),
                "merchant": series.name,
                "amount": money(amount),
                "kind": series.kind,
                "category": series.category,
            }
            for day, amount, series in projection.expected
            if today <= day <= today + days
        ],
    }


def _chart(found: CashOutlook, last: int) -> Chart:
    days = range(found.projection.first_day, last + 1, max(7, (last - found.projection.first_day) // 9))
    balances = [found.projection.on(day)[1] for day in days]
    values = [float(to_decimal(balance, found.currency)) for balance in balances]
    return Chart("Expected balance", list(map(_on, days)), values, list(map(found.show, balances)))


def _no_answer(reason: str) -> Answer:
    return Answer(Card("unknown", reason, actions=[TYPE_BALANCE, IMPORT]), "money")


def _out_of_reach(context: Context, day: date) -> str:
    if day < context.today:
        return f"{wording.day(day)} has passed. Name a day that is still to come."
    return "LifeOS looks ahead a year at most." if (day - context.today).days > FURTHEST_DAYS else ""


def forecast_answer(context: Context, on: date | None = None) -> Answer:
    """The lowest point before payday, or the balance on a day."""
    if isinstance(found := outlook(context), str):
        return _no_answer(found)
    if on and (reason := _out_of_reach(context, on)):
        return Answer(Card("unknown", reason), "money")
    last = (on or context.today + timedelta(days=DAYS)).toordinal()
    low, balance, high = map(found.show, found.projection.on(last))
    then = f"On {_on(last)} you should have about {balance}, and most likely between {low} and {high}."
    headline, items = (
        _headline(found, context.today),
        [Item(f"On {_on(last)}", f"Most likely {low} to {high}", balance)],
    )
    if on:
        day = found.projection.lowest(found.projection.first_day, last)
        dip = f" Until then it is lowest on {_on(day)}, at about {found.show(found.projection.on(day)[1])}."
        headline, items = then + (dip if day != last else "") + _caveats(found, context.today), []
    chart = _chart(found, max(last, context.today.toordinal() + DAYS))
    return Answer(
        Card("money_forecast", headline, items, chart=chart, actions=[SEE], sources=found.sources),
        "money",
        [Fact(headline.split(". ")[0])],
    )


def next_payday(context: Context) -> date | None:
    found = outlook(context)
    payday = None if isinstance(found, str) else _low_point(found)[1]
    return date.fromordinal(payday) if payday else None


def spare(context: Context) -> Answer:
    """What could go today with the balance still safe, by the test of `afford`."""
    if isinstance(found := outlook(context), str):
        return _no_answer(found)
    projection = found.projection
    room = float((projection.balances - projection.spread)[: AFTER_DAYS + 1].min())
    opening = "After your bills and usual spending there is nothing safe to spare."
    if room > 0:
        opening = (
            f"On top of your bills and usual spending, you could spend about {found.show(room)} and stay above zero."
        )
    headline = f"{opening} {_headline(found, context.today)}"
    return Answer(Card("money_forecast", headline, actions=[SEE], sources=found.sources), "money")


def afford(context: Context, amount: Decimal, by: date | None = None, monthly: bool = False) -> Answer:
    """Whether paying `amount` on the day `by`, or today, leaves the balance above zero for five weeks after.

    One that is paid `monthly` must do so for half a year.
    """
    if isinstance(found := outlook(context), str):
        return _no_answer(found)
    if reason := _out_of_reach(context, by := by or context.today):
        return Answer(Card("unknown", reason), "money")
    projection, price, start = found.projection, to_minor(abs(amount), found.currency), by.toordinal()
    place = start - projection.first_day
    window = slice(place, place + (MONTHLY_DAYS if monthly else AFTER_DAYS) + 1)
    turns = np.arange(len(projection.balances[window])) // DAYS_A_MONTH + 1 if monthly else 1
    balances = projection.balances[window] - price * turns
    left, day = round(balances.min()), start + int(balances.argmin())
    when = f"a month from {_on(start)}" if monthly else "today" if by == context.today else f"on {_on(start)}"
    after = f"After paying {show(price, found.currency)} {when}, your lowest point would be about {found.show(left)}"
    if (balances - projection.spread[window]).min() >= 0:
        verdict, headline = "yes", f"Yes. {after}, on {_on(day)}."
    elif left >= 0:
        verdict, headline = "tight", f"Only just. {after}, on {_on(day)}, and a dear month could take you below zero."
    else:
        verdict, headline = "no", f"No. {after}, on {_on(day)}.{'' if monthly else _when_it_fits(found, price, start)}"
    data = {"verdict": verdict, "lowest": to_decimal(left, found.currency), "lowest_on": date.fromordinal(day)}
    card = Card(
        "money_afford", headline + _caveats(found, context.today), actions=[SEE], data=data, sources=found.sources
    )
    return Answer(card, "money")


def _when_it_fits(found: CashOutlook, price: int, start: int) -> str:
    projection = found.projection
    lows = projection.balances - projection.spread
    for place in range(start - projection.first_day + 1, FURTHEST_DAYS + 1):
        if lows[place : place + AFTER_DAYS + 1].min() >= price:
            return f" It should fit from {_on(projection.first_day + place)}."
    return ""

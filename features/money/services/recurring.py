"""Recurring payments and pay as the page shows them, and what the user can say about each."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from core.errors import NotFound, Problem
from features.money.logic.merchants import identify
from features.money.logic.recurring.gather import mark_for
from features.money.logic.recurring.schedule import CADENCES, Charge
from features.money.logic.recurring.series import Mark, Series
from features.money.logic.units import to_decimal, to_minor
from features.money.logic.verdicts import Verdict
from features.money.services.editing import merchant_named
from features.money.services.fields import Currency, Name, PaymentDay, SignedMoney, Strict
from features.money.services.ledger import has_money, ledger, writing
from features.money.services.review import current_verdicts
from features.money.sql import marks
from features.shared.context import Context


def _cadence(name: str) -> str:
    if name not in CADENCES:
        raise ValueError(f"use one of {', '.join(CADENCES)}")
    return name


CadenceName = Annotated[str, AfterValidator(_cadence)]
ChargeAmount = Annotated[SignedMoney, Field(description="Of one charge, with either sign")]


class Addition(Strict):
    merchant: Name
    amount: ChargeAmount
    next_date: PaymentDay
    cadence: CadenceName = "monthly"
    currency: Currency | None = None


class Change(Strict):
    """The amount, date and cadence can be set only on a payment that the user added."""

    merchant: Name | None = None
    confirmed: bool | None = None
    dismissed: bool | None = None
    cancelled: bool | None = None
    cancelled_on: PaymentDay | None = None
    settled: bool | None = None
    """Whether the charges that have come since the cancellation are dealt with."""
    amount: ChargeAmount | None = None
    next_date: PaymentDay | None = None
    cadence: CadenceName | None = None


def overview(context: Context, charges: bool = True) -> dict[str, Any]:
    """Payments out, pay, and what was dismissed. `monthly_income` is the pay, in the profile's currency."""
    if not has_money(context.workspace):
        return {"recurring": [], "income": [], "dismissed": [], "monthly_income": None}
    verdicts = {verdict.series.id: verdict for verdict in current_verdicts(context)}
    today, currency = context.today, context.profile.currency
    groups: dict[str, Any] = {"recurring": [], "income": [], "dismissed": []}
    payments = sorted(ledger(context.workspace).payments, key=lambda series: (not series.running, -series.yearly))
    for series in payments:
        group = "dismissed" if series.mark and series.mark.dismissed else "income" if series.incoming else "recurring"
        groups[group].append(_shown(series, today, charges) | _judged(verdicts.get(series.id)))
    pay = sum(s.yearly for s in payments if s.incoming and s.running and s.currency == currency)
    return groups | {"monthly_income": to_decimal(pay / 12, currency) if pay else None}


def _shown(series: Series, today: date, charges: bool) -> dict[str, Any]:
    def signed(amount: int) -> Decimal:
        return to_decimal(amount if series.incoming else -amount, series.currency)

    def dated(charge: Charge) -> dict[str, Any]:
        return {"date": date.fromordinal(charge.day), "amount": signed(charge.amount)}

    mark, due = series.mark, next(series.due_dates(today)) if series.running else None
    history = (
        {"charges": list(map(dated, series.charges)), "prices": list(map(dated, series.prices))} if charges else {}
    )
    return {
        "id": series.id,
        "merchant": series.name,
        "kind": series.kind,
        "category": series.category,
        "cadence": series.cadence.name,
        "active": series.active,
        "amount": signed(series.amount_on(due) if due else series.amount),
        "variable": series.variable,
        "currency": series.currency,
        "yearly": signed(series.yearly),
        "last_date": date.fromordinal(series.charges[-1].day) if series.charges else None,
        "next_date": due,
        "added": not series.charges,
        "confirmed": bool(mark and mark.confirmed),
        "dismissed": bool(mark and mark.dismissed),
        "cancelled_on": mark and mark.cancelled_on,
        **history,
    }


def _find(context: Context, series_id: str) -> Series:
    """A page may still hold the id that a series had before it was marked."""
    for series in ledger(context.workspace).payments:
        if series_id == series.id or (series.charges and series_id == f"t{series.charges[0].id}"):
            return series
    raise NotFound("There is no such recurring payment.")


def one(context: Context, series_id: str) -> dict[str, Any]:
    series = _find(context, series_id)
    verdict = next((verdict for verdict in current_verdicts(context) if verdict.series.id == series.id), None)
    evidence = [item.text for item in verdict.evidence] if verdict else []
    return _shown(series, context.today, charges=True) | _judged(verdict) | {"evidence": evidence}


def _judged(verdict: Verdict | None) -> dict[str, Any]:
    saving = verdict and to_decimal(verdict.saving, verdict.series.currency)
    return {"verdict": verdict and verdict.call, "yearly_saving": saving}


def _size(amount: Decimal, currency: str) -> int:
    if size := abs(to_minor(amount, currency)):
        return size
    raise Problem("Give an amount other than zero.")


def add(context: Context, new: Addition) -> dict[str, Any]:
    currency = new.currency or context.profile.currency
    (guess,) = identify([(new.merchant, "")], context.profile.home_country)
    with writing(context) as db:
        merchant = merchant_named(db, guess.name, guess.key, guess.category)
        mark = Mark(
            merchant, new.next_date, _size(new.amount, currency), currency, new.cadence, True, True, name=new.merchant
        )
        made = marks.save(db, mark)
    return one(context, f"m{made}")


def change(context: Context, series_id: str, wanted: Change) -> dict[str, Any]:
    with context.workspace.exclusive():
        series = _find(context, series_id)
        if series.charges and (wanted.amount is not None or wanted.next_date or wanted.cadence):
            raise Problem("The amount and dates of this payment come from your statements.")
        mark = mark_for(series)
        fields = {
            "name": wanted.merchant,
            "confirmed": wanted.confirmed,
            "dismissed": wanted.dismissed,
            "day": wanted.next_date,
            "cadence": wanted.cadence,
            "amount": None if wanted.amount is None else _size(wanted.amount, mark.currency),
        }
        given: dict[str, Any] = {name: value for name, value in fields.items() if value is not None}
        if wanted.cancelled is not None or wanted.cancelled_on:
            given["cancelled_on"] = wanted.cancelled_on or (context.today if wanted.cancelled else None)
            given |= {} if given["cancelled_on"] else {"settled_on": None}
        if wanted.settled is not None:
            given["settled_on"] = context.today if wanted.settled else None
        with writing(context) as db:
            saved = marks.save(db, replace(mark, **given))
    return one(context, f"m{saved}")


def remove(context: Context, series_id: str) -> None:
    """One that the user added is deleted. One that was detected is dismissed, or it would be found again."""
    series = _find(context, series_id)
    if series.mark and not series.charges:
        with writing(context) as db:
            marks.delete(db, series.mark)
    else:
        change(context, series_id, Change(dismissed=True))

"""Recurring payments."""

from fastapi import APIRouter, Response

from features.money.services import recurring
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api/recurring")


@router.get("")
def list_recurring(context: CurrentContext, charges: bool = True) -> Response:
    """`recurring`, `income`, `dismissed` and `monthly_income`. `charges=false` leaves out the histories."""
    return json_reply(recurring.overview(context, charges))


@router.post("")
def add_recurring(context: CurrentContext, new: recurring.Addition) -> Response:
    """Adds a payment that the statements do not show."""
    return json_reply(recurring.add(context, new))


@router.get("/{series}")
def read_recurring(context: CurrentContext, series: str) -> Response:
    """One payment, with its evidence."""
    return json_reply(recurring.one(context, series))


@router.patch("/{series}")
def change_recurring(context: CurrentContext, series: str, change: recurring.Change) -> Response:
    """Renames, confirms, dismisses or cancels it. `settled` clears the flag on a charge after cancelling."""
    return json_reply(recurring.change(context, series, change))


@router.delete("/{series}")
def remove_recurring(context: CurrentContext, series: str) -> Response:
    """Deletes a payment that was added, or dismisses one that was found."""
    recurring.remove(context, series)
    return json_reply({"removed": series})

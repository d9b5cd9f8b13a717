"""Trips. A trip is named in a path by any of its days."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from features.shared.web import CurrentContext, json_reply
from features.timeline.services.trips import editing, showing
from features.timeline.services.trips.listing import all_trips, trip_on

router = APIRouter(prefix="/api/trips")


@router.get("")
def list_trips(context: CurrentContext) -> Response:
    """`trips` and `dismissed`, newest first: `start`, `end`, `name`, `cost` (negative), `currency`, `costs` in each
    currency, `categories`, `places`.
    """
    kept, dismissed = ([showing.summary(context, one) for one in all_trips(context, gone)] for gone in (False, True))
    return json_reply({"trips": kept[::-1], "dismissed": dismissed[::-1]})


@router.post("")
def add_trip(context: CurrentContext, new: editing.NewTrip) -> Response:
    """Adds a trip, and returns it."""
    return json_reply(showing.detail(context, editing.add(context, new)))


@router.get("/{day}")
def read_trip(context: CurrentContext, day: date) -> Response:
    """The trip that holds this day, with its `payments`."""
    return json_reply(showing.detail(context, trip_on(context, day)))


@router.patch("/{day}")
def change_trip(context: CurrentContext, day: date, change: editing.TripChange) -> Response:
    """Changes its name or dates."""
    return json_reply(showing.detail(context, editing.change(context, day, change)))


@router.delete("/{day}")
def dismiss_trip(context: CurrentContext, day: date) -> Response:
    """Dismisses it."""
    editing.dismiss(context, day)
    return json_reply({"dismissed": day})


@router.post("/{day}/restore")
def restore_trip(context: CurrentContext, day: date) -> Response:
    """Brings a dismissed one back."""
    return json_reply(showing.detail(context, editing.restore(context, day)))


@router.post("/{day}/merge")
def merge_trips(context: CurrentContext, day: date, other: Annotated[date, Body(embed=True)]) -> Response:
    """Joins it to the trip on the day `other`."""
    return json_reply(showing.detail(context, editing.merge(context, day, other)))


@router.get("/{day}/others")
def list_other_payments(context: CurrentContext, day: date, q: Annotated[str, Query(max_length=200)] = "") -> Response:
    """The `payments` that could be added to it. `q` searches them."""
    return json_reply({"payments": showing.other_payments(context, trip_on(context, day), q.strip())})


@router.put("/{day}/payments/{transaction}")
def move_payment(
    context: CurrentContext, day: date, transaction: int, included: Annotated[bool, Body(embed=True)]
) -> Response:
    """Moves a transaction in or out."""
    return json_reply(showing.detail(context, editing.move_payment(context, day, transaction, included)))

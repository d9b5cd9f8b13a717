"""Recurring payments."""

from fastapi import APIRouter, Response

from api.common import CurrentLife, json_reply
from panels.money import recurring

router = APIRouter(prefix="/api/recurring")


@router.get("")
def list_recurring(life: CurrentLife, charges: bool = True) -> Response:
    return json_reply(recurring.overview(life, charges))


@router.post("")
def add_recurring(life: CurrentLife, new: recurring.Addition) -> Response:
    return json_reply(recurring.add(life, new))


@router.get("/{series}")
def read_recurring(life: CurrentLife, series: str) -> Response:
    return json_reply(recurring.one(life, series))


@router.patch("/{series}")
def change_recurring(life: CurrentLife, series: str, change: recurring.Change) -> Response:
    return json_reply(recurring.change(life, series, change))


@router.delete("/{series}")
def remove_recurring(life: CurrentLife, series: str) -> Response:
    recurring.remove(life, series)
    return json_reply({"removed": series})

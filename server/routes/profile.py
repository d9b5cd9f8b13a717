"""The profile, and erasing the workspace."""

from typing import Annotated, Any
from zoneinfo import available_timezones

from fastapi import APIRouter, Body, Response

import memory
from core.countries import country_codes, country_of_language, country_of_zone, customs_of
from core.errors import Problem
from core.profile import Profile
from features.shared.web import CurrentContext, json_reply
from server import workspaces

router = APIRouter(prefix="/api")


@router.get("/profile")
def read_profile(context: CurrentContext) -> Response:
    """The `profile`, and `now`."""
    return json_reply({"profile": context.profile, "now": context.now})


@router.get("/profile/guess")
def guess_profile(context: CurrentContext, timezone: str = "", language: str = "") -> Response:
    """What a browser's time zone and language suggest, for each field that is still at its default.

    The zone comes first, since people everywhere leave their browser in American English.
    """
    guess = {"timezone": timezone} if timezone in available_timezones() else {}
    if country := context.profile.country or country_of_zone(timezone) or country_of_language(language):
        customs = customs_of(country, context.today)
        guess |= {"country": country, "currency": customs.currency or context.profile.currency, "units": customs.units}
    now, defaults = context.profile.model_dump(), Profile().model_dump()
    return json_reply({field: value for field, value in guess.items() if now[field] == defaults[field]})


@router.get("/countries")
def countries(context: CurrentContext) -> Response:
    """Each ISO code's `currency` and `units`."""
    return json_reply({"countries": {code: customs_of(code, context.today) for code in sorted(country_codes())}})


@router.patch("/profile")
def change_profile(context: CurrentContext, changes: Annotated[dict[str, Any], Body()]) -> Response:
    """Changes the fields of the profile that are given."""
    if unknown := changes.keys() - Profile.model_fields.keys():
        raise Problem(f"The profile has no field {min(unknown)!r}.")
    memory.update_profile(context.workspace, **changes)
    return read_profile(context)


@router.delete("/data")
def erase(context: CurrentContext, confirm: str = "") -> Response:
    """Erases the workspace. It needs `confirm=erase`."""
    if confirm != "erase":
        raise Problem("To erase everything, add confirm=erase.")
    workspaces.erase(context)
    return json_reply({"erased": True})

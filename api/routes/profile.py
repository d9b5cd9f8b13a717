"""The profile, and erasing the workspace."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

import memory
from api.common import CurrentLife, json_reply
from common.errors import Problem
from features.profile import Profile
from panels import workspaces

router = APIRouter(prefix="/api")


@router.get("/profile")
def read_profile(life: CurrentLife) -> Response:
    return json_reply({"profile": life.profile, "now": life.now})


@router.patch("/profile")
def change_profile(life: CurrentLife, changes: Annotated[dict[str, Any], Body()]) -> Response:
    if unknown := changes.keys() - Profile.model_fields.keys():
        raise Problem(f"The profile has no field {min(unknown)!r}.")
    memory.update_profile(life.workspace, **changes)
    return read_profile(life)


@router.delete("/data")
def erase(life: CurrentLife, confirm: str = "") -> Response:
    if confirm != "erase":
        raise Problem("To erase everything, add confirm=erase.")
    workspaces.erase(life)
    return json_reply({"erased": True})

"""Short-term memory: `memory.json`, and the slice of it that each domain's prompts carry."""

import json
import os
from collections.abc import Callable
from datetime import date
from typing import Any

from pydantic import ValidationError

from common.errors import CannotStart, Problem, describe
from features.cards import Domain
from features.profile import Profile
from store.workspace import Workspace

FILE, FORMAT = "memory.json", 1
SLICES: dict[Domain, tuple[str, ...]] = {
    "kitchen": ("allergies", "diet", "likes", "dislikes"),
    "health": ("goals", "injury_limits", "workouts_per_week"),
    "money": ("currency", "monthly_income", "monthly_budget"),
}
Recent = Callable[[Workspace, date], dict[str, Any]]
_recent: dict[Domain, Recent] = {}


def parse_profile(data: bytes) -> Profile:
    """Raises `Problem` for a damaged or newer file."""
    try:
        fields = json.loads(data)
        if (version := fields.pop("format")) > FORMAT:
            raise Problem(f"it was written by a newer LifeOS, in format {version}")
        return Profile.model_validate(fields)
    except ValidationError as error:
        raise Problem(describe(error.errors()).rstrip(".")) from None
    except json.JSONDecodeError as error:
        raise Problem(f"line {error.lineno} is not valid JSON") from None
    except (ValueError, TypeError, KeyError, AttributeError):
        raise Problem("it is not a LifeOS profile") from None


def profile(workspace: Workspace) -> Profile:
    """The current profile. An edit made by hand is picked up, and a damaged file is never overwritten."""
    path = workspace.folder / FILE

    def load() -> Profile:
        try:
            return parse_profile(path.read_bytes()) if path.exists() else Profile()
        except Problem as problem:
            raise CannotStart(f"{path} cannot be read: {problem}. Mend it or move it away.") from None

    return workspace.cached("profile", ["profile"], load, path.stat().st_mtime_ns if path.exists() else None)


def update_profile(workspace: Workspace, **changes: object) -> Profile:
    """To change a list without losing another tab's edit, read and update it inside `workspace.exclusive()`."""
    with workspace.exclusive():
        try:
            updated = Profile.model_validate(profile(workspace).model_dump() | changes)
        except ValidationError as error:
            raise Problem(describe(error.errors())) from None
        save_profile(workspace, updated)
    return updated


def save_profile(workspace: Workspace, new: Profile) -> None:
    text = json.dumps({"format": FORMAT, **new.model_dump(mode="json")}, indent=2, ensure_ascii=False)
    with workspace.exclusive():
        unfinished = workspace.scratch / FILE
        unfinished.touch(mode=0o600)
        with unfinished.open("w", encoding="utf-8") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(workspace.folder / FILE)
        workspace.changed("profile")


def recent(domain: Domain) -> Callable[[Recent], Recent]:
    """Register what a domain adds to its slice: a few recent meals, say, in about 40 tokens that seldom change."""

    def register(function: Recent) -> Recent:
        _recent[domain] = function
        return function

    return register


def memory_slice(workspace: Workspace, domain: Domain, today: date) -> dict[str, Any]:
    """Without empty fields. A domain that has no slice of its own gets them all."""
    fields = profile(workspace).model_dump(mode="json")
    joined: dict[str, Any] = {}
    for part in [domain] if domain in SLICES else SLICES:
        joined |= {name: fields[name] for name in SLICES[part]}
        joined |= _recent[part](workspace, today) if part in _recent else {}
    return {name: value for name, value in joined.items() if value}

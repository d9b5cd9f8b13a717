"""Shows the limits in force, asks how they are, and lifts them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

import memory
from core import wording
from core.cards import Action, Answer, Card, Item
from core.errors import NotFound, Problem
from core.profile import Profile
from features.health.logic import noticing
from features.health.logic.body import EVERYTHING, Severity
from features.health.logic.concerns import PROFILE, Concern, Status, ends, key_of
from features.health.logic.noticing import is_lasting
from features.health.logic.rule_wording import meaning
from features.health.services import history, injuries
from features.health.sql import statuses
from features.health.subjects import HealthSubject
from features.shared.context import Context
from features.shared.undo import undoable

LimitReply = Literal["lifted", "still", "allowed"]
OPEN_LIMITS = Action("Edit limits", href="#health/limits")
EMERGENCY = "LifeOS gives no medical advice. If it is happening now, or is severe, call your emergency number."
ORIGINS = {PROFILE: "profile", "workout": "workout", "entry": "journal", "note": "memory"}
PLACES = {"profile": "your profile", "workout": "a workout note", "journal": "your journal", "memory": "your notes"}
LONGEST_IN_PROFILE = 300


@dataclass(frozen=True)
class ActiveLimit:
    key: str
    text: str
    origin: str
    source: str
    since: date | None
    until: date | None
    meaning: list[str]
    understood: bool
    stops_training: bool
    allowed: list[str]
    asking: bool
    """It is time to ask how it is."""


def described(context: Context, concern: Concern) -> ActiveLimit:
    return ActiveLimit(
        concern.key,
        concern.finding.text,
        ORIGINS[concern.source.partition(":")[0]],
        concern.source,
        None if concern.source == PROFILE else concern.at.date(),
        concern.until,
        [*meaning(concern.rules, history.units(context)), *filter(None, [concern.question])],
        not concern.question and not any(rule.unclear for rule in concern.rules),
        concern.stops_training,
        sorted(concern.status.allowed) if concern.status else [],
        concern.ask_on is not None and concern.ask_on <= context.today,
    )


def limits_in_force(context: Context, source: str = "") -> list[ActiveLimit]:
    """All of them, or those from one record."""
    return [described(context, one) for one in injuries.concerns(context) if source in ("", one.source)]


def urgent_advice(context: Context, texts: Collection[str]) -> str:
    """Empty unless one of these limits is a warning sign, such as chest pain."""
    alarms = (one.finding.text for one in injuries.concerns(context) if one.finding.grade == Severity.ALARM)
    is_alarming = any(alarm in text for alarm in alarms for text in texts)
    return f"Please see a doctor. {EMERGENCY}" if is_alarming else ""


def profile_with_limits(context: Context) -> Profile:
    """For checking advice: with the limits from entries and notes among its own."""
    texts = dict.fromkeys(one.finding.text for one in injuries.concerns(context))
    return context.profile.model_copy(update={"injury_limits": list(texts)})


def as_item(context: Context, concern: Concern) -> Item:
    """The user's words, where they come from, what they rule out, and the ways to answer."""
    limit, is_alarm = described(context, concern), concern.finding.grade == Severity.ALARM
    path = f"/api/training/limits/{limit.key}"
    origin = f"From {PLACES[limit.origin]}" + (f", {wording.day(limit.since)}" if limit.since else "")
    ending = f". It ends after {wording.day(limit.until)}." if limit.until else "."
    lift = "A doctor has cleared me" if is_alarm else "It has healed" if limit.asking else "Lift it"
    actions = [Action(lift, "PUT", path, {"reply": "lifted"})]
    if limit.asking:
        actions.append(Action("Still there", "PUT", path, {"reply": "still"}))
    elif limit.origin != "profile":
        actions.append(Action("Not an injury", "PUT", path, {"reply": "lifted"}))
    if limit.stops_training:
        actions.append(Action("Say what I may do", href="#health/limits"))
    badge = "See a doctor" if is_alarm else "How is it?" if limit.asking else "Limit" if limit.understood else "Check"
    effect = (
        [EMERGENCY]
        if is_alarm
        else limit.meaning[:1]
        if limit.stops_training and not concern.question
        else limit.meaning
    )
    return Item(
        origin + ending,
        f"“{wording.shorten(limit.text, 300)}”",
        badge=badge,
        tone="bad" if limit.stops_training else "warn",
        reasons=effect,
        actions=actions,
    )


def sources_of(concerns: Sequence[Concern]) -> list[str]:
    return list(dict.fromkeys(one.source for one in concerns if one.source != PROFILE))


def show(context: Context) -> Answer:
    held = injuries.concerns(context)
    quoted = wording.listing([f"“{wording.shorten(one.finding.text, 80)}”" for one in held])
    headline = f"Your training keeps to {quoted}." if held else "You have no injuries or training limits on record."
    items = [as_item(context, one) for one in held]
    return Answer(Card("limits", headline, items, actions=[OPEN_LIMITS], sources=sources_of(held)), "health")


def reply_to(context: Context, key: str, reply: LimitReply, allowed: Sequence[str] = ()) -> None:
    concern = next((one for one in injuries.concerns(context) if one.key == key), None)
    if not concern:
        raise NotFound("This limit no longer holds.")
    if unknown := set(allowed) - EVERYTHING:
        raise Problem(f"{min(unknown)!r} is no type of workout.")
    _set(context, concern, reply, frozenset(allowed))


def _set(context: Context, concern: Concern, reply: LimitReply, allowed: frozenset[str] = frozenset()) -> None:
    if reply == "still" and concern.status:
        allowed = concern.status.allowed
    with context.workspace.write(HealthSubject.LIMITS) as db:
        is_in_profile = concern.source == PROFILE
        statuses.save(db, concern.key, concern.source, Status(context.today, reply == "lifted", allowed))
        if reply == "lifted" and is_in_profile:
            left = [text for text in context.profile.injury_limits if text != concern.finding.text]
            memory.update_profile(context.workspace, injury_limits=left)


def heed(context: Context, message: str) -> None:
    """Puts the limits that a chat message states into the profile, where sore muscles stay only a few days."""
    with context.workspace.exclusive():
        known = list(context.profile.injury_limits)
        found = [one for one in injuries.notice(context, message) if one.rules]
        new = {one.text[:LONGEST_IN_PROFILE].strip(): one for one in found}
        new = {text: one for text, one in new.items() if not any(text.casefold() in old.casefold() for old in known)}
        if not new:
            return
        memory.update_profile(context.workspace, injury_limits=[*known, *new])
        with context.workspace.whole.write(HealthSubject.LIMITS) as db:
            for text, one in new.items():
                statuses.save(db, key_of(PROFILE, text), PROFILE, Status(context.today, passing=not is_lasting(one)))


@undoable
def lift_in_words(context: Context, text: str) -> Answer | None:
    """For "my knee is fine now". None when it ends no limit."""
    recoveries = [one for one in noticing.notice(text, None) if not one.rules]
    held = injuries.concerns(context) if recoveries else []
    ended = [one for one in held if any(ends(recovery, one.finding) for recovery in recoveries)]
    if not ended:
        return None
    for concern in ended:
        _set(context, concern, "lifted")
    quoted = wording.listing([f"“{wording.shorten(one.finding.text, 80)}”" for one in ended])
    return Answer(Card("limit_lifted", f"Good to hear. Lifted: {quoted}.", sources=sources_of(ended)), "health")

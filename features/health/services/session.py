"""The next session as a card, with the limits that bound it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from core import wording
from core.cards import Action, Answer, Card, Fact, Item
from core.db.workspace import Workspace
from features.health.logic import pattern
from features.health.logic.activities import ACTIVITIES
from features.health.logic.analysis import describe_set
from features.health.logic.body import Severity
from features.health.logic.concerns import Concern
from features.health.logic.pattern import DAY
from features.health.logic.plan import SHORTEST_MINUTES, DayPlan, plan
from features.health.logic.sessions import Move
from features.health.logic.situation import TrainingState
from features.health.logic.units import Units
from features.health.services import history, injuries, limits, programme
from features.shared.context import Context

FEEL = {
    3: "easy enough to chat",
    4: "easy enough to chat",
    5: "steady, in short sentences",
    7: "comfortably hard in the middle",
    9: "as hard as you can keep up",
}
LIFTING_FEEL = {4: "light, with reps to spare", 7: "two or three reps short of failure"}


def recommend(context: Context, day: date | None = None, minutes: int | None = None) -> Answer:
    """`minutes` is all the time that the user has."""
    day = max(day or context.today + DAY, context.today)
    when = {0: "today", 1: "tomorrow"}.get((day - context.today).days, f"on {day:%A}, {wording.day(day)}")
    concerns = injuries.concerns(context)
    concerns = [one for one in concerns if not one.until or day <= one.until]
    if any(one.stops_training for one in concerns):
        return _no_session(context, when, concerns)
    ahead = (day - context.today).days
    if ahead > programme.MOST_DAYS:
        return Answer(Card("unknown", "The plan reaches a year ahead, and no further."), "health")
    if ahead:
        situation, planned = programme.coming(context, ahead, injuries.concerns(context) if ahead > 1 else concerns)[-1]
    else:
        planned = plan(situation := programme.state_on(context, day, concerns))
    if minutes and planned.session and planned.session.minutes > minutes:
        if minutes < SHORTEST_MINUTES:
            return Answer(Card("unknown", f"LifeOS plans no session under {SHORTEST_MINUTES} minutes."), "health")
        planned = plan(situation := replace(situation, free={**situation.free, day: minutes}))
    return _answer(context, situation, planned, when, concerns)


def _no_session(context: Context, when: str, concerns: Sequence[Concern]) -> Answer:
    """With no facts, so that the model adds nothing."""
    worst = next(one for one in concerns if one.stops_training)
    is_alarm = worst.finding.grade == Severity.ALARM
    advice = "Please see a doctor before you train again." if is_alarm else "Say what you may do, or lift the limit."
    headline = f"No session {when}, since you said: “{wording.shorten(worst.finding.text, 100)}”. {advice}"
    items = [limits.as_item(context, one) for one in concerns]
    data = {"verdict": "doctor" if is_alarm else "rest"}
    return Answer(Card("session", headline, items, data=data, sources=limits.sources_of(concerns)), "health")


def _answer(
    context: Context, situation: TrainingState, planned: DayPlan, when: str, concerns: Sequence[Concern]
) -> Answer:
    session, units, main = planned.session, situation.units, planned.reasons[0]
    if session:
        what, noun = programme.summary(session, units), ACTIVITIES[session.type].noun
        headline = f"{when[0].upper()}{when[1:]}: {what}."
        value = f"Effort {session.effort} of 10"
        items = [
            Item(
                noun[0].upper() + noun[1:],
                (LIFTING_FEEL if session.moves else FEEL)[session.effort],
                value,
                "Train",
                "good",
                planned.reasons,
            )
        ]
        items += [_move_item(move, units) for move in session.moves]
        facts = [Fact(headline, noun, "train"), Fact(wording.shorten(main, 90), noun)]
    else:
        headline = f"Rest {when}. {main}"
        items = [Item("Rest day", badge="Rest", reasons=planned.reasons[1:] or ["Recovery is when training pays off."])]
        facts = [Fact(f"Rest {when}.", "rest", "rest"), Fact(wording.shorten(main, 90), "rest")]
    # What needs the user's attention comes right after the verdict, where a long routine cannot hide it.
    items[1:1] = [*(limits.as_item(context, one) for one in concerns), *_open_points(situation)]
    data = {
        "verdict": "train" if session else "rest",
        "day": situation.day,
        "session": session and programme.as_workout(session),
    }
    sources = limits.sources_of(concerns)
    card = Card("session", headline, items, covers=history.covers(context), data=data, sources=sources)
    return Answer(card, "health", facts)


def _move_item(move: Move, units: Units) -> Item:
    warmups = ", ".join(f"{one.reps} at {units.weight(one.kg or 0)}" for one in move.warmups)
    reasons = [move.why, f"Warm up with {warmups}."] if warmups else [move.why]
    return Item(move.exercise.name, value=describe_set(move.each, units, move.sets), reasons=reasons)


def _open_points(situation: TrainingState) -> list[Item]:
    items = []
    if sources := sorted({source for trained in situation.habits for source, _ in trained.waiting}):
        detail = f"The figures from {wording.listing(sources)} are left out until you say which unit they are in."
        items.append(
            Item(
                "Units needed", detail, badge="Question", tone="warn", actions=[Action("Answer", href="#health/import")]
            )
        )
    return items


def recent_workouts(workspace: Workspace, today: date) -> dict[str, Any]:
    latest = pattern.last_days(history.log_of(workspace), today, 7)[-4:]
    return {"recent_workouts": [f"{trained.day:%a} {trained.workout.type}" for trained in latest]}

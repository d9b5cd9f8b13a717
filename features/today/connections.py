"""The brief and the weekly review borrow the connections of the panels that they sum up."""

from collections.abc import Iterator

from core.cards import Answer, Card
from features.health import public as health
from features.shared.advice import Advice, Bearing, Connection
from features.shared.context import Context


def _borrowed(context: Context, answer: Answer) -> Iterator[Connection]:
    connect = context.machine.areas.connections[answer.card.kind]
    yield from connect(context, answer)


def of_brief(context: Context, _answer: Answer) -> Iterator[Connection]:
    """Today's session, and whatever is pressing in the other panels."""
    panels = context.machine.areas.answers
    yield from _borrowed(context, health.recommend(context, context.today))
    for name in ("food_recommend", "money_review"):
        yield from (one for one in _borrowed(context, panels[name](context)) if one.bearing == Bearing.CLASH)


def of_week(context: Context, _answer: Answer) -> Iterator[Connection]:
    """Where the week leaves the user's goals and budget. It counts the same days' workouts as the card does."""
    panels = context.machine.areas.answers
    session, review = (_borrowed(context, panels[name](context)) for name in ("health_recommend", "money_review"))
    yield from (one for one in session if one.bearing == Bearing.GOAL)
    # With no session to add, Health counts the workouts that are done.
    yield from _borrowed(context, Answer(Card("session", "", data={"day": context.today})))
    yield from (one for one in review if one.bearing != Bearing.CLASH)


ADVICE = Advice({"daily_brief": of_brief, "weekly_review": of_week})

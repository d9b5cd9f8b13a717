"""Training questions from chat."""

from dataclasses import replace

from features import wording
from features.cards import Answer, Card, Fact, Table
from features.health import measurements, questions
from features.health.activities import ACTIVITIES
from features.health.analysis import describe
from features.query import Query
from panels.health import history
from panels.life import Life

ROWS = 100


def ask(life: Life, query: Query) -> Answer:
    units = history.units(life)
    if query.metric in measurements.KINDS:
        reply = measurements.answer(history.readings(life), query, units)
        return Answer(Card("training" if reply.known else "unknown", reply.sentence), "health")
    units = replace(units, imperial=query.unit == "mi") if query.unit else units
    reply = questions.answer(history.log(life), query, life.today, units)
    rows = [[wording.day(hit.trained.day), describe(hit.trained, units)] for hit in reversed(reply.hits[-ROWS:])]
    table = Table("The workouts behind this", ["Date", "Workout"], rows) if rows else None
    card = Card("training" if reply.known else "unknown", reply.sentence, table=table, covers=history.covers(life))
    return Answer(card, "health", [Fact(reply.sentence, query.subject)] if reply.known else [])


def vocabulary(life: Life) -> dict[str, list[str]]:
    return {
        "activity": [name for name in ACTIVITIES if name != "other"],
        "exercise": sorted(history.exercise_names(life).values()),
    }

"""The plans that queries can read."""

from pathlib import Path

from core.query.dataset import Dataset, Field, Measure
from core.query.query import FieldValue, Match
from features.schedule.services import columns

WORDS = [Path(__file__).with_name("words.toml")]

DATASETS = (
    Dataset(
        "schedule",
        "Each occurrence of an event or reminder, and each to-do that has a day",
        columns.occurrences,
        "schedule",
        "agenda",
        "plan",
        "schedule",
        "#schedule",
        [Measure("duration", "minutes", verb="have", most="longest", least="shortest", daily="Booked")],
        [Field("rhythm", "that are", named=False), Field("kind", nouns={"todo": "to-do"}, named=False)],
        WORDS,
        verb="have",
        usual="list",
        time="both",
        tells_of_days=True,
        routine=Match(terms=(FieldValue(field="rhythm", value="routine"), FieldValue(field="kind", value="reminder"))),
    ),
    Dataset(
        "todos",
        "The to-dos that are still open",
        columns.todos,
        "schedule",
        "agenda",
        "thing",
        "to-do list",
        "#schedule",
        words=WORDS,
        verb="have",
        usual="list",
        time="none",
        checklist=True,
    ),
)

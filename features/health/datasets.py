"""The training and body records that queries can read."""

from functools import partial
from pathlib import Path

from core.query.dataset import Dataset, Field, Measure
from core.query.query import FieldValue
from features.health.logic.activities import ACTIVITIES
from features.health.services import columns

WORDS = [Path(__file__).with_name("words.toml")]
RUNS = FieldValue(field="activity", value="run")

DATASETS = (
    Dataset(
        "workouts",
        "Workouts that were done",
        columns.workouts,
        "health",
        "training",
        "workout",
        "training log",
        "#health/log",
        [
            Measure(
                "distance", "km", verb="covered", most="longest", least="shortest", daily="Distance", record="largest"
            ),
            Measure(
                "duration",
                "minutes",
                verb="trained for",
                most="longest",
                least="shortest",
                daily="Training",
                record="largest",
            ),
            Measure(
                "pace",
                "pace",
                "average",
                most="slowest",
                least="fastest",
                weighted_by="distance",
                usually_of=RUNS,
                record="smallest",
            ),
            Measure("effort", "number", "average", most="hardest", least="easiest"),
        ],
        [
            Field(
                "activity",
                nouns={name: activity.noun for name, activity in ACTIVITIES.items()},
                named=False,
                daily=True,
            )
        ],
        WORDS,
        usual="count",
    ),
    Dataset(
        "sets",
        "The working sets of each exercise",
        columns.sets,
        "health",
        "training",
        "set",
        "training log",
        "#health/progress",
        [
            Measure("weight", "kg", "largest", verb="lifted", most="heaviest", least="lightest", record="largest"),
            Measure("reps", "number", verb="did", most="longest", least="shortest"),
            Measure("volume", "kg", verb="lifted", most="biggest", least="smallest", daily="Lifted"),
            Measure("estimated one-rep max", "kg", "largest", most="best", least="weakest"),
        ],
        [Field("exercise", "of"), Field("muscle", "for")],
        WORDS,
        verb="did",
        diary="figures",
    ),
    Dataset(
        "sleep",
        "Hours slept, filed under the morning on which the night ended",
        partial(columns.readings, kind="sleep"),
        "health",
        "training",
        "night",
        "sleep log",
        "#health/body",
        [Measure("sleep", "hours", "average", verb="slept", most="longest", least="shortest", daily="Sleep")],
        words=WORDS,
        complete=False,
        overnight=True,
    ),
    Dataset(
        "weight",
        "Body weight",
        partial(columns.readings, kind="weight"),
        "health",
        "training",
        "weigh-in",
        "weight log",
        "#health/body",
        [Measure("weight", "kg", "latest", daily="Weight")],
        words=WORDS,
        complete=False,
    ),
)

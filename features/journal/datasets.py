"""The journal's records that queries can read."""

from pathlib import Path

from core.query.dataset import Dataset, Field, Measure
from features.journal.services import columns

WORDS = [Path(__file__).with_name("words.toml")]

DATASETS = (
    Dataset(
        "entries",
        "Journal entries",
        columns.entries,
        "journal",
        "entries",
        "entry",
        "journal",
        "#journal",
        words=WORDS,
        verb="wrote",
        usual="list",
        tells_of_days=True,
    ),
    Dataset(
        "moods",
        "The moods that entries show, with a score from -1 to 1",
        columns.moods,
        "journal",
        "entries",
        "entry",
        "journal",
        "#journal/insights",
        [Measure("mood", "mood", "average", most="happiest", least="lowest", daily="Mood")],
        [Field("feeling", "that read as", daily=True, decides_measure=True)],
        WORDS,
        verb="wrote",
        complete=False,
        diary="figures",
    ),
)

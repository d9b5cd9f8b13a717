"""The records of Timeline that queries can read."""

from pathlib import Path

from core.query.dataset import Dataset, Field, Measure
from features.timeline.services.trips import columns, listing

DATASETS = (
    Dataset(
        "trips",
        "Trips away from home, under their first day, with the bookings made beforehand",
        columns.trip_rows,
        "timeline",
        "trips",
        "trip",
        "records",
        "#timeline/trips",
        [
            Measure("cost", "money", verb="spent", most="dearest", least="cheapest"),
            Measure("days", "number", verb="spent", most="longest", least="shortest"),
        ],
        [
            Field("trip", "in", proper=True, stand_in="Madrid"),
            Field("country", "in", proper=True),
            Field("category", "on"),
            Field("kind", nouns={columns.ABROAD: "foreign trip", columns.AT_HOME: "domestic trip"}, named=False),
            Field("currency", "in", named=False),
        ],
        [Path(__file__).with_name("words.toml")],
        verb="took",
        usual="list",
        derived=True,
        diary="figures",
        renew=listing.all_trips,
    ),
)

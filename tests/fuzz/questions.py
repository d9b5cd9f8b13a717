"""Reads a question as if it were about each dataset of the sample in turn, and answers what is understood."""

import atexit
import tempfile
from contextlib import suppress
from datetime import datetime
from functools import cache

from app import AREAS
from assistant.questions.leftovers import Chatter
from assistant.questions.reader import QuestionReader
from core.errors import Problem
from core.language.plain import plain
from core.runtime.models import Models
from core.runtime.settings import Settings
from features.shared import queries
from features.shared.context import Machine
from server.workspaces import Workspaces

SEEDS = [
    "how much did I spend on groceries over $50 in the last 3 months",
    "top 5 longest runs between 5 and 10 km in 2024 vs 2025",
    "average sleep on days after I ran, per week since 14 March",
    "what share of my spending was rent in the 10 days from April 3",
    "how many meals with rice did I have 2 weeks ago",
    "what do I have on Friday after 3pm",
]


@cache
def _sample():
    folder = tempfile.TemporaryDirectory()
    settings = Settings(data_dir=folder.name, now=datetime(2025, 5, 20, 9))
    workspaces = Workspaces(Machine(settings, Models(), AREAS))
    atexit.register(folder.cleanup)
    atexit.register(workspaces.close)
    return workspaces.sample(timezone="UTC")


def answers(text):
    tables = queries.tables(context := _sample())
    reader = QuestionReader(
        tables, lambda _: dict.fromkeys(tables.datasets, 0.5), lambda _: False, Chatter(lambda _: 0.5, lambda _: 0.5)
    )
    found = []
    for name in tables.datasets:
        with suppress(Problem):
            if not (reading := reader.read(plain(text), name)).left_over:
                found.append(queries.answer(context, reading.query))
    return found

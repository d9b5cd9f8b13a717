"""What the journal's composer offers. It writes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from features.journal import public as journal
from features.shared import queries
from features.shared.context import Context
from features.timeline.logic import diary, prompts
from features.timeline.logic.prompts import JournalPrompt
from features.timeline.services.diary import Diary
from features.timeline.services.trips import trips_between

DAY_LINES = 60


@dataclass(frozen=True)
class OfferedPrompt(JournalPrompt):
    line: str = ""
    """What goes into the entry."""


@dataclass(frozen=True)
class WritingOffers:
    prompts: Sequence[OfferedPrompt]
    draft: Sequence[str]
    """A line for each fact."""
    draft_of: Literal["today", "yesterday"]


def offers(context: Context) -> WritingOffers:
    """The draft is of yesterday while today holds little. Facts that an entry has already are left out."""
    context = context.confine()
    tables, today = queries.tables(context), context.today
    since = today - timedelta(prompts.TRIP_DAYS)
    written = journal.written_since(context, since)
    chosen = prompts.choose(prompts.candidates(tables, trips_between(context, since, today)), written)
    offered = [OfferedPrompt(**vars(one), line=journal.quoted(one.fact)) for one in chosen]

    def draft(days_ago: int) -> list[str]:
        day = today - timedelta(days_ago)
        found = diary.diary_days(Diary(context).strands, diary.between(day, day), DAY_LINES, DAY_LINES)
        told = {line for at, text in written if at >= day for line in text.splitlines()}
        facts = map(journal.quoted, prompts.day_facts(found[0].lines if found else [], tables, day))
        return [line for line in facts if line not in told]

    of_today = draft(0)
    if len(of_today) < 2 and len(of_yesterday := draft(1)) >= 2:
        return WritingOffers(offered, [journal.quoted("Yesterday"), *of_yesterday], "yesterday")
    return WritingOffers(offered, of_today, "today")

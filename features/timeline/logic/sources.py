"""Which dates each source of the diary covers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from core.cards import Covers
from features.timeline.logic.diary import Strand


@dataclass(frozen=True)
class DiarySource:
    name: str
    area: str
    link: str
    covers: Sequence[Covers]
    reach: Literal["all", "part", "none"]
    """How much of the period it covers, up to today."""


def sources_of(strands: Sequence[Strand], first: date, last: date, today: date) -> list[DiarySource]:
    """Those that hold anything. Datasets that are read from the same records count once."""
    by_name: dict[str, DiarySource] = {}
    last = min(last, max(first, today))
    for strand in strands:
        dataset = strand.dataset
        if len(strand.days) and dataset.source not in by_name:
            covers = _covers(strand)
            days = sum(max(0, (min(last, one.end) - max(first, one.start)).days + 1) for one in covers)
            reach: Literal["all", "part", "none"] = "all" if days > (last - first).days else "part" if days else "none"
            by_name[dataset.source] = DiarySource(
                dataset.source.capitalize(), dataset.area, dataset.view, covers, reach
            )
    return list(by_name.values())


def _covers(strand: Strand) -> Sequence[Covers]:
    first, last = date.fromordinal(strand.days[0]), date.fromordinal(strand.days[-1])
    declared = strand.rows.covers
    if declared and strand.dataset.time == "both":  # a calendar says nothing of the time before it was kept
        return [Covers(first, max(last, declared[-1].end))]
    return declared or [Covers(first, last)]

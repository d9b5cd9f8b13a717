"""How alike two notes are, and when a note is next due for review."""

from collections.abc import Collection
from dataclasses import dataclass

from features.recall.words import overlap

MERGE, RELATED = 0.9, 0.7
HALF_LIFE_DAYS = 90
LONGEST_DAYS = 3650


def likeness(closeness: float, tags_a: Collection[str], tags_b: Collection[str], days_apart: float) -> float:
    """0.5 meaning, 0.3 shared tags and 0.2 nearness in time. Tags count only when both notes have some."""
    signals = [(0.5, max(0.0, closeness)), (0.2, 0.5 ** (abs(days_apart) / HALF_LIFE_DAYS))]
    if tags_a and tags_b:
        signals.append((0.3, overlap(tags_a, tags_b)))
    return float(sum(weight * value for weight, value in signals) / sum(weight for weight, _ in signals))


@dataclass(frozen=True)
class Schedule:
    repetitions: int = 0
    days: int = 0
    ease: float = 2.5


def after_review(old: Schedule, quality: int) -> Schedule:
    """SM-2. `quality` runs from 0, forgotten, to 5, recalled at once. Under 3 starts again at the same ease."""
    if quality < 3:
        return Schedule(0, 1, old.ease)
    days = (1, 6)[old.repetitions] if old.repetitions < 2 else round(old.days * old.ease)
    ease = max(1.3, old.ease + 0.1 - (5 - quality) * (0.08 + (5 - quality) * 0.02))
    return Schedule(old.repetitions + 1, min(days, LONGEST_DAYS), ease)

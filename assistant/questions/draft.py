"""The tags of a question while a query is built from them. Each step takes the tags that it can account for."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from assistant.questions.tags import Tagged
from core.query.dataset import Dataset, Rows

# These may stay untaken, since the question means the same without them.
HARMLESS = {
    *("filler", "me", "past", "future", "it", "them", "break", "now", "anchor", "noun", "which", "and", "or"),
    *("only", "also", "ever", "each", "by", "much", "list", "when", "often", "history", "topic", "different"),
}
SKIPPED = {"filler", "me", "past", "it", "them", "only", "different"}


@dataclass
class Draft:
    tags: list[Tagged]
    dataset: Dataset
    rows: Rows
    now: datetime
    imperial: bool
    taken: set[int] = field(default_factory=set)

    def places(self, *kinds: str) -> list[int]:
        """Of the tags of these kinds that are still free."""
        return [place for place, tag in enumerate(self.tags) if tag.kind in kinds and place not in self.taken]

    def has(self, *kinds: str) -> bool:
        """Whether it is taken or not."""
        return any(tag.kind in kinds for tag in self.tags)

    def take(self, *kinds: str) -> list[Tagged]:
        places = self.places(*kinds)
        self.taken.update(places)
        return [self.tags[place] for place in places]

    def beside(self, place: int, step: int, skipping: Collection[str] = SKIPPED) -> Iterator[tuple[int, Tagged]]:
        """The tags after a place, or with a `step` of -1 before it, nearest first."""
        places = range(place + step, len(self.tags) if step > 0 else -1, step)
        return ((other, self.tags[other]) for other in places if self.tags[other].kind not in skipping)

    def kind_beside(self, place: int, step: int, skipping: Collection[str] = SKIPPED) -> str:
        return next((tag.kind for _, tag in self.beside(place, step, skipping)), "")

    @property
    def left_over(self) -> list[Tagged]:
        return [tag for place, tag in enumerate(self.tags) if place not in self.taken and tag.kind not in HARMLESS]

"""Which records a message names, as "sleep" in "what affects my sleep", by the words that the datasets declare."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from core.language.lexicon import any_of, split
from core.language.spans import blanked
from core.query.dataset import Dataset
from core.query.engine import Tables
from features.timeline.logic.series import DailySeries

FIGURATIVE = re.compile(any_of(["habit", "drain", "drained", "feed", "drop", "make", "making", "made", "tend", "note"]))
"""In a question about connections these are ordinary verbs and nouns, whatever they mean in one about records."""


@dataclass(frozen=True)
class NamedTopic:
    words: str
    where: slice
    series: Sequence[DailySeries]
    """Empty if the records that it names have none."""


def find_topics(text: str, series: Sequence[DailySeries], tables: Tables) -> list[NamedTopic]:
    """`text` is in plain spelling. A kind stands for itself, so "spending on takeaway" is takeaway alone."""
    found: list[NamedTopic] = []
    rest = FIGURATIVE.sub(lambda match: " " * len(match[0]), text)
    kinds = [one for one in series if one.kind and one.dataset.complete]
    named = [(_kind_words(one, rest), [one]) for one in kinds]
    for dataset in (one for one in tables.datasets.values() if one.time != "none"):
        own = [one for one in series if one.dataset is dataset]
        kin = [one for one in series if one.dataset.source == dataset.source]
        feelings = [word for one in own if one.kind and not dataset.complete for word in _kind_words(one, rest)]
        if own or not kin:
            named.append(([*_dataset_words(dataset), *feelings], own))

    matches = [
        NamedTopic(match[0], slice(*match.span()), own)
        for words, own in named
        for match in _pattern(frozenset(words)).finditer(rest)
    ]
    for match in sorted(matches, key=lambda one: (-len(one.words), not one.series)):
        same = next((one for one in found if one.where == match.where), None)
        if same and all(one.kind for one in match.series):  # "eating out" is two categories
            found[found.index(same)] = NamedTopic(same.words, same.where, [*same.series, *match.series])
        elif rest[match.where] == match.words:
            found.append(match)
            rest = blanked(rest, [match.where])
    return sorted(found, key=lambda one: one.where.start)


def distinct(topics: Sequence[NamedTopic]) -> list[NamedTopic]:
    """The narrowest of each source, since series of one source are never paired."""
    by_source: dict[str, NamedTopic] = {}
    for topic in sorted(topics, key=lambda one: len(one.series)):
        by_source.setdefault(topic.series[0].dataset.source if topic.series else topic.words, topic)
    return sorted(by_source.values(), key=lambda one: one.where.start)


@cache
def _pattern(words: frozenset[str]) -> re.Pattern[str]:
    return re.compile(any_of(words))


@cache
def _meanings(dataset: Dataset) -> list[tuple[str, list[str]]]:
    files = [tomllib.loads(file.read_text(encoding="utf-8")) for file in dataset.words]
    return [
        (meaning, split(listed))
        for file in files
        for table in ("all", dataset.name)
        for key, listed in file.get(table, {}).items()
        for meaning in key.split(" + ")
    ]


def _dataset_words(dataset: Dataset) -> Iterator[str]:
    yield from (dataset.name, dataset.area)
    yield from (measure.daily.lower() for measure in dataset.measures if measure.daily)
    yield from (word for meaning, words in _meanings(dataset) if meaning == "anchor" for word in words)


def _kind_words(series: DailySeries, text: str) -> list[str]:
    """Its name, the words that are listed for it, and those of the text that its area resolves to it."""
    assert series.kind
    kind, resolve = series.kind, series.result.rows.resolve
    words = [kind.value.lower(), series.title.lower()]
    for meaning, listed in _meanings(series.dataset):
        name, _, values = meaning.partition("=")
        if name == f"name:{kind.field}" and kind.value in values.split(","):
            words += listed
    if resolve and not series.measure:
        words += [word for word in set(re.findall(r"[a-z]{3,}", text)) if kind in resolve(word)]
    return words

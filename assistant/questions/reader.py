"""Reads a whole question. One that holds two, as a join or a share does, is cut in two first."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

from assistant.questions import events, leftovers, occasions, seams
from assistant.questions.building import QueryReading, build
from assistant.questions.draft import Draft
from assistant.questions.periods import find_times
from assistant.questions.tags import Tagged, Tagger
from assistant.questions.vocabulary import TOKEN, compounds_of, names_of, phrases_of
from core.query import Span
from core.query.dataset import Dataset
from core.query.engine import Tables
from core.query.query import Join, Query

Likelihoods = Callable[[str], Mapping[str, float]]
"""How likely some words are to be about each dataset."""


class QuestionReader:
    """For one turn of a chat."""

    def __init__(
        self,
        tables: Tables,
        likelihoods: Likelihoods,
        is_common: Callable[[str], bool],
        chatter: leftovers.Chatter,
    ) -> None:
        self.tables, self._likelihoods, self.is_common, self._chatter = tables, likelihoods, is_common, chatter
        self.read, self.tagger = cache(self._read), cache(self._tagger)
        self._find = cache(partial(find_times, now=tables.now, southern=tables.southern))
        self._best: dict[tuple[str, bool], QueryReading | None] = {}

    def _read(
        self, text: str, name: str, label: str = "", before: Query | None = None, follows: bool = False
    ) -> QueryReading:
        """`text` is in plain spelling. `before` is the chat's last query, which this one changes if it `follows`."""
        dataset, text = self.tables.datasets[name], seams.REASON.sub("", seams.WHO_ASKS.sub("", text))
        text = seams.PAYDAY.sub(
            lambda match: "since my last payday" if match["since"] else "before my next payday", text
        )
        readings = []
        for reading in self._readings(text, dataset, label, before, before if follows else None):
            if not reading.left_over:
                return reading
            readings.append(reading)
        return min(reversed(readings), key=lambda reading: len(reading.left_over))

    def main_part(self, text: str) -> str:
        """The question without the words that join it to other records."""
        for pattern in seams.JOINS[:4]:
            if (match := pattern.search(text)) and not seams.DATE_WORDS.search(match["other"]):
                return _without(text, match)
        return text

    def mentions(self, text: str, name: str) -> bool:
        """Whether the text has a word that points at this dataset."""
        tagger = self.tagger(self.tables.datasets[name])
        return any(map(tagger.points_here, tagger.words(TOKEN.findall(text))))

    def lent_by(self, aside: str, question: str, name: str) -> list[str] | None:
        """The words that a question takes from an aside. None if the aside names what the question may be about."""
        tagger = self.tagger(self.tables.datasets[name])
        return leftovers.lent(tagger.tags(aside), tagger.tags(question), tagger)

    def _tagger(self, dataset: Dataset, label: str = "") -> Tagger:
        rows = self.tables.load(dataset)
        return Tagger(
            dataset,
            rows,
            phrases_of(dataset, label),
            names_of(dataset, rows),
            self._find,
            self._is_foreign,
            self.is_common,
            compounds_of(tuple(self.tables.datasets.values())),
        )

    def _is_foreign(self, word: str) -> bool:
        for dataset in self.tables.datasets.values():
            if any(meaning.kind in ("anchor", "name", "noun") for meaning in phrases_of(dataset).get((word,), ())):
                return True
            if dataset.field("activity") and (resolve := self.tables.load(dataset).resolve) and resolve(word):
                return True
        return False

    def _readings(
        self, text: str, dataset: Dataset, label: str, before: Query | None, base: Query | None
    ) -> Iterator[QueryReading]:
        earlier = before.period if before else None
        if dataset.time != "none":
            if before and (match := seams.THAT_DAY.search(text)) and not (before.period and not before.order):
                way = match["way"] or ("after" if match["next"] else "")
                other = self.tables.datasets[before.dataset]
                shift = _shift(dataset, other, "night" if match["night"] else "day", way)
                join = Join(query=before.but(others=(), joins=before.joins[:2]), shift=shift)
                yield self._simple(_without(text, match), dataset, label, [join])
            if (named := seams.DAY_NAMED_FIRST.fullmatch(text)) and (day := self._one_day(named["other"])):
                join, times = self._join(dataset, day, {"unit": named["unit"]})
                yield self._simple(named["question"] + named["rest"], dataset, label, [join], extra=times)
            yield from self._shares(text, dataset, base)
            yield from self._ratios(text, dataset)
            yield from self._joined(text, dataset, label, base, seams.JOINS[:2])
            yield from self._on_the_same_days(text, dataset, label)
        yield self._simple(text, dataset, label, base=base, earlier=earlier)
        if dataset.time == "both":
            yield from self._beside_an_event(text, dataset, label, base)
        if dataset.time != "none":  # "yoga days" is a join only where it can be nothing else
            yield from self._joined(text, dataset, label, base, seams.JOINS[2:])

    def _simple(
        self,
        text: str,
        dataset: Dataset,
        label: str = "",
        joins: Sequence[Join] = (),
        base: Query | None = None,
        earlier: Span | None = None,
        extra: Iterable[Tagged] = (),
    ) -> QueryReading:
        tagger = self.tagger(dataset, label)
        tags, set_aside = leftovers.settled(tagger.tags(text), tagger, self._chatter)
        draft = Draft([*tags, *extra], dataset, tagger.rows, self.tables.now, self.tables.imperial)
        return replace(build(draft, joins, base, earlier), set_aside=set_aside)

    def _other(self, text: str, of_days: bool = False, earlier: Span | None = None) -> QueryReading | None:
        """The best reading of a part of a question, in whichever dataset."""
        if (text, of_days) not in self._best:
            extra = [Tagged("count", "days"), Tagged("stretch", "days", "day")] if of_days else []
            likely = self._likelihoods(f"when did {text}" if text.startswith("i ") else text)
            readings = []
            for dataset in self.tables.datasets.values():
                if dataset.time == "none":
                    continue
                reading = self._simple(text, dataset, earlier=earlier)
                if extra and (reading.query.bounds or reading.left_over) and not reading.query.order:
                    reading = self._simple(text, dataset, extra=extra)
                only_guessed = dataset.area == "journal" and not reading.has("anchor", "noun") and reading.evidence < 1
                if not reading.left_over and reading.evidence and not only_guessed:
                    readings.append(
                        (reading.evidence + likely.get(dataset.name, 0) - (dataset.time == "both") / 2, reading)
                    )
            self._best[text, of_days] = max(readings, key=lambda pair: pair[0])[1] if readings else None
        return self._best[text, of_days]

    def _joined(
        self, text: str, dataset: Dataset, label: str, base: Query | None, patterns: Sequence[re.Pattern[str]]
    ) -> Iterator[QueryReading]:
        text = seams.OTHER_DAYS.sub(" versus ", text)
        for pattern in patterns:
            for match in pattern.finditer(text):
                parts = match.groupdict()
                if seams.DATE_WORDS.search(parts["other"]) or not (other := self._days_meant(parts)):
                    continue
                if dataset.time == "both" and other.query.dataset == dataset.name and not parts.get("unit"):
                    continue  # "after the vet" turns on the hour, and a join knows only days
                join, times = self._join(dataset, other, parts)
                reading = self._simple(_without(text, match), dataset, label, [join], base, extra=times)
                narrows = other.query.dataset != dataset.name or other.query.order or reading.has("name")
                if (reading.evidence or base) and narrows:
                    yield reading

    def _days_meant(self, parts: Mapping[str, str]) -> QueryReading | None:
        """The records whose days a join's words name."""
        other = self._other(parts["other"], of_days=True)
        theirs = other and self.tables.datasets[other.query.dataset]
        if theirs and not theirs.tells_of_days and len(self.tables.load(theirs)):
            return other
        is_one_day = parts.get("the") or parts.get("since") or (parts.get("way") and not parts.get("unit"))
        occasion = occasions.find(parts["other"], self.tables) if is_one_day else None
        return QueryReading(occasion, []) if occasion else other

    def _one_day(self, text: str) -> QueryReading | None:
        other = self._days_meant({"other": text, "the": "the"})
        return other if other and (other.query.order or other.query.period) else None

    def _beside_an_event(self, text: str, dataset: Dataset, label: str, base: Query | None) -> Iterator[QueryReading]:
        if not (match := events.BESIDE.search(text)):
            return
        event, rest = self._simple(match["event"], dataset), _without(text, match)
        if event.left_over or not event.has("name") or self._simple(rest, dataset, label).has("past", "period"):
            return
        if span := events.period_beside(event.query, match["way"], self.tables):
            reading = self._simple(rest, dataset, label, base=base, extra=[Tagged("period", match[0], span)])
            is_open = reading.query.aggregate == "list" and not reading.query.order and span.end == datetime.max
            query = reading.query.but(order="next", limit=3) if is_open else reading.query
            yield replace(reading, query=query, tags=[*reading.tags, *event.tags])

    def _on_the_same_days(self, text: str, dataset: Dataset, label: str) -> Iterator[QueryReading]:
        """As in "how many days did I both run and swim"."""
        if (
            (both := seams.BOTH.fullmatch(text))
            and (other := self._other(both["other"].replace("on the same day", ""), True))
            and (other.query.dataset != dataset.name or re.search(r"\bboth\b|same day", text))
        ):
            join, times = self._join(dataset, other, {})
            reading = self._simple(both["first"].replace("times", "days"), dataset, label, [join], extra=times)
            if reading.evidence:
                yield reading

    def _join(
        self, dataset: Dataset, other: QueryReading, parts: Mapping[str, str | None]
    ) -> tuple[Join, list[Tagged]]:
        """Also the times that were said after the join's words, but belong to the whole question."""
        query, times = other.query.but(whether=False), []
        if query.order == "largest" and not other.has("order", "best", "frequent", "more"):
            query = query.but(order=None)  # "days I squatted" are all of them, though "my squat" is the heaviest
        if other.has("period") and not query.order and parts.get("since") not in ("since", "until"):
            times = [tag for tag in other.tags if tag.kind == "period"]
            query = query.but(period=None, others=())
        lead = parts.get("since") or ""
        if lead in ("after", "before") and parts.get("unit") and not (query.order or parts.get("the")):
            parts, lead = {**parts, "way": lead}, ""  # "after a short night"
        since = {"since": "since", "after": "since", "before": "before", "until": "before"}.get(lead)
        relation = since or ("not on" if query.aggregate == "days without" else "on")
        shift = _shift(dataset, self.tables.datasets[query.dataset], parts.get("unit") or "", parts.get("way") or "")
        if not query.by:
            query = query.but(aggregate="list", distinct="", per=None)
        join = Join.model_validate({"query": query, "relation": relation, "shift": 0 if since else shift})
        return join, times

    def _shares(self, text: str, dataset: Dataset, base: Query | None) -> Iterator[QueryReading]:
        if not (match := seams.SHARE.search(text)):
            return
        whole = self._simple(match["whole"], dataset)
        if whole.left_over:
            whole = self._other(match["whole"]) or whole
        same = whole.query.dataset == dataset.name
        if not same and dataset.time == "both":
            return  # what is still to come is no share of what has been
        counts = (whole.query.aggregate != "total" and not whole.has("measure")) or any(
            tag.kind == "noun" and tag.text.endswith("s") and tag.text != "expenses" for tag in whole.tags
        )
        aggregate = {"aggregate": "count" if counts else "total", "order": None, "whether": False}
        start = base if base and not whole.has("name") and same else whole.query if same else None
        part = self._simple(_without(text, match), dataset, base=start)
        if same and not base:  # the part lies within the whole
            part = replace(
                part, query=part.query.but(matches=tuple(dict.fromkeys([*whole.query.matches, *part.query.matches])))
            )
        period = whole.query.period or part.query.period
        if base and not whole.evidence:  # "how much of that was rent?"
            whole = replace(whole, query=base)
            aggregate["aggregate"] = base.aggregate if base.aggregate == "count" else "total"
        others = (whole.query.but(period=period, others=(), **aggregate),)
        query = part.query.but(period=period, others=others, relation="share", measure=others[0].measure, **aggregate)
        if query.but(others=(), relation="compare") != others[0]:
            yield QueryReading(query, [*part.tags, *whole.tags], [*part.left_over, *whole.left_over])

    def _ratios(self, text: str, dataset: Dataset) -> Iterator[QueryReading]:
        for pattern in seams.RATIOS:
            if not (match := pattern.search(text)):
                continue
            top = self._simple(match["top"], dataset)
            if top.left_over or not top.evidence:
                continue
            if "divide" not in match[0] and not self._simple(text, dataset).left_over:
                return
            if not (bottom := self._other(match["bottom"], earlier=top.query.period)):
                continue
            period = top.query.period or bottom.query.period
            sized = bottom.has("measure") and bottom.query.aggregate == "total"
            under = bottom.query.but(period=bottom.query.period or period, aggregate="total" if sized else "count")
            over = top.query.but(
                period=period, aggregate="count" if top.query.aggregate == "count" else "total", whether=False
            )
            yield QueryReading(over.but(others=(under,), relation="ratio"), top.tags)


def _without(text: str, match: re.Match[str]) -> str:
    return f"{text[: match.start()]} {text[match.end() :]}".strip(" ,")


def _shift(dataset: Dataset, other: Dataset, unit: str, way: str) -> int:
    """Days from the other's record to ours. A night is filed under the day on which it ends."""
    after, night = way in ("after", "following"), unit in ("night", "evening")
    if dataset.overnight and not other.overnight:
        return 1 if after or (night and not way) else 0
    if other.overnight and not dataset.overnight:
        return -1 if way == "before" else 0
    if way == "before":
        return -1
    return 1 if after and (unit in ("day", "morning") or dataset.overnight) else 0

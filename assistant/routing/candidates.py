"""Reads a request as each of its likely labels would. A reading that uses every word gains, and any other loses."""

from dataclasses import dataclass, replace

from assistant.questions.building import QueryReading
from assistant.routing import strays
from assistant.routing.route import TALK_LABEL, Past
from assistant.routing.scoring import LONGEST, Scorer
from core.language import stance

NOTES = "read notes"
ALWAYS_READ, WORTH_READING = 3, 0.06
COMPLETE, DATED, INCOMPLETE = 0.4, 0.1, -0.1
"""What a label gains: by a reading of every word, by one that only a time supports, and by any other."""
JOINED, HABIT = 0.3, 0.2
"""What it gains for each join, and for a price list that is asked in the present tense."""
ASKED_OF_A_LIST = 0.45
"""Any word can be missing from a list, so that is an answer only if the label is this sure."""
CLAIMED = 0.6
ASKING = ("order", "aggregate", "count", "versus")
A_WEEK = 7


@dataclass(frozen=True)
class Candidate:
    label: str
    score: float
    reading: QueryReading | None = None
    strays: tuple[str, ...] = ()
    """Where a tool takes no query: the words that it would drop."""

    @property
    def is_complete(self) -> bool:
        return bool(self.reading and self.reading.evidence and not self.reading.left_over)

    @property
    def has_only_a_time(self) -> bool:
        return bool(self.reading and not self.reading.evidence and not self.reading.left_over)


def ranked(scorer: Scorer, text: str, past: Past) -> list[Candidate]:
    """The labels that read, the best first."""
    scores = _reading_scores(scorer, text, past)
    likely = [
        label
        for place, label in enumerate(scores)
        if place < ALWAYS_READ or _is_worth_reading(scorer, label, scores[label], text)
    ]
    found = [candidate(scorer, label, scores[label], text, past) for label in likely]
    readings = [one.reading for one in found if one.reading]
    return sorted((_checked(scorer, one, text, readings) for one in found), key=lambda one: -one.score)


def candidate(scorer: Scorer, label: str, score: float, text: str, past: Past) -> Candidate:
    if not (intent := scorer.intents.get(label)) or not intent.datasets:
        return Candidate(label, score)
    readings = [scorer.reader.read(scorer.spelled(text), name, label, past.query) for name in intent.datasets]
    reading = max(readings, key=lambda reading: _merit(scorer, reading))
    if score < ASKED_OF_A_LIST and (absent := [tag for tag in reading.tags if not tag.is_found]):
        reading = replace(reading, left_over=[*reading.left_over, *absent])
    return Candidate(label, score + _gain(scorer, label, reading), reading)


def asks_tersely(scorer: Scorer, text: str) -> bool:
    """A question may have no question word: "fewest hours slept in a night"."""
    if len(text) > LONGEST:
        return False
    best = ranked(scorer, text, Past())[0]
    if not (best.is_complete and (reading := best.reading)):
        return False
    if stance.request(text) and reading.has("period") and not reading.has(*ASKING, "anchor"):
        return False  # "save 2000 by May" names no year
    period = reading.query.period
    looks_back = period and period.start < scorer.context.now and (period.end - period.start).days > A_WEEK
    sums_up = (reading.has("measure") or looks_back) and not reading.has("quantity")
    return bool(reading.has(*ASKING, "range", "by", "ever") or reading.query.joins or sums_up)


def _reading_scores(scorer: Scorer, text: str, past: Past) -> dict[str, float]:
    """A joined question is scored by its main part too, since "on days I ran" points at another area."""
    scores = {label: score for label, score in scorer.scores(text).items() if not label.startswith("change")}
    for label, intent in scorer.intents.items():
        if intent.claims and intent.claims(scorer.context, scorer.spelled(text)):
            return {label: max(scores[label], CLAIMED)}
    main = scorer.reader.main_part(scorer.spelled(text))
    if main == scorer.spelled(text):
        return scores
    for label, score in scorer.scores(main).items():
        if label in scores and score > max(scores[label], WORTH_READING):
            reading = candidate(scorer, label, 0, text, past).reading
            if reading and reading.query.joins:
                scores[label] = score
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def _is_worth_reading(scorer: Scorer, label: str, score: float, text: str) -> bool:
    """The classifier may not know a word that a dataset does, such as "shuteye"."""
    datasets = scorer.intents[label].datasets if label in scorer.intents else ()
    return any(score > WORTH_READING or scorer.reader.mentions(scorer.spelled(text), name) for name in datasets)


def _gain(scorer: Scorer, label: str, reading: QueryReading) -> float:
    # A budget is read over the spending, and must show by a word of its own that it is meant.
    borrows = scorer.intents[label].answer and len(scorer.labels_of(reading.query.dataset)) > 1
    if reading.left_over or (borrows and not reading.has("topic")):
        return INCOMPLETE
    if not reading.evidence:
        return DATED if reading.query.period else INCOMPLETE
    if reading.is_a_guess and not reading.has("when", "period", "aggregate", "count", "order", "asks"):
        return DATED
    dataset = scorer.reader.tables.datasets[reading.query.dataset]
    if not reading.has("anchor", "name", "noun") and not len(scorer.reader.tables.load(dataset)):
        return INCOMPLETE
    is_a_price = dataset.time == "none" and dataset.measures and reading.has("name") and not reading.has(*ASKING)
    sureness = min(1.25, 0.3 + reading.evidence / 2)
    return COMPLETE * sureness + JOINED * len(reading.query.joins) + (HABIT if is_a_price else 0)


def _merit(scorer: Scorer, reading: QueryReading) -> tuple[bool, int, float]:
    """Of one label's datasets, the one that fits the words and the tense."""
    query, tables = reading.query, scorer.reader.tables
    is_over = bool(query.period and query.period.end <= tables.now)
    looks_back = reading.has("past") or query.order == "latest" or is_over
    in_tense = looks_back == (tables.datasets[query.dataset].time == "past")
    # What is expected has no end, so its average for each month says nothing.
    in_tense &= not (tables.datasets[query.dataset].time == "both" and query.per and not query.period)
    dropped = len(reading.unknown) + len(reading.left_over)
    return bool(reading.evidence and not dropped), -dropped, min(reading.evidence, 2.5) + in_tense


def _checked(scorer: Scorer, one: Candidate, text: str, readings: list[QueryReading]) -> Candidate:
    """A tool that proves nothing about the words must not win only because a query owned up to one."""
    if one.reading or one.label in (TALK_LABEL, NOTES) or one.label not in scorer.intents:
        return one
    if not strays.apply_to(scorer, one.label):
        return replace(one, score=one.score + INCOMPLETE)
    if dropped := strays.find(scorer, one.label, text, readings):
        return replace(one, score=one.score + 2 * INCOMPLETE, strays=dropped)
    return one

"""Finds trips: by the signs of being away, and where those are too few, by a break in habits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from features.timeline.logic.trips import mentions
from features.timeline.logic.trips.absences import Absence, find_absences
from features.timeline.logic.trips.dating import HomeLife
from features.timeline.logic.trips.descriptors import Descriptor
from features.timeline.logic.trips.evidence import TripEvidence
from features.timeline.logic.trips.fees import tie_fees
from features.timeline.logic.trips.homes import Homes
from features.timeline.logic.trips.judging import TripJudge
from features.timeline.logic.trips.pacing import paced
from features.timeline.logic.trips.posting import LONGEST_DELAY
from features.timeline.logic.trips.purchases import Purchase, read_purchases
from features.timeline.logic.trips.shops import tell_shops_apart
from features.timeline.logic.trips.signs import SEEN_THERE, AwaySign, is_within, new_shop_sign, payment_signs


@dataclass(frozen=True, eq=False)
class Findings:
    spans: Sequence[tuple[int, int]]
    """The first and last day of each trip, in order."""
    signs: Sequence[AwaySign]
    purchases: Sequence[Purchase]
    """Both are in order of their days."""
    homes: Homes


def find_trips(evidence: TripEvidence, descriptors: dict[tuple[str, str], Descriptor] | None = None) -> Findings:
    purchases = read_purchases(evidence.payments, {} if descriptors is None else descriptors)
    tell_shops_apart(purchases)
    tie_fees(purchases)
    homes = Homes(purchases, evidence.country)
    signs = [
        *payment_signs(purchases, homes),
        *mentions.calendar_signs(evidence.events, homes),
        *mentions.journal_signs(evidence.mentions, homes),
    ]
    absences = [one for one in find_absences(purchases, signs) if one.last <= evidence.today]
    signs += [new_shop_sign(one, homes) for one in _at_new_shops(purchases, absences, homes)]
    signs = sorted((sign for sign in signs if sign.day <= evidence.today), key=lambda sign: sign.day)
    judge = TripJudge(signs, HomeLife(purchases), homes, purchases, absences)
    spans = [span for run in paced(judge.runs()) for span in judge.trips_in(run)]
    taken = {day for first, last in spans for day in range(first - 1, last + 2)}
    unclaimed = [one for one in absences if taken.isdisjoint(range(one.first, one.last + 1))]
    spans += [(one.first, one.last) for one in unclaimed if judge.is_trip_by_habits(one)]
    return Findings(_joined(sorted(spans)), signs, purchases, homes)


def _at_new_shops(purchases: Sequence[Purchase], absences: Sequence[Absence], homes: Homes) -> Iterator[Purchase]:
    """Where the bank prints towns, a shop with none is probably online."""
    near = {day: one for one in absences for day in range(one.first, one.last + LONGEST_DELAY + 1)}
    for one in purchases:
        is_new = one.other_visits == 0 and (one.presence >= SEEN_THERE or not homes.prints_towns(one))
        if is_new and (absence := near.get(one.day)) and is_within(one, absence.first, absence.last):
            yield one


def _joined(spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for first, last in spans:
        if joined and first <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return joined

"""Weighs each purchase as a sign of being away, or of being at home."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from features.timeline.logic.trips import gazetteer
from features.timeline.logic.trips.gazetteer import Place, km_between, lies_in
from features.timeline.logic.trips.homes import NEIGHBOURHOOD_KM, SEASON, USUAL_SHARE, Homes
from features.timeline.logic.trips.pacing import paced
from features.timeline.logic.trips.posting import LONGEST_DELAY, origins
from features.timeline.logic.trips.purchases import Purchase
from features.timeline.logic.trips.shops import HABIT, Occasions
from features.timeline.logic.trips.towns import Certainty
from features.timeline.logic.trips.wordings import word_set

BY_CERTAINTY = {Certainty.SURE: 1.0, Certainty.LIKELY: 0.85, Certainty.CODE: 0.7, Certainty.HINT: 0.75}
LONE_FEE, NEW_SHOP, NEAR_DAYS = 0.45, 0.4, 5
UNKNOWN_TOWN, LONGEST_STAY = 0.6, 30
SEEN_THERE, ON_THE_WAY_KM = 0.8, 150
"""The presence from which a purchase shows a visit, and how far around it vouches for others."""


class SignKind(StrEnum):
    TOWN = "town"
    FOREIGN = "foreign"
    LODGING = "lodging"
    NEW_SHOP = "new shop"
    CALENDAR = "calendar"
    JOURNAL = "journal"


@dataclass(frozen=True, slots=True, eq=False)
class AwaySign:
    kind: SignKind
    day: int
    weight: float
    """A meal paid for in a far town counts 1. A usual shop there counts 0, and only shows a visit."""
    place: Place | None = None
    purchase: Purchase | None = None
    until: int | None = None
    """The last day of an event that lasts."""
    record: str = ""
    title: str = ""

    @property
    def exact(self) -> bool:
        return not self.purchase or self.purchase.exact

    @property
    def is_lodging(self) -> bool:
        return bool(self.purchase and self.purchase.is_lodging)


def is_within(sign: AwaySign | Purchase, first: int, last: int, least: float = 0.15) -> bool:
    """Whether it may well date from these days."""
    if isinstance(sign, AwaySign) and sign.until:
        return sign.day <= last and sign.until >= first
    if sign.exact or not first <= sign.day <= last + LONGEST_DELAY:
        return first <= sign.day <= last
    whole = origins(sign.day, False, sign.day - LONGEST_DELAY, sign.day).sum()
    return bool(origins(sign.day, False, first, last).sum() >= least * whole)


def payment_signs(purchases: Sequence[Purchase], homes: Homes) -> list[AwaySign]:
    """It also sets each purchase's `at_home` and `other_visits`."""
    present = [one for one in purchases if one.presence]
    _forget_usual_currencies(present, homes)
    at_till = Occasions(present, lambda one: (one.shop, one.branch))
    there = Occasions(present, lambda one: (one.shop, one.place, bool(one.foreign)))
    in_town = Occasions(present, lambda one: one.place)
    agreed = _agreed_hints([one for one in paced(present) if one.place and there.around(one) < HABIT], homes)
    unknown = _in_unknown_towns(present, homes)
    signs = []
    for one in paced(present):
        certainty = homes.certainty(one)
        # A town's name that turns up in shops' names all year is only a word.
        is_hinted = one in agreed and in_town.around(one) < HABIT and not _is_named_after(one)
        place = one.place if certainty > Certainty.HINT or is_hinted else None
        away = homes.is_away(place, one.day // 7) if place else None
        if place and away is None and place.kind == "town" and is_hinted:
            away = True
        weight = one.presence * (0.6 if one.payment.category == "Fuel" else 1)
        if away is False:
            one.at_home = one.presence
        elif one.foreign:
            is_online = one.presence < 1 and there.around(one) >= HABIT - 1
            signs.append(AwaySign(SignKind.FOREIGN, one.day, 0 if is_online else weight, place if away else None, one))
        elif away:
            weight *= BY_CERTAINTY[certainty] if there.around(one) < HABIT else 0
            signs.append(AwaySign(SignKind.TOWN, one.day, weight, place, one))
        elif one in unknown:
            signs.append(AwaySign(SignKind.TOWN, one.day, UNKNOWN_TOWN * weight, None, one))
        elif at_till.around(one) >= HABIT:
            is_anywhere = (one.payment.basis == "brand" and not one.branch) or one.payment.category == "Cash"
            one.at_home = one.presence * (0.4 if is_anywhere else 0.9)
        elif one.is_lodging:
            signs.append(AwaySign(SignKind.LODGING, one.day, NEW_SHOP, _hinted(one, homes), one))
        else:
            one.other_visits = at_till.around(one, 365) - 1
    return [*_without_orders(signs, in_town), *_lone_fees(purchases)]


def new_shop_sign(one: Purchase, homes: Homes) -> AwaySign:
    return AwaySign(SignKind.NEW_SHOP, one.day, NEW_SHOP * one.presence, _hinted(one, homes), one)


def _without_orders(signs: Sequence[AwaySign], in_town: Occasions) -> Iterator[AwaySign]:
    """A shop that could be online counts only near a sure visit, or among other shops of a town that is seldom seen."""
    placed = [sign for sign in signs if sign.place and sign.weight]
    for sign in paced(signs):
        one = sign.purchase
        if not (one and sign.place and sign.weight) or one.presence >= SEEN_THERE:
            yield sign
            continue
        start, stop = (
            bisect_left(placed, sign.day + days, key=lambda s: s.day) for days in (-NEAR_DAYS, NEAR_DAYS + 1)
        )
        near = [other.purchase for other in placed[start:stop] if other.purchase and _on_one_way(sign, other)]
        is_vouched_for = any(other.presence >= SEEN_THERE for other in near)
        is_among_others = len({other.shop for other in near}) >= 3 and in_town.around(one) < HABIT
        yield sign if is_vouched_for or is_among_others else replace(sign, weight=0)


def _is_named_after(one: Purchase) -> bool:
    """Whether a town overseas is merely part of the shop's name, since it was not paid in that town's money."""
    if not one.place or one.foreign or one.descriptor.where.certainty > Certainty.HINT:
        return False
    return gazetteer.currency_of().get(one.place.country) != one.payment.currency


def _on_one_way(sign: AwaySign, other: AwaySign) -> bool:
    if not (sign.place and other.place) or sign.place.country != other.place.country:
        return False
    is_rough = sign.kind is SignKind.FOREIGN or "country" in (sign.place.kind, other.place.kind)
    return is_rough or km_between(sign.place, other.place) <= ON_THE_WAY_KM


def _hinted(one: Purchase, homes: Homes) -> Place | None:
    """Good enough to name a trip by, if it stood where a town does and is in the person's own country."""
    if not one.place or one.place.country != homes.country or one.descriptor.where.certainty is not Certainty.LIKELY:
        return None
    return one.place if homes.is_away(one.place, one.day // 7) else None


def _forget_usual_currencies(present: Sequence[Purchase], homes: Homes) -> None:
    """Money that is handed over most weeks is that of home, or of a workplace over the border."""
    weeks = defaultdict(set)
    for one in present:
        if one.foreign and one.presence == 1:
            weeks[one.foreign].add(one.day // 7)
    for one in present:
        if one.foreign:
            week, paid = one.day // 7, weeks[one.foreign]
            seasons = (range(week - SEASON + 1, week + 1), range(week, week + SEASON))
            is_own = one.foreign == gazetteer.currency_of().get(homes.country or "") and homes.towns(one.day)
            if is_own or any(len(paid.intersection(season)) >= USUAL_SHARE * SEASON for season in seasons):
                one.foreign = ""


def _in_unknown_towns(present: Sequence[Purchase], homes: Homes) -> set[Purchase]:
    """Where a bank prints towns, a word that ends several shops' names for some days, and never again, is one."""
    filler = word_set("bank", "filler")
    by_ending = defaultdict(list)
    for one in paced(present):
        if homes.prints_towns(one) and one.descriptor.where.certainty <= Certainty.HINT:
            words = [word for word in one.descriptor.words.split() if len(word) > 3 and word not in filler]
            if len(words) > 1:
                by_ending[words[-1]].append(one)
    return {
        one
        for paid in by_ending.values()
        if paid[-1].day - paid[0].day <= LONGEST_STAY
        and len({one.shop for one in paid if one.presence >= SEEN_THERE}) >= 3
        for one in paid
    }


def _agreed_hints(placed: Sequence[Purchase], homes: Homes) -> set[Purchase]:
    """Those whose town another shop of the same days names too."""
    open_to_doubt = [one for one in paced(placed) if one.place and homes.is_away(one.place, one.day // 7) is not False]
    agreed = set()
    for index, one in paced(enumerate(open_to_doubt)):
        for other in open_to_doubt[index + 1 : index + 40]:
            if other.day - one.day > NEAR_DAYS:
                break
            if one.place and other.place and one.payment.name[:4].lower() != other.payment.name[:4].lower():
                if _agree(one.place, other.place):
                    agreed |= {one, other}
            elif one.place and one.place == other.place and one.shop != other.shop:
                agreed |= {one, other}  # both names may open with the town's
    return agreed


def _agree(one: Place, other: Place) -> bool:
    if one.kind == other.kind == "town":
        return lies_in(one, other, NEIGHBOURHOOD_KM / 2)
    return one == other or ("country" not in (one.kind, other.kind) and lies_in(one, other, NEIGHBOURHOOD_KM))


def _lone_fees(purchases: Sequence[Purchase]) -> Iterator[AwaySign]:
    """Fees whose purchase is unknown. One that comes month after month belongs to a subscription."""
    lone = [one for one in purchases if one.descriptor.is_fee and not (one.fee_for or one.presence)]
    of_that_size = Occasions(lone, lambda one: one.payment.amount)
    online = Counter(
        one.payment.day for one in purchases if one.foreign and not one.presence and not one.descriptor.is_fee
    )
    same_week = Counter(one.day // 7 for one in lone)
    for fee in lone:
        is_monthly = of_that_size.around(fee) >= HABIT and same_week[fee.day // 7] < 3
        if fee.payment.amount < 0 and not (fee.payment.scheduled or online[fee.payment.day] or is_monthly):
            yield AwaySign(SignKind.FOREIGN, fee.day, LONE_FEE, None, fee)

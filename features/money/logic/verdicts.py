"""CANCEL, KEEP or WATCH for each recurring payment, with the evidence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import pairwise
from statistics import mean
from typing import Literal

from core import wording
from core.language.negation import is_negated
from features.money.logic.categories import ESSENTIAL, GYM, HABITS, SHOPS, SIMILAR
from features.money.logic.recurring.schedule import Charge, near
from features.money.logic.recurring.series import JUMP, Repayment, Series
from features.money.logic.units import show
from features.money.logic.words import WORDS

Call = Literal["cancel", "watch", "keep"]
CALLS: tuple[Call, ...] = ("cancel", "watch", "keep")
IDLE_DAYS, RENEWAL_DAYS, RECENT_DAYS, RISE_DAYS = 42, 30, 120, 190
STILL_CHARGED = "still charged"
LARGE_SHARE, HEAVY_SHARE = 0.05, 0.15
_UNUSED = re.compile(
    r"\bunused\b|\b(?:not|never|no longer|stopped|barely|hardly|rarely|\w+n['’]?t)\s+"
    r"(?:(?:really|even|ever|been|much)\s+)*"
    r"(?:us(?:e|ed|ing)|watch\w*|listen\w*|open\w*|read\w*|play\w*|need\w*|go(?:ne|ing)?|been to|touch\w*|visit\w*)\b"
    r"(?!\s+(?:to cancel|without|anything (?:but|else|except)))|\b(?:should|must|want to|need to|going to) cancel",
    re.I,
)
_ONCE = re.compile(r"\b(?:today|tonight|yesterday|tomorrow|last night|this (?:morning|evening|week|weekend))\b", re.I)
_QUESTION = re.compile(r"(?:^|(?<=[.!?\n]))[^.!?\n]*\?")
_KEPT = re.compile(r"\b(?:not|never|\w+n['’]?t)\s+(?:\w+\s+){0,2}cancel", re.I)
_USED = re.compile(r"\b(?:us(?:e|ed|ing)|watch\w*|listen\w*|love|keep|play\w*|read\w*)\b", re.I)
_CLAUSE = re.compile(
    r"[;!?\n]|\.\s|\bbut\b|\b(?:and|so|because|since|as)\s+(?=(?:I|we)\b)|,\s*(?=(?:I|we|only|just)\b)", re.I
)


@dataclass(frozen=True)
class Reason:
    """`short` is for the model, in a word or two."""

    call: Call
    short: str
    text: str
    stake: int | None = None
    """The money a year that it is about, where that is not the whole payment."""
    sources: Sequence[str] = ()
    """The records that `text` quotes."""


@dataclass(frozen=True)
class Verdict:
    series: Series
    call: Call
    evidence: Sequence[Reason]

    @property
    def saving(self) -> int:
        return self.series.own_yearly if self.call == "cancel" else 0

    @property
    def lead(self) -> Reason:
        """Of the reasons for the call, the one with the most money at stake."""
        return max((reason for reason in self.evidence if reason.call == self.call), key=self._stake_of)

    @property
    def stake(self) -> int:
        return self.saving or self._stake_of(self.lead)

    def _stake_of(self, reason: Reason) -> int:
        return self.series.own_yearly if reason.stake is None else reason.stake


@dataclass(frozen=True)
class Finances:
    """What the rest of LifeOS knows. `budget` and `income` are a month's, in minor units of `currency`."""

    today: date
    currency: str
    budget: int = 0
    income: int = 0
    notes: Mapping[str, Sequence[tuple[date, str, int]]] = field(default_factory=dict)
    """By a payment's name, the day, text and id of the notes that may mention it, newest first."""
    training_days: Sequence[date] = ()
    gym_days: Sequence[date] = ()

    @property
    def means(self) -> tuple[int, str]:
        return (self.budget, "budget") if self.budget else (self.income, "income")


def judge(payments: Sequence[Series], finances: Finances) -> list[Verdict]:
    """The largest sum a year first. Transfers and pay get no verdict, nor does what has stopped."""
    costs = [s for s in payments if s.kind in ("subscription", "bill") and not (s.mark and s.mark.dismissed)]
    running = [_as_noted(series, finances) for series in costs if series.running]
    uses = [(series, _use(series, finances)) for series in running]
    # One that is to go anyway is no reason to drop another.
    staying = [series for series, use in uses if all(item.call != "cancel" for item in use)]
    alike = {category: [s for s in staying if s.category == category and s.own_amount] for category in SIMILAR}
    strain = _strain(staying, finances)
    verdicts = [_verdict(series, use, alike.get(series.category, []), strain, finances) for series, use in uses]
    verdicts += [
        Verdict(series, "watch" if series.category in ESSENTIAL else "cancel", late)
        for series in costs
        if (late := _charged_after_cancelling(series, payments))
    ]
    return sorted(verdicts, key=lambda v: (v.call == "keep", -v.stake, CALLS.index(v.call)))


def _verdict(
    series: Series, use: Sequence[Reason], alike: Sequence[Series], strain: str, finances: Finances
) -> Verdict:
    in_use = any(item.call == "keep" for item in use)
    rise = list(_price_rise(series, finances.today))
    overlap = list(_overlap(series, alike)) if series.own_amount else []
    evidence = [*use, *_double(series, finances.today), *_trial(series, finances.today), *rise, *overlap]
    evidence += [*_renewal(series, finances.today), *_share(series, finances)]
    if (rise or strain) and overlap and not use and series is max(alike, key=lambda other: other.own_yearly):
        why = "its price is rising" if rise else strain
        evidence.append(Reason("cancel", "overlaps", f"Your dearest {series.category.lower()} service, and {why}."))
    evidence += _paid_back(series)
    if series.category in ESSENTIAL or not series.own_amount:
        evidence = [replace(e, call="watch") if e.call == "cancel" else e for e in evidence]
    if series.category in ESSENTIAL:
        evidence.append(Reason("keep", "essential", f"An essential bill ({series.category.lower()})."))
    elif in_use:
        evidence = [replace(e, call="keep") if e in overlap else e for e in evidence]
    if not evidence:
        evidence.append(Reason("keep", "steady", "Nothing speaks against it."))
    evidence.sort(key=lambda item: CALLS.index(item.call))
    return Verdict(series, evidence[0].call, evidence)


def _strain(payments: Sequence[Series], finances: Finances) -> str:
    """Words for it, if subscriptions together weigh heavily on the budget."""
    whole, name = finances.means
    monthly = sum(s.own_yearly for s in payments if s.kind == "subscription" and s.currency == finances.currency) / 12
    return (
        f"subscriptions take {monthly / whole:.0%} of your {name}" if whole and monthly >= HEAVY_SHARE * whole else ""
    )


def _on(charge: Charge) -> str:
    return wording.day(date.fromordinal(charge.day))


def _use(series: Series, finances: Finances) -> list[Reason]:
    """A gap in the workout log is only a hint, so it never overrules a note that says to keep the gym."""
    noted, logged = list(_noted(series, finances)), list(_gym_use(series, finances))
    if any(reason.call == "keep" for reason in noted):
        logged = [replace(reason, call="watch") if reason.call == "cancel" else reason for reason in logged]
    return [*noted, *logged]


def _mentions(series: Series, finances: Finances) -> Iterator[tuple[str, str, str]]:
    """Newest first: the words about it, the whole note as a quote, and the note as a source."""
    name = re.compile(rf"(?<!\w){re.escape(series.name.rstrip('+'))}(?!\w)", 0 if len(series.name) < 5 else re.I)
    for day, text, note in finances.notes.get(series.name, ()):
        clauses = _CLAUSE.split(_QUESTION.sub("", text))
        for place, clause in enumerate(clauses):
            if name.search(clause):
                # "I pay for Hulu but never watch it" speaks of it in the next clause.
                said = " ".join([clause, *(c for c in clauses[place + 1 : place + 2] if re.search(r"\bit\b", c))])
                yield said, f"Your note of {wording.day(day)}: “{wording.shorten(text, 120)}”", f"note:{note}"


def _noted(series: Series, finances: Finances) -> Iterator[Reason]:
    """The newest note that speaks of using it decides."""
    for said, quote, source in _mentions(series, finances):
        if _UNUSED.search(said) and not _KEPT.search(said):
            if _ONCE.search(said):
                continue
            yield Reason("cancel", "unused", quote, sources=[source])
            return
        if _USED.search(said) or _KEPT.search(said):
            yield Reason("keep", "in use", quote, sources=[source])
            return


def _as_noted(series: Series, finances: Finances) -> Series:
    """What comes back inside the pay shows in no statement, so a note may say it. The newest such note decides."""
    for said, _, source in _mentions(series, finances) if not series.repaid else ():
        if found := WORDS.find(said, "repaid.said"):
            if is_negated(said, found[0]) or WORDS.has(said, "repaid.unsure"):
                break
            amount = series.amount // 2 if WORDS.has(said, "repaid.half") else series.amount
            return replace(series, repaid=Repayment(amount, "", source))
    return series


def _paid_back(series: Series) -> Iterator[Reason]:
    if not (repaid := series.repaid):
        return
    part = f"{show(repaid.amount, series.currency)} of each charge" if series.own_amount else "Each charge"
    by = f" by {repaid.payer}" if repaid.payer else ", going by your note" if repaid.source.startswith("note") else ""
    cost = f"{show(series.own_amount, series.currency)} {series.cadence.per}" if series.own_amount else "nothing"
    short = "partly paid back" if series.own_amount else "paid back"
    yield Reason("keep", short, f"{part} is paid back{by}, so it costs you {cost}.", sources=[repaid.source])


def _gym_use(series: Series, finances: Finances) -> Iterator[Reason]:
    """No gym workout is evidence only from someone who logged others, before and during those weeks."""
    if series.category != GYM or not series.charges:
        return
    since = finances.today - timedelta(days=IDLE_DAYS)
    if visits := sum(since <= day <= finances.today for day in finances.gym_days):
        yield Reason("keep", "in use", f"You logged {wording.count(visits, 'gym workout')} in the last six weeks.")
        return
    others = sum(since <= day <= finances.today for day in finances.training_days)
    paying = series.charges[0].day <= since.toordinal() <= series.charges[-1].day
    if paying and others >= 3 and min(finances.training_days) <= since:
        last = f" The last was on {wording.day(max(finances.gym_days))}." if finances.gym_days else ""
        yield Reason("cancel", "unused", f"No gym workout in six weeks, though you trained on {others} days.{last}")


def _price_rise(series: Series, today: date) -> Iterator[Reason]:
    if series.variable:
        yield from _jump(series)
        return
    if len(series.prices) < 2:
        return
    old, new = series.prices[-2:]
    recent = today.toordinal() - new.day <= max(RISE_DAYS, series.cadence.days)
    # A single cheaper turn, as after a credit, is no old price.
    back = len(series.prices) > 2 and series.prices[-3].amount == new.amount
    if recent and new.amount >= 1.02 * old.amount and not back and not _was_trial(old, new, series):
        prices = f"{show(old.amount, series.currency)} to {show(new.amount, series.currency)}"
        text = f"Up {new.amount / old.amount - 1:.0%}, from {prices}, on {_on(new)}."
        yield Reason("watch", "price up", text, round(series.yearly * (1 - old.amount / new.amount)))


def _jump(series: Series) -> Iterator[Reason]:
    """A variable bill whose last two charges are far above all of the year before, whatever the season."""
    year = max(3, round(series.cadence.a_year))
    earlier, latest = series.charges[-year - 2 : -2], series.charges[-2:]
    if len(earlier) < 3 or min(c.amount for c in latest) < JUMP * max(c.amount for c in earlier):
        return
    old, new = (mean(charge.amount for charge in charges) for charges in (earlier, latest))
    prices = f"about {show(old, series.currency)} to {show(new, series.currency)}"
    text = f"Up {new / old - 1:.0%}, from {prices}, since {_on(latest[0])}."
    yield Reason("watch", "price up", text, round((new - old) * series.cadence.a_year))


def _was_trial(cheap: Charge, full: Charge, series: Series) -> bool:
    opening = cheap.day <= series.charges[0].day and 0 < full.day - cheap.day <= 100
    return opening and (cheap.amount <= 0.35 * full.amount or "trial" in cheap.description.lower())


def _trial(series: Series, today: date) -> Iterator[Reason]:
    if series.kind != "subscription" or not series.charges or len(series.strays) > 2:
        return
    for cheap, full in pairwise(sorted([*series.strays, *series.prices[:2]])):
        if _was_trial(cheap, full, series) and today.toordinal() - full.day <= RISE_DAYS:
            yield Reason(
                "watch", "trial ended", f"A trial at {show(cheap.amount, series.currency)} turned paid on {_on(full)}."
            )
            return


def _double(series: Series, today: date) -> Iterator[Reason]:
    for stray in reversed(series.strays):
        if today.toordinal() - stray.day > RECENT_DAYS:
            return
        if any(charge.amount == stray.amount for charge in near(series.charges, stray.day, 3)):
            text = f"Charged {show(stray.amount, series.currency)} twice around {_on(stray)}."
            yield Reason("watch", "charged twice", text, stray.amount)
            return


def _overlap(series: Series, alike: Sequence[Series]) -> Iterator[Reason]:
    if others := list(dict.fromkeys(other.name for other in alike[:5] if other is not series)):
        yield Reason("watch", "overlaps", f"Overlaps with {wording.listing(others)} ({series.category.lower()}).")


def _renewal(series: Series, today: date) -> Iterator[Reason]:
    if series.cadence.a_year <= 2 and ((due := next(series.due_dates(today))) - today).days <= RENEWAL_DAYS:
        yield Reason(
            "watch", "renews soon", f"Renews around {wording.day(due)} for {show(series.amount, series.currency)}."
        )


def _share(series: Series, finances: Finances) -> Iterator[Reason]:
    whole, name = finances.means
    if whole and series.own_amount and series.currency == finances.currency:
        share = series.own_yearly / 12 / whole
        call: Call = "watch" if share >= LARGE_SHARE and series.kind == "subscription" else "keep"
        size = f"{share:.1%}" if share >= 0.001 else "Under 0.1%"
        yield Reason(call, "costly" if call == "watch" else "affordable", f"{size} of your monthly {name}.")


def _charged_after_cancelling(series: Series, payments: Sequence[Series]) -> list[Reason]:
    """On any account, and at a new price too where the merchant sells nothing else."""
    if not series.mark or not series.mark.cancelled_on:
        return []
    day = series.mark.cancelled_on
    others = [one for one in payments if one.merchant == series.merchant and one is not series and not one.incoming]
    restarted = [one for one in others if one.charges and one.charges[0].day > day.toordinal() and not one.mark]
    bought_before = sum(stray.day <= day.toordinal() for stray in series.strays) > 2
    only_this = len(others) == len(restarted) and not bought_before and series.category not in HABITS | SHOPS
    like = [
        charge
        for charge in [*series.strays, *(charge for one in restarted for charge in one.charges)]
        if abs(charge.amount - series.amount) <= (0.6 if only_this else 0.1) * series.amount
    ]
    since = max(day, series.mark.settled_on or day).toordinal()
    late = sorted(charge for charge in [*series.charges, *like] if charge.day > since)
    said = f"though you marked it cancelled on {wording.day(day)}"
    return [
        Reason("cancel", STILL_CHARGED, f"Charged {show(c.amount, series.currency)} on {_on(c)}, {said}.")
        for c in late[-3:]
    ]

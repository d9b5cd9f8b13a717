"""The review: a verdict on each recurring payment, and what cancelling would save."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from core import wording
from core.cards import Action, Answer, Card, Fact, Item, Tone
from core.language.words import terms
from core.query import engine
from core.query.query import Query
from core.subjects import CoreSubject
from features.health import public as health
from features.health.public import HealthSubject
from features.money.logic import repayments, verdicts
from features.money.logic.categories import GYM, MOVED
from features.money.logic.recurring.series import Series
from features.money.logic.repayments import Credit
from features.money.logic.units import show, show_short, to_decimal, to_minor
from features.money.logic.verdicts import Call, Finances, Verdict
from features.money.services import habits
from features.money.services.ledger import has_money, ledger
from features.money.services.missing import IMPORT, NO_STATEMENTS
from features.money.sql import transactions
from features.money.sql.mentions import notes_naming
from features.money.subjects import MoneySubject
from features.shared import queries
from features.shared.context import Context

TONES: dict[Call, Tone] = {"cancel": "bad", "watch": "warn", "keep": "good"}
ITEMS, FACTS, NAME_CHARS = 60, 3, 24


def review(context: Context) -> Answer:
    if not has_money(context.workspace):
        return Answer(Card("money_review", NO_STATEMENTS, actions=[IMPORT]), "money")
    judged, covers = current_verdicts(context), ledger(context.workspace).coverage.whole
    if not judged:
        headline = "No running subscriptions or bills were found. It takes three charges, or two if they are yearly."
        return Answer(Card("money_review", headline, covers=covers), "money")
    savings: dict[str, int] = {}
    for verdict in judged:
        savings[verdict.series.currency] = savings.get(verdict.series.currency, 0) + verdict.saving
    data = {"yearly_saving": {code: to_decimal(amount, code) for code, amount in savings.items()}}
    shown = judged[:ITEMS]
    quoted = _sources(shown)
    card = Card("money_review", _headline(judged), list(map(_item, shown)), covers=covers, data=data, sources=quoted)
    return Answer(card, "money", [_fact(verdict) for verdict in judged[:FACTS]])


def of_some(context: Context, query: Query) -> Answer:
    """What giving up the things that the query names would save, with the verdict on each that recurs."""
    matches = [match for one in (query, *query.others) for match in one.matches]
    if not matches or not has_money(context.workspace):
        return review(context)
    known = queries.tables(context)
    results = [engine.run(Query(dataset=one.dataset, matches=one.matches), known) for one in (query, *query.others)]
    names = {result.rows.fields["merchant"].at(row) for result in results for row in result.found.tolist()}
    judged = [one for one in current_verdicts(context) if one.series.name in names and one.series.running]
    if not judged or (query.dataset == "transactions" and len(judged) < len(names)):
        if stopped := _stopped(context, names):
            return stopped
        return habits.saving(context, matches) if names else queries.answer(context, query)
    payments = [one.series for one in judged]
    named = wording.listing(list(dict.fromkeys(series.name for series in payments)))
    headline = f"Cancelling {named} would save {_total(payments, 12)} a month, or {_total(payments)} a year"
    if not any(series.own_amount for series in payments):
        headline = f"Cancelling {named} would save you nothing"
    headline += ", after what is paid back." if any(series.repaid for series in payments) else "."
    if len(judged) == 1:
        headline += f" The verdict is “{judged[0].call}”. {judged[0].lead.text}"
    return Answer(Card("money_review", headline, list(map(_item, judged)), sources=_sources(judged)), "money")


def _stopped(context: Context, names: set[str]) -> Answer | None:
    """If these merchants have charged nothing since their regular payments ended."""
    book = ledger(context.workspace)
    named = [one for one in book.payments if one.name in names and one.charges and not one.incoming]
    if not named or {one.name for one in named} != names:
        return None
    if any(one.running or (one.strays and one.strays[-1].day > one.charges[-1].day) for one in named):
        return None
    if any(one.mark and one.mark.dismissed for one in named):
        return None
    latest = {one.name: one for one in sorted(named, key=lambda one: one.charges[-1])}.values()
    told = [
        f"{one.name} has stopped. Its last charge was {show(last.amount, one.currency)} on "
        f"{wording.day(date.fromordinal(last.day))}."
        for one in latest
        for last in one.charges[-1:]
    ]
    sources = [f"transaction:{one.charges[-1].id}" for one in latest]
    return Answer(Card("money_review", " ".join(told), sources=sources), "money")


def _sources(shown: Sequence[Verdict]) -> list[str]:
    quoted = [source for one in shown for reason in one.evidence for source in reason.sources]
    return quoted + [f"transaction:{one.series.charges[-1].id}" for one in shown if one.series.charges]


def current_verdicts(context: Context) -> list[Verdict]:
    def judge() -> list[Verdict]:
        payments = ledger(context.workspace).payments
        running = [series for series in payments if series.running and not series.incoming]
        gym = any(series.category == GYM for series in running)
        finances = Finances(
            context.today,
            profile.currency,
            to_minor(profile.monthly_budget, profile.currency) if profile.monthly_budget else 0,
            to_minor(profile.monthly_income, profile.currency) if profile.monthly_income else 0,
            _notes(context, sorted({series.name for series in running if series.kind != "transfer"})),
            sorted(health.training_days(context)) if gym else (),
            sorted(health.gym_days(context)) if gym else (),
        )
        return verdicts.judge(repayments.with_repayments(payments, _credits(context, running)), finances)

    profile = context.profile
    subjects = [MoneySubject.MONEY, CoreSubject.NOTES, HealthSubject.WORKOUTS]
    return context.workspace.cached(
        "money.verdicts",
        subjects,
        judge,
        context.today,
        profile.currency,
        profile.monthly_budget,
        profile.monthly_income,
    )


def _credits(context: Context, payments: Sequence[Series]) -> list[Credit]:
    if (first := repayments.earliest_day(payments)) is None:
        return []
    with context.workspace.read() as db:
        return [Credit(*row) for row in transactions.credits(db, first, MOVED)]


def _total(payments: Sequence[Series], parts: int = 1, own: bool = True) -> str:
    """A year's, with one figure for each currency. With `own`, what is paid back is left out."""
    sums = Counter[str]()
    for series in payments:
        sums[series.currency] += series.own_yearly if own else series.yearly
    return wording.listing([show(amount / parts, code) for code, amount in sums.items()])


def _notes(context: Context, names: Sequence[str]) -> dict[str, list[tuple[date, str, int]]]:
    with context.workspace.read() as db:
        return {name: notes_naming(db, terms(name)) for name in names}


def _headline(judged: Sequence[Verdict]) -> str:
    cancel = [verdict.series for verdict in judged if verdict.call == "cancel"]
    watch = sum(verdict.call == "watch" for verdict in judged)
    first = judged[0]
    rise = ""
    if first.call == "watch" and first.lead.short == "price up":
        rise = f"{first.series.name} now costs {show(first.stake, first.series.currency)} more a year. "
    if cancel:
        names = list(dict.fromkeys(series.name for series in cancel))
        named = wording.listing(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])
        more = f", and watch {wording.count(watch, 'other')}" if watch else ""
        return f"{rise}Cancel {named} to save {_total(cancel)} a year{more}."
    payments = [verdict.series for verdict in judged]
    advice = f"Nothing to cancel, and {watch} to watch" if watch else "Nothing to cancel"
    among = f"among {wording.count(len(payments), 'recurring payment')} of {_total(payments, 12, own=False)} a month"
    return f"{rise}{advice}, {among}."


def _item(verdict: Verdict) -> Item:
    series, path = verdict.series, f"/api/recurring/{verdict.series.id}"
    yearly = f"{'saves ' if verdict.saving else ''}{show(verdict.saving or series.yearly, series.currency)} a year"
    cancellable = verdict.call != "keep" and series.kind == "subscription" and series.running
    actions = [Action("I cancelled it", "PATCH", path, {"cancelled": True})] if cancellable else []
    if verdict.lead.short == verdicts.STILL_CHARGED:
        actions = [
            Action("Dealt with", "PATCH", path, {"settled": True}),
            Action("I kept it", "PATCH", path, {"cancelled": False}),
        ]
    return Item(
        series.name,
        yearly if series.cadence.a_year > 1 or verdict.saving else "",
        f"{'about ' if series.variable else ''}{show(series.amount, series.currency)} {series.cadence.per}",
        verdict.call.upper(),
        TONES[verdict.call],
        [evidence.text for evidence in verdict.evidence],
        actions,
        {
            "id": series.id,
            "verdict": verdict.call,
            "yearly": to_decimal(series.yearly, series.currency),
            "own_share": series.own_amount / series.amount,
            "category": series.category,
        },
    )


def _fact(verdict: Verdict) -> Fact:
    """Only what is to be cancelled carries its price, since each digit is a token."""
    series = verdict.series
    name = series.name if len(series.name) <= NAME_CHARS else wording.shorten(series.name, NAME_CHARS).rstrip("…")
    price = f", {show_short(series.own_amount, series.currency)} {series.cadence.per}" if verdict.saving else ""
    advice = "monitor" if verdict.call == "watch" else verdict.call  # a model takes "watch Netflix" literally
    repaid = ", paid back" if not series.own_amount and verdict.lead.short != "paid back" else ""
    return Fact(f"{name}: {advice}, {verdict.lead.short}{price}{repaid}", name, verdict.call)

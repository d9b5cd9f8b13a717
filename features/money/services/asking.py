"""Reads a question about balances, the forecast or a purchase for its day and amount."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

from core import wording
from core.cards import Answer
from core.errors import BLANK
from core.language import timephrases
from core.language.conditions import find_conditions
from core.language.folding import words_of
from core.language.plain import plain
from core.language.quantities import find_quantities
from core.language.spans import blanked, left_over
from core.language.timephrases.marks import Lean
from core.query import days_of
from core.query.query import FieldValue, Match, Query
from features.money.logic.trades import MOST_MERCHANTS
from features.money.logic.words import WORDS, categories_in
from features.money.services import balances, columns, explaining, forecasting, habits
from features.shared import queries
from features.shared.commands import ask
from features.shared.context import Context
from features.shared.tools import LastTurn, Restated

_BEFORE_A_YEAR = re.compile(r"\b(?:by|in|until|before|of) $", re.I)
_BEFORE_A_PRICE = re.compile(rf"{WORDS.source('asking.before_a_price')} $")
TIMES_A_MONTH = {"month": Decimal(1), "fortnight": Decimal(26) / 12, "week": Decimal(52) / 12, "day": Decimal(365) / 12}
NO_MODEL = 100
"""From here up, a bare number is a price wherever it stands."""
NOT_SAVINGS = "LifeOS forecasts your everyday accounts, and not your savings."


def _days(context: Context, text: str, lean: Lean) -> tuple[tuple[date, date] | None, str]:
    """The first and last day that the text names, and the text without them."""
    when = time_in(context, text, lean)
    return (days_of(when.span), blanked(text, [when.where])) if when else (None, text)


def time_in(context: Context, text: str, lean: Lean) -> timephrases.Phrase | None:
    """Where sums are spoken of, "2000" is a year only after a word such as "by" or a month."""
    phrases = timephrases.find_all(text, context.now, lean, southern=context.profile.is_southern)
    sums = [
        one.where
        for one in phrases
        if text[one.where].isdecimal() and not _BEFORE_A_YEAR.search(text[: one.where.start])
    ]
    return timephrases.find(blanked(text, sums), context.now, lean, southern=context.profile.is_southern)


def balance(context: Context, text: str) -> Answer:
    when = time_in(context, text, None)
    if when and when.span.start > context.now:
        return forecasting.forecast_answer(context, days_of(when.span)[1])
    if when and when.span.end <= context.now:
        return queries.answer(context, Query(dataset="balances", period=when.span))
    return balances.balances_answer(context, text)


def forecast(context: Context, text: str) -> Answer:
    if WORDS.has(plain(text), "asking.spare") and not WORDS.has(text, "asking.later"):
        return forecasting.spare(context)
    days, _ = _days(context, text, "future")
    answer = forecasting.forecast_answer(context, days[1] if days and days[1] != context.today else None)
    if answer.card.kind == "unknown" or not WORDS.has(text, "goals.saving"):
        return answer
    return Answer(replace(answer.card, headline=f"{NOT_SAVINGS} {answer.card.headline}"), "money")


def spending(context: Context, text: str) -> Answer:
    """Of all spending, of categories or of one merchant."""
    text = plain(text)
    when, named = time_in(context, text, "future"), categories_in(text, context.profile.category_budgets)
    if when and when.span.end <= context.now:
        return ask("That time has passed. Ask what you spent then, or name one that is still to come.")
    if when and (when.span.end - context.now).days > forecasting.FURTHEST_DAYS * 2:
        return ask("LifeOS does not look that far ahead. Name a nearer time.")
    used = [*(where for _, where in named), *([when.where] if when else []), *WORDS.find(text, "asking.spending")]
    terms = [FieldValue(field="category", value=category) for category, _ in named]
    if rest := " ".join(left_over(text, used)):
        merchants = columns.flow(context, "transactions").fields["merchant"].names
        found = [name for name in merchants if set(words_of(rest)) <= set(words_of(name))]
        if terms or not found:
            return ask(f"I cannot fit “{wording.shorten(rest, 40)}” into a forecast. Name one category or merchant.")
        terms = [FieldValue(field="merchant", value=name) for name in found[:MOST_MERCHANTS]]
    return habits.expect_spending(context, [Match(terms=tuple(terms))] if terms else [], when.span if when else None)


def _price(text: str, currency: str) -> Decimal | None:
    """None unless it is plain. The 15 of "a Zed 15" names a model."""
    found = [one for one in find_quantities(text, ["money"]) if one.dimension in ("money", "number")]
    if len(found) == 2 and WORDS.has(text, "asking.each") and not found[0].unit:
        return found[0].value * found[1].value if found[1].currency(currency) == currency else None
    prices = [one for one in found if one.dimension == "money" and one.unit] or [
        one
        for one in found
        if one.value >= NO_MODEL or (one.value >= 5 and _BEFORE_A_PRICE.search(text[: one.where.start]))
    ]
    if len(prices) != 1 or prices[0].currency(currency) != currency or WORDS.has(text, "asking.each"):
        return None
    return None if re.search(r"\d \w+s (?:at|@) ", text) else prices[0].value


def _supposed(text: str) -> str:
    """A supposition that is not the purchase itself, as "if I buy a $500 bike" is."""
    for where in (one.where for one in find_conditions(text) if one.kind == "supposition"):
        is_purchase = WORDS.has(text[where], "asking.buying") and not find_quantities(blanked(text, [where]), ["money"])
        if not is_purchase:
            return text[where]
    return ""


def afford(context: Context, text: str) -> Answer:
    """In a period, it is paid on the first day, or on the last if it is wanted "by" then."""
    text = text.lower()
    if supposed := _supposed(plain(text)):
        return ask(f"I cannot take “{wording.shorten(supposed, 60)}” into account. Ask with the price alone.")
    rates = {unit: found[0] for unit in TIMES_A_MONTH if (found := WORDS.find(text, f"rates.{unit}"))}
    days, rest = _days(context, blanked(text, rates.values()), "future")
    currency, words = context.profile.currency, set(words_of(text))
    day = (
        max(context.today, days[1] if "by" in words else days[0])
        if days and days[1] >= context.today
        else days and days[1]
    )
    if words & {"savings", "saved"}:
        return balances.balances_answer(context, text)
    if WORDS.has(text, "asking.on_credit"):
        return ask("LifeOS forecasts your everyday accounts, and not what you may borrow. Ask with the price alone.")
    if not day and WORDS.has(text, "asking.once_paid"):
        day = forecasting.next_payday(context)
    if not day and (unread := re.search(r"\b\d\d?(?:st|nd|rd|th)\b", rest)):
        return ask(f"Which day is “{unread[0]}”? Give its month too.")
    rate = next(iter(rates), "")
    if (price := _price(rest, currency)) is None:
        if WORDS.has(text, "asking.scheduled") and not re.search(r"\d", rest):  # the forecast holds these already
            return forecasting.forecast_answer(context)
        again = f"can I afford {BLANK}{f' {text[rates[rate]]}' if rate else ''}{f' on {day}' if day else ''}"
        return ask(f"How much is it in all, in {currency}?", again)
    return forecasting.afford(context, round(price * TIMES_A_MONTH.get(rate, 1), 2), day, monthly=bool(rate))


def another_price(context: Context, text: str, last: LastTurn) -> Restated | None:
    """As in "what about 900?"."""
    old, new = (
        [one.where for one in find_quantities(_days(context, said, "future")[1], ["money"])]
        for said in (last.request, text)
    )
    if len(old) != 1 or len(new) != 1 or left_over(text, [*new, *WORDS.find(text, "asking.again")]):
        return None
    return Restated("read balance afford", last.request[: old[0].start] + text[new[0]] + last.request[old[0].stop :])


def month(context: Context, text: str) -> Answer:
    when = time_in(context, text, "past")
    if not when:
        return explaining.explain_month(context)
    return habits.explain(context, Query(dataset="transactions", period=when.span))

"""Logs cash, corrects and deletes a payment, and files a merchant under a category."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from decimal import Decimal

from pydantic import ValidationError

from core import wording
from core.cards import Answer
from core.errors import BLANK, Problem, Unclear, describe
from core.language import edits, stance, timephrases
from core.language.clauses import clauses, find_items
from core.language.edits import Amendment
from core.language.negation import find_negations
from core.language.numbers import with_digits
from core.language.quantities import Quantity, find_quantities
from core.language.spans import blanked, filler, left_over
from core.language.unread import check_read
from features.money.logic.words import WORDS, categories_in
from features.money.services import editing
from features.money.services.editing import Correction, NewTransaction
from features.money.sql.transactions import TransactionFilter
from features.shared import choosing
from features.shared.choosing import KnownRecord, Records
from features.shared.commands import Instruction, ask, confirm, done
from features.shared.context import Context

RECENT, LONGEST_LINE, LONGEST_NAME = 150, 400, 8
_NOT_THIS = re.compile(r"\b(?:isn['’]?t|is not|stop counting (.+?) as) [^,]+, (?:it['’]?s|it is)\b", re.IGNORECASE)


@dataclass(frozen=True)
class LoggedPayment:
    id: int
    date: date
    amount: Decimal
    currency: str
    merchant: str


def run(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    if len(text) > LONGEST_LINE:
        return None
    try:
        if instruction.verb in ("add", "finish"):
            return _add(context, instruction)
        records = _payments(context, instruction)
        if instruction.verb == "change":
            return _change(context, instruction, records)
    except ValidationError as error:
        raise Problem(describe(error.errors())) from None
    found = choosing.to_remove(records, instruction)
    is_of_a_row = instruction.chosen or WORDS.has(text, "records.payment") or re.search(r"\d", text)
    if found and not is_of_a_row and found[0].source not in instruction.recent:  # "cancel Netflix" means no row
        records.confirm("Should I delete this transaction from your records?", found[0])
    for one in found:
        editing.delete(context, one.record.id)
    return (
        done("money", f"Deleted: {'; '.join(one.label for one in found)}.", [one.source for one in found])
        if found
        else None
    )


def _add(context: Context, instruction: Instruction) -> Answer | None:
    text = stance.without_logging(instruction.text)
    is_ordered = text != instruction.text
    parts = clauses(text)
    if find_negations(text) or not all(stance.is_own_report(part) or WORDS.has(part, "payments.in") for part in parts):
        return None
    if not is_ordered and (
        WORDS.has(text, "payments.false")
        or stance.habit(text)
        or any(map(stance.plan, parts))
        or any(map(stance.wish, parts))
    ):
        return None
    timephrases.check(text, context.now, "past")
    phrases = [one for one in timephrases.find_all(text, context.now, "past") if one.has_day]
    amounts = _amounts(blanked(text, [phrase.where for phrase in phrases]))
    if not amounts:
        return (
            ask("How much, and for what?", f"spent {BLANK}")
            if is_ordered and WORDS.has(text, "records.payment")
            else None
        )
    is_money = (
        is_ordered
        or amounts[0].unit
        or WORDS.has(text, "payments.out")
        or re.search(r"(?i)\b(?:cash|sold|earned|received)\b", text)
    )
    if any((phrase.span.end - phrase.span.start).days > 1 for phrase in phrases):
        return ask("On which day was that?", text.replace(text[phrases[0].where], f"on {BLANK}", 1))
    if any(phrase.span.start.date() > context.today for phrase in phrases):
        return None
    check_read(blanked(text, [phrase.where for phrase in phrases]), "multiple", "choice")
    items = [text[where] for where in find_items(text)] if len(amounts) > 1 else [_clause_with_a_name(text)]
    day = phrases[0].span.start.date() if len(phrases) == 1 else context.today
    is_income = WORDS.has(text, "payments.in") and not re.search(
        r"(?i)\b(?:spent|bought|paid(?! me)(?<!got paid)(?<!was paid))\b|\bgot (?:an?|some|the|my)\b", text
    )
    entries = [_entry(context, item, day, is_income) for item in items]
    if WORDS.has(text, "payments.card"):
        confirm(
            instruction, "A card payment will also come with your next statement. Log it as cash too?", "Yes, log it"
        )
    elif not is_money or (is_income and re.search(r"(?i)\bgot\b(?!.*\b(?:from|paid|cash|back)\b)", text)):
        what = "; ".join(
            f"{entry.description}, {wording.money(entry.amount, entry.currency or '')}" for entry in entries
        )
        confirm(instruction, f"Should I log this? {what}.", "Yes, log it")
    rows = [editing.add(context, entry) for entry in entries]
    said = [
        f"{wording.money(abs(row['amount']), row['currency'])} {'received' if row['amount'] > 0 else 'spent'}"
        f" on {wording.day(row['date'])}: {row['description']} ({row['category']})"
        for row in rows
    ]
    return done("money", f"Logged {'; '.join(said)}.", [f"transaction:{row['id']}" for row in rows])


def _clause_with_a_name(text: str) -> str:
    """In "went to town and spent 10 on snacks", the last clause says all."""
    whole = (clause for clause in clauses(text) if re.search(r"\d.* (?:on|for|at) \w", with_digits(clause)))
    return next(whole, text)


def _amounts(text: str) -> list[Quantity]:
    """Beside an amount with a currency, a bare number counts things: "2 coffees for $7"."""
    found = find_quantities(text, ["money"])
    bare = [one for one in found if one.dimension == "number"]
    after_for = [one for one in bare if text[: one.where.start].endswith("for ")]
    return [one for one in found if one.dimension == "money"] or (after_for if len(after_for) == 1 else bare)


def _entry(context: Context, text: str, day: date, is_income: bool) -> NewTransaction:
    phrases = [one for one in timephrases.find_all(text, context.now, "past") if one.has_day]
    rest = blanked(text, [phrase.where for phrase in phrases])
    amounts = _amounts(rest)
    if len(amounts) != 1:
        raise Unclear("I could not tell which amount is for what. Say it as in “spent 12 on lunch”.")
    rest = blanked(rest, [amounts[0].where])
    rest = blanked(
        rest, WORDS.find(rest, "payments.out", "payments.in", "payments.done", "payments.plain", "payments.card")
    )
    words = [slice(*word.span()) for word in re.finditer(r"[^\s,.:!]+", blanked(rest, filler(rest)))]
    name = " ".join(rest[words[0].start : words[-1].stop].split()) if words else ""
    check_read(name, "day")
    if not name or len(name.split()) > LONGEST_NAME:
        raise Unclear(
            "What was it for?", f"{'received' if is_income else 'spent'} {text[amounts[0].where]} for {BLANK} on {day}"
        )
    return NewTransaction(
        description=name[0].upper() + name[1:],
        amount=round(amounts[0].value if is_income else -amounts[0].value, 3),
        date=phrases[0].span.start.date() if phrases else day,
        currency=amounts[0].currency(context.profile.currency),
    )


def _payments(context: Context, instruction: Instruction) -> Records[LoggedPayment]:
    """The latest, and the latest of each word or day that the text names."""
    text = instruction.text
    words = [word for word in left_over(text, [*edits.wording(text), *_plain(text)]) if len(word) > 2][:6]
    spans = [phrase.span for phrase in timephrases.find_all(text, context.now, "past")][:2]
    filters = [TransactionFilter(), *(TransactionFilter(q=re.sub(r"['’]s$", "", word)) for word in words)]
    filters += [TransactionFilter(start=span.start.date(), end=span.end.date()) for span in spans]
    rows = {row["id"]: row for wanted in filters for row in editing.listed(context, wanted, RECENT)}
    candidates = [
        KnownRecord(
            LoggedPayment(row["id"], row["date"], row["amount"], row["currency"], row["merchant"]),
            f"transaction:{row['id']}",
            f"{row['merchant']}, {wording.money(abs(row['amount']), row['currency'])}, {wording.day(row['date'])}",
            f"{row['merchant']} {row['description']} {'income' if row['amount'] > 0 else ''}",
            datetime.combine(row["date"], time(11)),
            [float(abs(row["amount"]))],
        )
        for row in sorted(rows.values(), key=lambda row: (row["date"], row["id"]), reverse=True)
    ]
    return Records("transaction", candidates, context.now, _plain, expect=["money"], has_times=False)


def _plain(text: str) -> list[slice]:
    return WORDS.find(text, "records.payment")


def _change(context: Context, instruction: Instruction, records: Records[LoggedPayment]) -> Answer | None:
    def attempt(edit: Amendment) -> Answer | None:
        if re.search(r"(?i)\brename\b", edit.target) and edit.pivot in ("to", "as"):
            return _refile(context, instruction, records, edit.target, Correction(merchant=edit.new.strip('"“”')))
        when = timephrases.find(edit.new, context.now, "past")
        rest = blanked(edit.new, [when.where] if when else [])
        amounts, named = _amounts(rest), categories_in(rest, context.profile.category_budgets)
        used = [
            *(found.where for found in amounts),
            *(where for _, where in named),
            *edits.wording(rest),
            *_plain(rest),
        ]
        if left_over(rest, used) or len(amounts) + len(named) + bool(when) != 1:
            return None
        if when and (when.span.end - when.span.start).days > 1:
            return None
        if named:
            return (
                _refile(context, instruction, records, edit.target, Correction(category=named[0][0]))
                if edit.pivot
                else None
            )
        one = records.pick(instruction, f"{edit.target} {edit.old}") if edit.pivot in ("to", "was", "") else None
        if not one or (amounts and amounts[0].currency(one.record.currency) != one.record.currency):
            return None
        amount = amounts[0].value.copy_sign(one.record.amount) if amounts else one.record.amount
        day = when.span.start.date() if when else one.record.date
        if (amount, day) == (one.record.amount, one.record.date):
            return None
        if not (edits.verb_of(instruction.text) or edit.old or one.source in instruction.recent or instruction.chosen):
            records.confirm(f"Should I change this transaction to {edit.new}?", one)
        editing.correct(context, one.record.id, Correction(amount=amount, date=day))
        now = f"{wording.money(abs(amount), one.record.currency)}, {wording.day(day)}"
        return done("money", f"Changed {one.label}. It is now: {now}.", [one.source])

    text = _NOT_THIS.sub(lambda said: f"{said[1] or ''} is", instruction.text)
    answer = choosing.first_edit(text, attempt)
    if not answer and re.search(r"(?i)categor|transaction|expense", text) and stance.request(text):
        return ask("I could not tell which payment and what to change. Say it as in “put Costco under Groceries”.")
    return answer


def _refile(
    context: Context, instruction: Instruction, records: Records[LoggedPayment], target: str, change: Correction
) -> Answer | None:
    """A merchant's name alone means all of its payments, now and later."""
    pointer = records.pointer(target)
    is_a_rule = bool(
        change.merchant or (pointer.words and not (pointer.times or pointer.figures or pointer.wants_first))
    )
    if is_a_rule:
        latest = {one.record.merchant: replace(one, label=one.record.merchant) for one in reversed(records.candidates)}
        exact = [one for name, one in latest.items() if name.lower() == " ".join(pointer.words).lower()]
        records = replace(records, noun="merchant", candidates=exact or list(latest.values()))
    if not (one := records.pick(instruction, target)):
        return None
    if not (
        stance.request(edits.order_clause(instruction.text))
        or instruction.chosen
        or re.search(r"(?i)\b(?:should|not|isn|goes|belongs|wrong|always)", instruction.text)
    ):
        records.confirm(f"Should I file this under {change.category}?", one)
    editing.correct(context, one.record.id, change.model_copy(update={"rule": is_a_rule}))
    if change.merchant:
        return done("money", f"{one.label} is now called {change.merchant}.", [one.source])
    later = ", in later imports too" if is_a_rule else ""
    return done("money", f"{one.label} is now under {change.category}{later}.", [one.source])

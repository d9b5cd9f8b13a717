"""Sets and removes the month's budget, and those of categories."""

import re
from decimal import Decimal

import memory
from core import wording
from core.cards import Answer
from core.errors import BLANK, Unclear
from core.language import edits, stance
from core.language.clauses import find_clauses
from core.language.quantities import Quantity, find_quantities
from core.language.spans import left_over
from features.money.logic.words import WORDS, categories_in
from features.shared.commands import Instruction, ask, confirm, done
from features.shared.context import Context

OVERALL = ""
_A_CAP = re.compile(
    r"(?:\bkeep\b.* (?:under|below|to)|^no more than) \W?\d\S* (?:\w+ )?(?:a|per|each) (?:month|week)\b", re.I
)
MONTHS_IN = {"week": Decimal(12) / 52, "year": Decimal(12)}


def run(context: Context, instruction: Instruction) -> Answer | None:
    text, profile = instruction.text, context.profile
    is_named = WORDS.has(text, "budgets.named")
    amounts = [found for found in find_quantities(text, ["money"]) if found.dimension in ("money", "number")]
    named = categories_in(text, profile.category_budgets)
    used = [*(where for _, where in named), *(found.where for found in amounts)]
    used += [*WORDS.find(text, "budgets.named", "budgets.plain"), *edits.wording(text)]
    used += [
        slice(at.start + v.start, at.start + v.stop) for at in find_clauses(text) if (v := stance.request(text[at]))
    ]
    is_ordered = bool(stance.request(edits.order_clause(text)))
    if not (is_named or (named and amounts)) or stance.long_past(text) or re.search(r"\b(?:was|spent)\b", text):
        return None
    if unknown := left_over(text, used):
        return (
            ask(f"I know no category called “{' '.join(unknown)}”, so no budget was set.")
            if is_named and is_ordered
            else None
        )
    category = named[0][0] if named else OVERALL
    if not amounts and (instruction.verb == "remove" or re.search(r"(?i)\bno\b", text)):
        if not category:
            confirm(instruction, "Should I remove your overall budget for the month?")
        return done("money", " ".join(_set(context, name, None) for name in [name for name, _ in named] or [OVERALL]))
    if len(amounts) == 2 and len(named) < 2 and re.search(r"\bfrom\b.*\bto\b", text):
        amounts = amounts[1:]
    if len(amounts) != max(1, len(named)):
        example = f"set the {category or 'monthly'} budget to {BLANK}"
        return ask(f"How much a month{f' for {category}' if category else ''}?", example) if is_ordered else None
    if any(found.currency(profile.currency) != profile.currency for found in amounts):
        return ask(
            f"Budgets are in {profile.currency}. How much is that?",
            f"set the {category or 'monthly'} budget to {BLANK}",
        )
    names = [name for name, _ in sorted(named, key=lambda one: one[1].start)] or [OVERALL]
    wanted = {name: _monthly(context, text, name, amount) for name, amount in zip(names, amounts, strict=True)}
    if not (is_named or is_ordered):
        confirm(
            instruction,
            f"Should I set a budget of {wording.money(wanted[category], profile.currency)} a month for {category}?",
        )
    return done("money", " ".join(_set(context, name, amount) for name, amount in wanted.items()))


def recognises(context: Context, text: str) -> bool:
    """A cap on a category for each month, which is worded much like a search for payments under a sum."""
    return bool(_A_CAP.search(text) and categories_in(text, context.profile.category_budgets)) and not stance.question(
        text
    )


def _monthly(context: Context, text: str, category: str, amount: Quantity) -> Decimal:
    period = re.search(r"(?i)\b(week|year)(?:ly)?\b", text)
    value = round(amount.value / MONTHS_IN[period[1].lower()], 2) if period else amount.value
    old = context.profile.category_budgets.get(category) if category else context.profile.monthly_budget
    if not re.search(r"(?i)\b(?:by|add) \W?$", text[: amount.where.start]):
        return value
    if old is None:
        completes = f"set the {category or 'monthly'} budget to {BLANK}"
        raise Unclear("You have no such budget yet. How much a month should it be?", completes)
    return max(Decimal(0), old + (-value if WORDS.has(text, "budgets.less") else value))


def _set(context: Context, category: str, amount: Decimal | None) -> str:
    if category:
        others = {name: old for name, old in context.profile.category_budgets.items() if name != category}
        memory.update_profile(
            context.workspace, category_budgets=others if amount is None else others | {category: amount}
        )
    else:
        memory.update_profile(context.workspace, monthly_budget=amount)
    what = f"budget for {category}" if category else "overall budget"
    if amount is None:
        return f"You now have no {what}."
    return f"Your {what} is now {wording.money(amount, context.profile.currency)} a month."

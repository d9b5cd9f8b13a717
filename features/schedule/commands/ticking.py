"""Ticks off a to-do or a reminder, or offers to when a remark says that it is done."""

from dataclasses import replace

from core import wording
from core.cards import Answer
from core.language import edits, stance, timephrases
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.words import terms
from features.schedule.commands.finding import Turn, all_meant, candidate, plans_of
from features.schedule.services import calendar
from features.shared.choosing import stems
from features.shared.commands import Instruction, NeedsChoice, Offered, choice_card, confirm, done
from features.shared.context import Context


def finish(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    told = [clause for clause in clauses(text) if not stance.request(clause)]
    if find_negations(text) or any(stance.plan(clause) or stance.wish(clause) for clause in told):
        return None
    records = plans_of(context, text)
    tickable = [one for one in records.candidates if one.record.plan.kind != "event"]
    records = replace(records, noun="to-do", candidates=tickable)
    found = all_meant(records, text)
    if found:
        confirm(instruction, f"Should I tick off all {len(found)}?", "Yes, all of them")
    else:
        order = edits.order_clause(text)
        for phrase in timephrases.find_all(order, context.now, "past"):  # it says when it was done
            order = phrase.removed_from(order) if phrase.span.start <= context.now else order
        found = records.pick_each(instruction, order)
    is_said = (
        edits.verb_of(text) == "finish" or ENGLISH.has(text, "edits.done") or timephrases.PAST.search(text.lower())
    )
    if found and not (is_said or instruction.chosen):
        records.confirm("Should I tick this off?", found[0])
    for one in found:
        calendar.report_done(context, one.record.plan)
    titles = wording.listing([one.record.plan.title for one in found])
    return done("schedule", f"Ticked off {titles}.", [one.source for one in found]) if found else None


def offer(context: Context, remark: str) -> Answer | None:
    """For "I sold the couch", with "Sell the couch" on the list."""
    fitting = [plan for plan in calendar.open_todos(context) if not plan.repeat and _tells_of(remark, plan.title)]
    if not fitting or find_negations(remark) or not all(map(stance.is_own_report, clauses(remark))):
        return None
    records = [candidate(Turn(plan, plan.start, plan.start)) for plan in fitting]
    buttons = [Offered(one.key, f"Tick off “{one.words}”", one.source) for one in records]
    needed = NeedsChoice("That is on your to-do list. Should I tick it off?", buttons)
    return choice_card("schedule", Instruction("tick it off", "finish"), needed)


def _tells_of(remark: str, title: str) -> bool:
    """The remark has every word of the title, with its verb in the past."""
    verb = title.partition(" ")[0].lower()
    if len(terms(title)) < 2 or not stems(title) <= stems(remark):
        return False
    forms = [word.strip(".,!") for word in remark.lower().split() if stems(word) == stems(verb)]
    return any(form != verb and not form.endswith(("ing", "s")) for form in forms)

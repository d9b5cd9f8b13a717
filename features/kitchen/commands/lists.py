"""Adds to, ticks and removes from the shopping list and the pantry."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core import wording
from core.cards import Action, Answer
from core.errors import BLANK
from core.language import edits, stance
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.words import terms
from features.kitchen.logic.listed import KitchenList, NamedThings, is_for_sale, read_listed
from features.kitchen.logic.stock import read_entry
from features.kitchen.logic.words import TYPED
from features.kitchen.services import pantry, shopping
from features.shared.choosing import is_same_term
from features.shared.commands import Instruction, NeedsChoice, Offered, ask, confirm, continued, done
from features.shared.context import Context

LONGEST_LINE, MOST_NAMES = 800, 40
OPEN_LIST = Action("Open the list", href="#kitchen/shopping")
PLACES: dict[KitchenList, str] = {"shopping": "the shopping list", "pantry": "the pantry"}
_ANOTHER_LIST = re.compile(
    r"\b(?:my|the|our) (?!shop|grocer|food|market|supermarket|store|pantry|fridge|weekly)[\w-]+(?: do)? list\b"
    r"|\b(?:playlist|calendar|list of (?!groceries|things to buy))",
    re.IGNORECASE,
)
_ONTO_THE_LIST = re.compile(
    r"(?:shopping|grocer\w+)(?: list)? ?:|(?:chuck|throw|drop)\b.* (?:on|onto|in) (?:the|my)", re.I
)
_STILL_WANTED = re.compile(r"(?<=\w),? (?:but |and )?(?:i |we )?(?:still|need|forgot)\b.*", re.IGNORECASE)
_USED_UP = re.compile(
    r"(?:(?:i|we)(?:['’]ve)? )?(?:just )?(?:used|finished|threw|binned|tossed|chucked)\b", re.IGNORECASE
)
_SWAP = re.compile(r"\b(?:swap|replace|change|switch) (.+?) (?:for|with|to) (.+)", re.IGNORECASE)


def run_shopping(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    if len(text) > LONGEST_LINE or _ANOTHER_LIST.search(text):
        return None
    entries = {entry.name: entry for entry in shopping.entries(context)}
    if swap := _SWAP.search(text):
        removed = _remove(context, replace(instruction, text=f"remove {swap[1]}"), list(entries))
        added = (
            removed and removed.card.kind != "clarify" and _add(context, replace(instruction, text=f"add {swap[2]}"))
        )
        return done("kitchen", f"{removed.card.headline} {added.card.headline}") if removed and added else removed
    names_one = set(terms(text)) & {term for name in entries for term in terms(name)}
    if edits.verb_of(text) == "remove" and re.search(r"\b(?:ticked|checked|bought)\b", text) and not names_one:
        shopping.clear_ticked(context)
        return done("kitchen", "Cleared the ticked things from the shopping list.", actions=[OPEN_LIST])
    if _ONTO_THE_LIST.match(text):
        return _add(context, instruction)
    if instruction.verb == "remove":
        return _remove(context, instruction, list(entries))
    if instruction.verb == "finish":
        return _tick(context, instruction, [name for name, entry in entries.items() if not entry.ticked])
    return _add(context, instruction)


def recognises(_context: Context, text: str) -> bool:
    """Whatever the verb, things go "on the shopping list"."""
    return bool(_ONTO_THE_LIST.match(text)) and _is_named(text, "shopping") and not stance.question(text)


def is_used_up(context: Context, text: str) -> bool:
    """It says only that things in the pantry are gone: "used up the last of the rice"."""
    if len(text) > LONGEST_LINE or not _USED_UP.match(text) or stance.question(text):
        return False
    listed = read_listed(text, "pantry", context.now, context.profile.pantry)
    return (
        bool(listed.names) and not listed.unread and all(_like(name, context.profile.pantry) for name in listed.names)
    )


def run_pantry(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    if len(text) > LONGEST_LINE or _ANOTHER_LIST.search(text):
        return None
    is_gone = TYPED.has(text, "pantry.gone") and not re.match(r"(?i)\W*(?:please )?(?:add|put)\b", text)
    if instruction.verb in ("remove", "finish") or is_gone:
        if _is_named(text, "shopping") and not _is_named(text, "pantry"):
            return None
        found = _held(context, instruction, "pantry", context.profile.pantry, is_said=is_gone)
        if not isinstance(found, list):
            return found
        pantry.edit(context, remove=found)
        return done("kitchen", f"Took {wording.listing(found)} out of the pantry.")
    if not (_is_named(text, "pantry") or TYPED.has(text, "pantry.having")) and edits.verb_of(text) == "add":
        return _add(context, instruction)  # "add bread" is for the shopping list
    names = _new(context, instruction, "pantry", is_said=TYPED.has(text, "pantry.having"))
    if not isinstance(names, list):
        return names
    pantry.edit(context, add=names)
    return continued(done("kitchen", f"Added {wording.listing(names)} to the pantry."), f"add {BLANK} to the pantry")


def _is_named(text: str, name: KitchenList) -> bool:
    return TYPED.has(text, f"{name}.place")


def _is_own(text: str) -> bool:
    told = [clause for clause in clauses(text) if not stance.request(clause)]
    return len(told) < len(clauses(text)) or not any(stance.long_past(one) or stance.someone_else(one) for one in told)


def _new(context: Context, instruction: Instruction, name: KitchenList, is_said: bool) -> list[str] | Answer | None:
    """The names to add, or else the answer. With neither an order nor the list's name, they must be groceries."""
    text = instruction.text
    listed = read_listed(text, name, context.now)
    is_ordered = any(stance.request(clause) for clause in clauses(text))
    is_named = _is_named(text, name)
    if not _is_own(text) or not (is_ordered or is_said or re.search(r":|\b(?:add|put|need|start|new|stock)", text)):
        return None
    completes = f"add {BLANK} to {PLACES[name]}"
    if listed.unread or not listed.names or len(listed.names) > MOST_NAMES:
        unread = f"I could not tell what “{listed.unread[0]}” names. " if listed.unread else ""
        return ask(f"{unread}What should I add to {PLACES[name]}?", completes) if is_named else None
    if re.search(r"(?i)\bor\b", text) and len(listed.names) > 1:
        confirm(
            instruction, f"Should I add all of these to {PLACES[name]}? {wording.listing(listed.names)}.", "Yes, add"
        )
    if not (is_named and (is_ordered or ":" in text)) and not all(map(is_for_sale, listed.names)):
        if not (is_named or is_ordered or any(map(is_for_sale, listed.names))):
            return None
        confirm(instruction, f"Should I add {wording.listing(listed.names)} to {PLACES[name]}?", "Yes, add")
    return list(listed.names)


def _add(context: Context, instruction: Instruction) -> Answer | None:
    is_said = TYPED.has(instruction.text, "shopping.lacking") or recognises(context, instruction.text)
    names = _new(context, instruction, "shopping", is_said)
    if not isinstance(names, list):
        return names
    entries = {tuple(terms(entry.name)): entry for entry in shopping.entries(context)}
    there = [name for name in names if (entry := entries.get(tuple(terms(name)))) and not entry.ticked]
    new = [name for name in names if name not in there]
    for name in new:
        if entry := entries.get(tuple(terms(name))):
            shopping.tick(context, {entry.name: False})
        else:
            shopping.add_extra(context, name)
    said = [f"Added {wording.listing(new)} to the shopping list."] if new else []
    said += [f"The shopping list already has {wording.listing(there)}."] if there else []
    return continued(done("kitchen", " ".join(said), actions=[OPEN_LIST]), f"add {BLANK} to the shopping list")


def _remove(context: Context, instruction: Instruction, names: Sequence[str]) -> Answer | None:
    found = _held(context, instruction, "shopping", names, is_said=ENGLISH.has(instruction.text, "edits.gone"))
    if not isinstance(found, list):
        return found
    planned = [entry.name for entry in shopping.entries(context) if entry.name in found and not entry.extra]
    extras = [name for name in found if name not in planned]
    if planned and not extras:
        question = f"A planned dinner needs {wording.listing(planned)}. Should I count that as being at home?"
        confirm(instruction, question, "Yes, I have it")
        pantry.edit(context, add=planned)
        return done("kitchen", f"Put {wording.listing(planned)} in the pantry, so it is off the list.")
    for name in extras:
        shopping.delete_extra(context, name)
    kept = f" Planned dinners still need {wording.shorten(wording.listing(planned), 120)}." if planned else ""
    return done("kitchen", f"Took {wording.listing(extras)} off the shopping list.{kept}", actions=[OPEN_LIST])


def _tick(context: Context, instruction: Instruction, names: Sequence[str]) -> Answer | None:
    text = instruction.text
    told = [clause for clause in clauses(text) if not stance.request(clause)]
    if any(one.kind == "not" for one in find_negations(text)) or any(
        stance.plan(one) or stance.wish(one) for one in told
    ):
        return None
    text = _STILL_WANTED.sub("", text)
    instruction = replace(instruction, text=text)
    is_said = TYPED.has(text, "shopping.bought") or ENGLISH.has(text, "edits.done") or _is_named(text, "shopping")
    found = _held(context, instruction, "shopping", names, is_said)
    if not isinstance(found, list):
        return found
    shopping.tick(context, dict.fromkeys(found, True))
    return done("kitchen", f"Ticked off {wording.shorten(wording.listing(found), 200)}.", actions=[OPEN_LIST])


def _held(
    context: Context, instruction: Instruction, name: KitchenList, held: Sequence[str], is_said: bool
) -> list[str] | Answer | None:
    """Those of the `held` names that the text means, or else the answer."""
    text, place = instruction.text, PLACES[name]
    listed = read_listed(text, name, context.now, held)
    is_named = _is_named(text, name)
    if not _is_own(text) or not (is_said or edits.verb_of(text) or stance.request(text)):
        return None
    fits = {said: _like(said, held) for said in listed.names}
    if listed.is_all and (is_named or listed.names):
        return _all_but(instruction, listed, [one for one in held if all(one not in some for some in fits.values())])
    missing = [*listed.unread, *(said for said, some in fits.items() if not some)]
    if len(missing) == len(listed.unread) + len(fits):
        if anywhere := [one for one in held if set(terms(one)) <= set(terms(text))]:
            act = "tick off" if instruction.verb == "finish" and name == "shopping" else "remove"
            confirm(instruction, f"Should I {act} {wording.listing(anywhere)}?")
            return anywhere
        if not is_named:
            return None
        return ask(f"I found no “{missing[0]}” in {place}." if missing else f"Which thing in {place} do you mean?")
    for said, some in fits.items():
        if len(some) > 1 and instruction.chosen not in some:
            raise NeedsChoice(f"Which “{said}” do you mean?", [Offered(one, one) for one in some[:5]])
    found = [instruction.chosen if len(some) > 1 else some[0] for some in fits.values() if some]
    if missing:
        confirm(instruction, f"I found no “{missing[0]}” in {place}. Go on with {wording.listing(found)}?")
    return list(dict.fromkeys(found))


def _all_but(instruction: Instruction, listed: NamedThings, names: list[str]) -> list[str] | Answer:
    if not names:
        return ask("There is nothing there.")
    if instruction.verb != "finish" or listed.unread:
        things = wording.shorten(wording.listing(names), 200)
        confirm(instruction, f"Do you mean all of these? {things}.", f"Yes, all {len(names)}")
    return names


def _like(said: str, held: Sequence[str]) -> list[str]:
    """The one of that very name, or else those whose names have all of its words."""
    wanted = terms(said)
    if same := [name for name in held if name.lower() == said.lower()] or [
        name for name in held if terms(name) == wanted or read_entry(name).name == said.lower()
    ]:
        return same[:1]
    having = [name for name in held if wanted and all(any(is_same_term(a, b) for b in terms(name)) for a in wanted)]
    return having or [name for name in held if read_entry(name).name == read_entry(said).name]

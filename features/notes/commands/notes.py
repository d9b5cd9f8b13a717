"""Remembers and forgets, and adds and lifts allergies, diets and injuries."""

import re
from pathlib import Path

from core.cards import Answer
from core.errors import BLANK
from core.language import edits, facts, stance
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH, Lexicon
from core.language.spans import blanked, left_over
from core.language.words import sentences
from features.notes.logic.stated_limits import named_in
from features.notes.logic.updates import NEWS, bare_value
from features.notes.services import changed_facts, forgetting, profile_limits, questions
from features.shared.commands import Instruction, ask
from features.shared.context import Context

WORDS = Lexicon(Path(__file__).with_name("words.toml"))
SHORTEST_FACT = 3
"""In words. "Remember the milk" is an errand."""
_POLITE = rf"\W*(?:(?:{ENGLISH.source('filler.courtesy', 'filler.asking')}|i\b(?= don))[\s,:]+)*"
_REMEMBER = re.compile(rf"{_POLITE}{WORDS.source('notes.remember')}(?: this| for me)*[\s:,–-]*(?:that\b\s*)?", re.I)
_KEEP = re.compile(rf"{_POLITE}{WORDS.source('notes.keep')}[\s:,–-]*", re.IGNORECASE)
_NO_STATEMENT = re.compile(r"(?:to|what|when|where|who|how)\b", re.IGNORECASE)
_REMEMBER_LAST = re.compile(rf"[,.;–-]+{_POLITE}{WORDS.source('notes.remember')} (?:that|this|it)\W*$", re.IGNORECASE)
_FORGET = re.compile(rf"{_POLITE}(?P<verb>{WORDS.source('notes.forget')})[\s:,]*", re.IGNORECASE)
_LASTING = re.compile(
    r"^\W*(?:update\W+)?(?:(?:my|our|the) (?:[\w'’-]+ ){1,5}(?:is|are|takes|expires|changed) \w"
    r"|i (?:now |currently |just )?"
    r"(?:work|live|moved|parked|keep|put|left|lent|prefer|love|like|hate|can['’]?t stand)\b)",
    re.IGNORECASE,
)


def is_a_note(context: Context, text: str) -> bool:
    """Whatever it is about, it follows an order such as "remember", or gives a memory a new value."""
    if not (order := _KEEP.match(text)):
        return bool(NEWS.search(text)) and not bare_value(text) and _is_news(context, text)
    told = text[order.end() :]
    return len(told.split()) >= SHORTEST_FACT and not _NO_STATEMENT.match(told) and not text.endswith("?")


def _is_news(context: Context, text: str) -> bool:
    return _is_meant(text) and changed_facts.gives_a_new_value(context, text)


def run_notes(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    if instruction.verb == "change":
        return questions.remember(context, text, instruction.source()) if _is_news(context, text) else None
    order = _REMEMBER.match(text) or _REMEMBER_LAST.search(text)
    if not order and (forget := _FORGET.match(text)):
        return _forget(context, instruction, forget)
    if instruction.verb == "remove" and not order:
        return None
    if not order:
        is_kept = _is_lasting(text) or is_a_note(context, text)
        return questions.remember(context, text, instruction.source()) if is_kept else None
    told = blanked(text, [slice(*order.span())]).strip().rstrip("?")
    if _NO_STATEMENT.match(told) or (text.endswith("?") and not re.search(r"\b(?:is|are|that)\b", text)):
        return None
    if not left_over(told, WORDS.find(told, "notes.empty")):
        return ask("What should I remember?", f"remember that {BLANK}")
    if re.search(r"(?i)\b(?:add|put down|save)\b\W*$", order[0]) and not re.search(r"\b(?:is|are|my)\b", told):
        return None
    return questions.remember(context, told, instruction.source())


def run_limits(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    order = _REMEMBER.match(text)
    told = text[order.end() :] if order else text
    if lifted := profile_limits.lift_in_words(context, told):
        return lifted
    if instruction.verb != "remove" and any(map(profile_limits.stated, sentences(told))):
        return questions.remember(context, told, instruction.source())
    named = [limit for limit in profile_limits.held(context) if named_in(text, limit)]
    if named and instruction.verb == "remove" and not edits.is_denied(text):
        return profile_limits.confirm_lifting(named, forget=False)
    if not stance.request(text):
        return None
    if instruction.verb == "remove":
        if not re.search(r"(?i)limit|restrict|allerg|injur", text):
            return None
        held = profile_limits.held(context)
        return profile_limits.confirm_lifting(held, forget=False) if held else ask("You have no limits to lift.")
    return ask("Tell me as you would a friend, as in “I'm allergic to peanuts” or “no running, my knee hurts”.")


def _is_lasting(text: str) -> bool:
    """Told with no order to keep it, it must be a fact of the kind that lasts."""
    is_passing = facts.PASSING.search(text) or re.search(r"(?i)\b(?:is|are) (?:so|very|really|too|\w+ing)\b", text)
    return _is_meant(text) and bool(facts.attribute(text) or (_LASTING.match(text) and not is_passing))


def _is_meant(text: str) -> bool:
    return not any(stance.wish(clause) or stance.question(clause) for clause in clauses(text))


def _forget(context: Context, instruction: Instruction, order: re.Match[str]) -> Answer | None:
    """A verb such as "delete" is for every kind of record, so it needs a word such as "note"."""
    text = instruction.text[order.end() :].rstrip("?.! ")
    is_of_memory = WORDS.has(text, "notes.memory") or re.search(
        r"(?i)forget|rememb|stor|keep|unlearn", instruction.text
    )
    if not is_of_memory and instruction.verb != "remove":
        return None
    what = re.sub(r"(?i),? (?:just )?forget (?:it|that)$", "", blanked(text, WORDS.find(text, "notes.memory")))
    what = re.sub(r"(?i)^\s*(?:about|on|regarding|with|of|that)\b", "", what).strip()
    if not left_over(what, WORDS.find(what, "notes.empty")):
        noted = [int(source[len("note:") :]) for source in instruction.recent if source.startswith("note:")]
        if len(noted) == 1 and re.search(r"(?i)\b(?:that|it|this)\b", text):
            return Answer(forgetting.forget_note(context, noted[0]))
        return ask("What should I forget?", f"forget {BLANK}") if is_of_memory else None
    return questions.forget(context, " ".join(what.split()))

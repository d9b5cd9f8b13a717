"""Remembers and forgets, and adds and lifts allergies, diets and injuries."""

import re
from pathlib import Path

from core.cards import Answer, Card
from core.errors import BLANK
from core.language import edits, facts, stance, timephrases
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH, Lexicon
from core.language.spans import blanked, left_over
from core.language.spelling import meant_word
from core.language.words import sentences
from features.notes.logic.stated_limits import named_in
from features.notes.logic.updates import NEWS, bare_value
from features.notes.services import changed_facts, forgetting, meant_limits, profile_limits, questions
from features.shared.commands import Instruction, ask
from features.shared.context import Context

WORDS = Lexicon(Path(__file__).with_name("words.toml"))
SHORTEST_FACT = 3
"""In words. "Remember the milk" is an errand."""
_LEAD_IN = f"{ENGLISH.source('filler.courtesy', 'filler.asking')}|{WORDS.source('notes.lead_in')}"
_POLITE = rf"\W*(?:(?:{_LEAD_IN}|i\b(?= don))[\s,:]+)*"
_ORDER = WORDS.source("notes.remember", "notes.keep")
_REMEMBER = re.compile(rf"{_POLITE}{_ORDER}(?: this| for me)*[\s:,–-]*(?:that\b\s*)?", re.I)
_NO_STATEMENT = re.compile(r"(?:to|what|when|where|who|how)\b", re.IGNORECASE)
_JOINT = r"(?:[,.;!–-]+| so\b| (?=pl(?:s|z|ease) ))"
_END = rf"(?:\W+(?:instead|{ENGLISH.source('filler.courtesy')}))*\W*$"
_REMEMBER_LAST = re.compile(rf"{_JOINT}{_POLITE}{_ORDER} (?:that|this|it){_END}", re.IGNORECASE)
_UPDATE_LAST = re.compile(rf"{_JOINT}{_POLITE}{WORDS.source('notes.update')}{_END}", re.IGNORECASE)
_AFTER_A_REASON = re.compile(rf"[^,.;]+{_JOINT}{_POLITE}{WORDS.source('notes.keep')} (?:this|it)[,:] ", re.IGNORECASE)
_AFTER_NEWS = re.compile(rf"(?<=[,.;] ){_POLITE}{WORDS.source('notes.keep')} (?:that )?", re.IGNORECASE)
_SAYS_WHAT_IS = re.compile(r"(?:my|our|the|\w+['’]s) (?:[\w'’-]+ ){1,6}(?:is|are) ", re.IGNORECASE)
_FORGET = re.compile(rf"{_POLITE}(?P<verb>{WORDS.source('notes.forget')})[\s:,]*", re.IGNORECASE)
_LASTING = re.compile(
    r"^\W*(?:update\W+)?(?:(?:my|our|the) (?:[\w'’-]+ ){1,5}(?:is|are|takes|expires|changed) \w"
    r"|i (?:now |currently |just )?"
    r"(?:work|live|moved|parked|keep|put|left|lent|prefer|love|like|hate|can['’]?t stand)\b)",
    re.IGNORECASE,
)


def is_a_note(context: Context, text: str) -> bool:
    """Whatever it is about, it follows an order such as "remember", or gives a memory a new value."""
    order, told = _order_and_rest(text)
    if len(told.split()) >= SHORTEST_FACT and not _NO_STATEMENT.match(told) and not text.endswith("?"):
        if WORDS.has(order, "notes.keep"):
            return True
        is_plain_order = set(WORDS.pattern("notes.remember").findall(order.lower())) - set(WORDS.phrases("notes.loose"))
        if is_plain_order and _SAYS_WHAT_IS.match(told) and not timephrases.find(told, context.now):
            return True
    return bool(NEWS.search(text)) and not bare_value(text) and _is_news(context, _UPDATE_LAST.sub("", text))


def _order_and_rest(text: str) -> tuple[str, str]:
    """The words that ask for something to be remembered, if there are any, and all the others."""
    text = re.sub(r"(?i)\br\w{5,7}[^s\W]\b", lambda word: meant_word(word[0], ["remember"], long=10), text)
    order = _REMEMBER.match(text) or _REMEMBER_LAST.search(text) or _AFTER_A_REASON.match(text)
    if not order and (inside := _AFTER_NEWS.search(text)) and NEWS.search(text[: inside.start()]):
        order = None if _NO_STATEMENT.match(text, inside.end()) else inside
    if not order:
        return "", text
    return order[0], f"{text[: order.start()]}{text[order.end() :]}".strip().rstrip("?")


def _is_news(context: Context, text: str) -> bool:
    return _is_meant(text) and changed_facts.gives_a_new_value(context, text)


def run_notes(context: Context, instruction: Instruction) -> Answer | None:
    text = _UPDATE_LAST.sub("", instruction.text)
    order, told = _order_and_rest(text)
    if instruction.verb == "change" and not WORDS.has(order, "notes.keep"):
        return questions.remember(context, told, instruction.source()) if _is_news(context, told) else None
    if not order and (forget := _FORGET.match(text)):
        return _forget(context, instruction, forget)
    if instruction.verb == "remove" and not order:
        return None
    if not order:
        is_kept = _is_lasting(text) or is_a_note(context, text)
        return questions.remember(context, text, instruction.source()) if is_kept else None
    if _NO_STATEMENT.match(told) or (text.endswith("?") and not re.search(r"\b(?:is|are|that)\b", text)):
        return None
    if not left_over(told, WORDS.find(told, "notes.empty")):
        return ask("What should I remember?", f"remember that {BLANK}")
    if re.search(r"(?i)\b(?:add|put down|save)\b\W*$", order) and not re.search(r"\b(?:is|are|my)\b", told):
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
    if not named and (meant := meant_limits.found_in(context, text).sure):
        return Answer(Card("remembered", profile_limits.promise(context, profile_limits.add(context, meant))))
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

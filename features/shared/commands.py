"""What chat can change. An area declares a `Command` for each thing that it lets a message write."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from core.cards import Action, Answer, Card
from core.errors import BLANK, Problem, Unclear
from core.language import edits, stance, timephrases
from core.language.clauses import clauses, find_sentences
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.spans import blanked, left_over
from features.shared.context import Context

Verb = Literal["add", "change", "remove", "finish", "undo"]
PATH, YES = "/api/commands", "yes"
TAKES_BACK = re.compile(
    rf"\W*(?:(?:{ENGLISH.source('filler.courtesy', 'filler.asking')}|no|wait|never mind)\W+)*"
    r"(?:(?P<surely>(?:scratch|scrap|cancel|forget|ignore) that)|(?:cancel|delete|remove|erase) (?:that|it|this))"
    r"(?:\W+please)?\W*",
    re.IGNORECASE,
)
_OF_A_RECORD = re.compile(
    r"\b(?:move|reschedule|postpone|push|snooze|rename|cancel|delete|tick|mark|cross|check)\b", re.IGNORECASE
)
_POINTS_BACK = re.compile(
    r"^\W*(?:no|sorry|oops|actually|i meant)\b|\b(?:it|that|this)(?:['’]s)?\b(?! (?:i|we|my|the|week|month|morning)\b)",
    re.IGNORECASE,
)
MOST_WORDS = 6
_ONE_MORE = re.compile(
    r"(?:(?:oh|ah|ok),? )?(?:(?:and also|and|also|plus|\+),? (.+?)(?:,? (?:too|as well|please))*"
    r"|(.+?),? (?:too|as well))[.!]*",
    re.IGNORECASE,
)
_OF_ITS_OWN = re.compile(
    rf"{ENGLISH.source('clauses.subjects', 'clauses.past_verbs', 'people.self')}"
    rf"|{ENGLISH.source('questions.words', 'questions.helpers')}"
    r"|\b(?:that|list|pantry|good|bye|goodbye|love|my \w+$)\b",
    re.IGNORECASE,
)
_ADD_IF_MISSING = re.compile(r"\bif (?:not|\w+ \w{2,4}n['’]?t)\b.{0,40}\b(?:add|put) (?:it|them|some)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Instruction:
    """The user's own words, which the router takes for a change."""

    text: str
    """A clause, or several that belong together: "we're out of rice, add it"."""
    verb: Verb
    """The router's guess. A verb in the text overrules it."""
    message: str = ""
    """All that the user sent, where "that" is looked for first."""
    recent: Sequence[str] = ()
    """The `sources` of the card that the chat showed last, for "make that 6 km"."""
    chat_id: int | None = None
    """For "undo that", whose label is `change none undo`."""
    source: Callable[[], str] = str
    """Stores the message, and names it as in `message:12`. A note that is made of it keeps that."""
    chosen: str = ""
    """The record that the user picked, when asked which one was meant, or `YES` to a question."""


@dataclass(frozen=True)
class Command:
    """`run` accounts for every word, and then writes, asks back, or returns None for the router to read on.

    A card that wrote names its records in `sources`. The caller makes the writes one change, and adds Undo.
    """

    about: str
    run: Callable[[Context, Instruction], Answer | None]
    quotes: bool = False
    """It stores the user's own text, which may well hold a question or a "don't"."""
    holds: str = ""
    """The kind of record in `Card.sources` that it can change: "plan" for `plan:12`."""
    recognises: Callable[[Context, str], bool] | None = None
    """Whether a text is, word for word, a record to add. The router then favours this command."""
    offers: Callable[[Context, str], Answer | None] | None = None
    """A `choice_card` for a remark that hints at a change. It writes nothing."""


class Offered(NamedTuple):
    key: str
    """It comes back as `Instruction.chosen`."""
    label: str
    source: str = ""


class NeedsChoice(Problem):
    """A command raises it before it writes, to ask back with buttons. Each runs it again."""

    def __init__(self, question: str, offers: Sequence[Offered]) -> None:
        super().__init__(question)
        self.offers = offers


def carry_out(context: Context, about: str, instruction: Instruction) -> Answer | None:
    """The one way to run a command. A question, a supposition or a denied order never writes."""
    command = context.machine.areas.commands.get(about)
    meant = _without_questions(instruction.text)
    if not command or not meant:
        return None
    if not command.quotes:
        instruction = replace(instruction, text=meant)
        said = edits.verb_of(meant)
        if said and instruction.verb != "undo" and (said, instruction.verb) != ("add", "change"):  # "add a time to it"
            instruction = replace(instruction, verb=said)
        elif command.holds and instruction.verb == "add" and edits.is_correction(meant):
            instruction = replace(instruction, verb="change")
        if _is_not_meant(instruction):
            return None
    try:
        return command.run(context.confine(), instruction)
    except Unclear as unclear:
        replies = [Action(reply.capitalize(), message=reply) for reply in unclear.replies]
        return ask(str(unclear), unclear.completes, replies)
    except NeedsChoice as needed:
        return choice_card(about, instruction, needed)


def choice_card(about: str, instruction: Instruction, needed: NeedsChoice) -> Answer:
    """Each button carries the instruction out with its own choice."""
    body = {"about": about, "verb": instruction.verb, "text": instruction.text, "recent": list(instruction.recent)}
    buttons = [Action(offer.label, "POST", PATH, body | {"chosen": offer.key}) for offer in needed.offers]
    sources = [offer.source for offer in needed.offers if offer.source]
    return Answer(Card("clarify", str(needed), actions=buttons, sources=sources))


def label_of_follow_up(context: Context, text: str, last_card: dict[str, Any], recent: Sequence[str]) -> str | None:
    """For "make it 3" and "delete that", whose own words do not say what they are about."""
    if stance.question(text) or not _POINTS_BACK.search(text):
        return None
    can_undo = any(action["label"] == "Undo" for action in last_card.get("actions", ()))
    # What was just added goes by Undo, since a lift may have joined a session that is to stay.
    was_corrected = str(last_card.get("headline")).startswith("Changed")
    if can_undo and (taken := TAKES_BACK.fullmatch(text)) and (taken["surely"] or not was_corrected):
        return "change none undo"
    kinds = {source.partition(":")[0] for source in recent}
    abouts = [command.about for command in context.machine.areas.commands.values() if command.holds in kinds]
    verb = edits.verb_of(text) or ("finish" if ENGLISH.has(text, "edits.done") else "change")
    # After an answer, "make that Tuesday" changes the question, and only a verb such as "move" means its record.
    if len(abouts) != 1 or verb == "add" or not (can_undo or _OF_A_RECORD.search(text)):
        return None
    return f"change {abouts[0]} {verb}" if verb != "finish" or abouts == ["schedule"] else None


def ask(question: str, completes: str = "", actions: Sequence[Action] = ()) -> Answer:
    """`completes` is the request with a `BLANK` where a short reply belongs: "add ___ to the shopping list"."""
    return Answer(Card("clarify", question, actions=actions, data={"completes": completes} if completes else {}))


def confirm(instruction: Instruction, question: str, label: str = "Yes") -> None:
    """Returns only once the user has said yes."""
    if not instruction.chosen:
        raise NeedsChoice(question, [Offered(YES, label)])


def done(area: str, headline: str, sources: Sequence[str] = (), actions: Sequence[Action] = ()) -> Answer:
    return Answer(Card("changed", headline, actions=actions, sources=sources), area)


def continued(answer: Answer, request: str) -> Answer:
    """Lets the next message add one more, as in "and limes". `request` has a `BLANK` for that."""
    return replace(answer, card=replace(answer.card, data=answer.card.data | {"continues": request}))


def completed(card_data: dict[str, Any], reply: str, now: datetime) -> str | None:
    """The whole request, where `reply` answers a card of `ask`, or adds to one that is `continued`."""
    if isinstance(again := card_data.get("continues"), str) and (more := _one_more(reply, now)):
        return again.replace(BLANK, more, 1)
    request = card_data.get("completes")
    return request.replace(BLANK, reply.strip(" .!"), 1) if isinstance(request, str) else None


def _one_more(reply: str, now: datetime) -> str | None:
    """Only a few words that name things. "And I ran on Monday" is a message of its own."""
    match = _ONE_MORE.fullmatch(reply)
    things = match and (match[1] or match[2])
    if not things or not 0 < len(left_over(things)) <= MOST_WORDS or _OF_ITS_OWN.search(things):
        return None
    return None if timephrases.find_all(things, now) or find_negations(things) else things


def _without_questions(text: str) -> str:
    """In "should I cancel the vet and move lunch?" nothing is an order. In "is rice listed? If not, add it" all is."""
    if _ADD_IF_MISSING.search(text):
        return text
    questions = [where for where in find_sentences(text) if _asks(text[where])]
    return " ".join(blanked(text, questions).split()) if questions else text


def _asks(sentence: str) -> bool:
    parts = clauses(sentence) or [""]
    has_order = any(stance.request(part) for part in parts)
    return bool(stance.question(parts[0]) or (stance.question(parts[-1]) and not has_order))


def _is_not_meant(instruction: Instruction) -> bool:
    text = instruction.text
    if instruction.verb == "undo":
        return bool(re.search(r"\b(?:don['’]?t|do not) (?:undo|revert)", text, re.IGNORECASE))
    if instruction.verb == "add":
        return any(edits.is_denied(clause) for clause in clauses(text)[:1])
    plain = blanked(text, ENGLISH.find(text, "filler.courtesy", "filler.asking"))
    return edits.is_denied(text) or ENGLISH.has(plain, "edits.supposing")

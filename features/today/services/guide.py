"""What LifeOS can do, and how to do the things that newcomers ask about most."""

import re
import tomllib
from pathlib import Path

from core.cards import Action, Answer, Card
from core.language.lexicon import any_of, split
from core.language.plain import plain
from features.shared.context import Context

TOPICS = tomllib.loads((Path(__file__).parents[1] / "logic" / "guide.toml").read_text(encoding="utf-8"))
TRIES = ("What did I spend on groceries last month?", "How far did I run this week?", "What is on tomorrow?")
ABILITIES = Card(
    "help",
    "I answer questions about your money, training, sleep, meals, schedule, journal and notes. I can also log what "
    "you did, keep your lists and plans, correct a record, suggest a dinner or a workout, and remember or forget a "
    "fact. Every change has an Undo.",
    actions=[Action(message, message=message) for message in TRIES],
)
IDENTITY = Card("help", "I'm LifeOS, a private assistant for your food, training, money, schedule and journal.")
WHO_IT_IS = re.compile(
    r"\b(?:your name|(?:who|what) are you(?: called)?|(?:do|should|can) i call you|you have a name)\W*$"
)
HOW_TO = re.compile(r"(?:how|where) (?:do|can) i (?!use|start|begin|get started|ask|talk)")
HOW_TO_EDIT = re.compile(
    r"(?:how|where) (?:do|can) i (?:delete|remove|edit|change|correct|rename|add|log|set|set up) (?:an?|my|the) "
    r"(?:workout|run|meal|transaction|budget|event|reminder|journal entry|entry|note|goal)s?\W*$"
)
AREAS = [word for topic in TOPICS.values() if topic.get("is_an_area") for word in split(topic["words"])]
ABILITIES_IN_AN_AREA = re.compile(
    r"(?:what (?:else )?can you (?:do|help)|what can i ask(?: you)?|how can you help)(?: me| for me)? "
    rf"(?:about|with|for|on|regarding) (?:my |the )?{any_of(AREAS)}\W*$"
)


def _topic(text: str) -> Card | None:
    for topic in TOPICS.values():
        if re.search(any_of(split(topic["words"])), text):
            actions = [Action(label, href=href) for label, href in topic.get("opens", {}).items()]
            return Card("help", topic["answer"], actions=actions)
    return None


def guide(text: str) -> Answer:
    return Answer(_topic(plain(text)) or ABILITIES)


def asks_who_it_is(text: str) -> bool:
    return bool(WHO_IT_IS.search(plain(text)))


def asks_for_help(_: Context, text: str) -> bool:
    """By its form alone, whichever area it names: "what can you do about money"."""
    return bool(HOW_TO_EDIT.match(text) or ABILITIES_IN_AN_AREA.match(text))


def has_no_topic(_: Context, text: str) -> bool:
    """A list of abilities is no answer to "how do I ...?"."""
    return bool(HOW_TO.match(plain(text))) and not _topic(plain(text))

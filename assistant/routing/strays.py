"""What a tool that takes no query would drop: a kind of condition that it does not read, or a word.

A tool that reads no more than a time or an amount cannot account for words, so its label's examples have to.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from assistant.questions.building import QueryReading
from assistant.questions.vocabulary import shared_phrases
from assistant.routing import labels
from assistant.routing.scoring import Scorer
from core.language import timephrases
from core.language.conditions import find_conditions
from core.language.lexicon import ENGLISH
from core.language.plain import plain
from core.language.spans import blanked
from core.language.words import terms
from features.shared.area import Areas
from features.shared.tools import Intent

CERTAIN = 0.65
LET_PASS, LET_PASS_IF_CERTAIN = 1, 3
"""How many words may be new to the examples, if no query has a use for them."""
WEIGHTY = ("name", "order", "except", "range", "versus", "unrecorded")
"""A word that some dataset tags as one of these changes the question, and is never let pass."""


def unmet(intent: Intent, text: str) -> tuple[tuple[str, ...], str]:
    """The conditions that the tool cannot keep to, and the text without them."""
    text = plain(text)
    places = [one.where for one in find_conditions(text) if one.kind not in intent.honours]
    return tuple(text[where] for where in places), " ".join(blanked(text, places).split())


def apply_to(scorer: Scorer, label: str) -> bool:
    intent = scorer.intents[label]
    return intent.fixed_words or "text" not in scorer.context.machine.areas.tools[intent.tool].arguments.model_fields


def find(scorer: Scorer, label: str, text: str, readings: Sequence[QueryReading]) -> tuple[str, ...]:
    """The words that the tool would drop. `readings` are those of the same text as queries."""
    spelled = scorer.spelled(text)
    times = [phrase.where for phrase in timephrases.find_all(spelled, scorer.context.now)]
    known = stems_by_label(scorer.context.machine.areas)[label]
    new = [word for word in re.findall(r"[a-z]{3,}", blanked(spelled, times)) if not set(terms(word)) <= known]
    tags = [tag for reading in readings for tag in reading.tags if tag.kind in WEIGHTY and not tag.guessed]
    weighty = {word for tag in tags for word in tag.text.split()}
    changing = [word for word in new if word in weighty or ENGLISH.has(word, "people.others", "people.relations")]
    unlisted = [word for word in new if (word,) not in shared_phrases()]
    allowed = LET_PASS_IF_CERTAIN if scorer.by_examples(text)[label] >= CERTAIN else LET_PASS
    return tuple(unlisted if len(unlisted) > allowed else changing)


@cache
def stems_by_label(areas: Areas) -> Mapping[str, set[str]]:
    stems: dict[str, set[str]] = defaultdict(set)
    for text, label in labels.plain_examples(areas):
        stems[label].update(terms(text))
    return stems

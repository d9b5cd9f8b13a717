"""How likely it is that a short text answers a question. Nothing here depends on the notes' embedding model.

The odds are a weighted sum of signals about the pair, less a doubt for each word of the question that the text lacks.
A doubt is the softplus of that word's own weighted signals, so a missing verb can cost next to nothing while a missing
"bathroom", beside a note on the kitchen, costs all. `python -m benchmarks.fit_judge` fits both sets of weights.
"""

import math
import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from core.classifier import Embed, Matrix
from core.language.words import terms
from features.notes.logic.comparing import WordLink, WordMatch
from features.notes.logic.matching import DATA, LIGHT, Word, may_be_a_name, touch

WEIGHTS_FILE = DATA / "judge.toml"
SURE, POSSIBLE = 0.75, 0.2
"""From `SURE` a text is the answer. From `POSSIBLE` it is shown as the nearest that the notes have."""

IS = re.compile(r" (?:is|are|was|were) ")
NAMES_A_THING = re.compile(r"wh\w+(?:['’]?s| is| are| was)\b", re.IGNORECASE)
ASKS_WHICH = re.compile(r"\b(?:what|which) (?!is|are|was|do|does|did|time|year|day)\w|^how (?!much|many|long)", re.I)
ASKS_ABOUT = re.compile(r"(?:how \w+|what \w+|where|when)(?:['’]s| is| are| was)\b", re.IGNORECASE)
BEFORE = {
    "verb": r"\b(?:i|we|you|they|he|she|it|to|who)(?: (?:last|next|first|usually|always|ever|still))? ",
    "kind asked for": r"\b(?:what|which) ",
    "counted": r"\bhow (?:many|much) ",
    "owned": r"(?:\b(?:my|our)|\w\w(?<!what)(?<!who)(?<!here)(?<!when)['’]s) ",
    "after the": r"\bthe ",
    "circumstance": r"\b(?:at|in|on|for|from|to|with|of|about) (?:the |my |our |an? )?",
}
"""A word's part in the question, by what stands before it."""

Signals = Mapping[str, float]
Relevance = Callable[[str, str], float]
"""The cross-encoder's logit for a question and a text."""


@dataclass(frozen=True)
class AnswerEvidence:
    pair: Signals
    words: Sequence[Signals]


@cache
def _weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))


def chance(evidence: AnswerEvidence) -> float:
    def weighed(table: str, signals: Signals) -> float:
        return sum(_weights()[table][name] * value for name, value in signals.items())

    doubts = [math.log1p(math.exp(weighed("word", signals))) for signals in evidence.words]
    return 1 / (1 + math.exp(sum(doubts) - weighed("pair", evidence.pair)))


@dataclass(frozen=True)
class Judge:
    """For one question, whose vectors it keeps."""

    relevance: Relevance
    embed: Embed
    _vectors: dict[str, Matrix] = field(default_factory=dict)

    def evidence(self, match: WordMatch) -> AnswerEvidence:
        doubtful = match.linked(WordLink.IMPLIED, WordLink.PROPERTY, WordLink.NONE)
        return AnswerEvidence(self._pair_signals(match), [self._word_signals(word, match) for word in doubtful])

    def _pair_signals(self, match: WordMatch) -> Signals:
        sentence = f"{match.text[:1].upper()}{match.text[1:].rstrip('.')}."
        unasked = match.unasked
        verb = IS.search(match.text)
        subject = [word for word in match.told if verb and word.end <= verb.start()]
        last_found = [word for word in match.told if match.asked and match.asked[-1].term in word.names]
        return {
            "always": 1,
            "relevance": self.relevance(match.reworded, sentence) / 10,
            "only repeats": not match.extra,
            "asks for a property": bool(match.given),
            "meaning": 3 * self._cosine(match.question, match.text),
            "words found": min(len(match.found), 3) / 2,
            "none found": not match.found,
            "by another name": bool(match.linked(WordLink.OTHER_NAME)),
            "by implication": bool(match.linked(WordLink.IMPLIED)),
            "subject is all asked for": bool(subject) and not any(word in unasked for word in subject),
            "subject is something else": bool(subject) and subject[-1] in unasked,
            # "How big is the pool?", asked of a note on the pool pump.
            "asks about a qualifier": bool(ASKS_ABOUT.match(match.question))
            and any(touch(word, other) for word in last_found for other in unasked if other in subject),
            "has another owner": any(word.owns for word in unasked),
        }

    def _word_signals(self, word: Word, match: WordMatch) -> Signals:
        link, before = match.links[word], match.question[: word.start].lower()
        part = {name: bool(re.search(f"(?:{pattern})$", before)) for name, pattern in BEFORE.items()}
        is_last, lacks = word == match.asked[-1], link is WordLink.NONE
        is_kind = part["kind asked for"] or (is_last and bool(NAMES_A_THING.match(match.question)))
        said = " ".join(other.typed for other in match.extra)
        held = {told.term for told in match.told}
        without = match.question[: word.start] + match.question[word.end :]
        lost = self._cosine(match.question, match.text) - self._cosine(without, match.text)
        return part | {
            "always": 1,
            "implied": link is WordLink.IMPLIED,
            "property": link is WordLink.PROPERTY,
            "implied kind": link is WordLink.IMPLIED and part["kind asked for"],
            # The verb is beside the point in "what size do I buy", and is the point in "where did I buy it".
            "verb after which": part["verb"] and bool(ASKS_WHICH.search(before)),
            "has a verb's ending": word.typed.endswith(("ed", "ing")),
            "name": word.is_name,
            "name for a name": word.is_name and any(may_be_a_name(other, match.text) for other in match.extra),
            "listed": lacks and bool(word.things),
            "of a kind": lacks and bool(word.kinds),
            "rival named": lacks and any(word.kinds & other.kinds for other in match.told),
            "rival unasked": link is not WordLink.IMPLIED and any(word.kinds & other.kinds for other in match.extra),
            # Netball is known, and is known to be no instrument.
            "answer is of another kind": lacks and is_kind and any(other.kinds for other in match.told),
            "kind is like the answer": 4 * self._cosine(word.typed, said) - 1 if is_kind and said else 0,
            "implies the text": bool(word.implies & held),
            "implies the same": lacks and any(word.implies & other.implies for other in match.told),
            "partly found": bool(held.intersection(terms(word.typed)) - LIGHT),
            "last": is_last,
            "thing named": is_last and bool(NAMES_A_THING.match(match.question)),
            "qualifies a word found": any(touch(word, other) for other in match.found),
            "follows a word found": any(touch(other, word) for other in match.found),
            "same neighbour": lacks and _takes_its_place(word, match),
            "meaning": 4 * self._cosine(word.typed, match.text),
            # Leave the word out: a harmless one changes little, and one that matters was keeping the two apart.
            "draws the question to the text": 10 * lost,
            "weighs in the question": 5 * (1 - self._cosine(without, match.question)),
        }

    def _cosine(self, first: str, second: str) -> float:
        for text in (first, second):
            if text not in self._vectors:
                self._vectors[text] = self.embed([text])[0]
        return float(self._vectors[first] @ self._vectors[second])


def _takes_its_place(word: Word, match: WordMatch) -> bool:
    """The text has another word where the question has this one, as in "flu jab" and "tetanus jab"."""
    return any(
        (touch(word, asked) and touch(other, told)) or (touch(asked, word) and touch(told, other))
        for asked in match.found
        for told in match.told
        if asked.term in told.names
        for other in match.extra
    )

"""An entry's moods, from the feelings that it names and from what it is like as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from core.classifier import Classifier, Matrix
from features.journal.logic import prose
from features.journal.logic.feelings import FeltClause, read_clauses, tone_of
from features.journal.logic.moods import EVEN, MAX_MOODS, SCORES, score
from features.journal.logic.todos import find_todos

PASSAGE_CHARS = 520
"""About as much as the classifier reads at once. Of a longer entry it reads the opening and the end."""
NAMED_WEIGHT = 0.35
"""What a named feeling adds to the classifier's score for its side, which runs from about 0 to 1."""
TONE_WEIGHT = 0.2
"""What a word such as "ruined" adds."""
FIRST_WEIGHT = 0.6
"""Against the last clause or passage: how an entry ends says more than how it begins."""
MOST_SENTENCES = 24
"""Of a longer entry, those in the middle count only by the feelings that they name."""


def find_moods(text: str, classifier: Classifier | None = None) -> list[str]:
    """The strongest first, and empty when the text shows none. With no classifier, only named feelings count."""
    sentences = [sentence[:PASSAGE_CHARS] for sentence in prose.sentences(prose.without_markup(text))]
    read = [(sentence, read_clauses(sentence)) for sentence in sentences]
    clauses = [clause for _, its_clauses in read for clause in its_clauses]
    named = _strongest(clauses)
    if classifier is None or not prose.may_be_english(text):
        return named
    if len(read) > MOST_SENTENCES:
        read = read[: MOST_SENTENCES // 2] + read[-MOST_SENTENCES // 2 :]
    # "I need to" reads like a complaint, and a to-do is none.
    told = [(sentence, its_clauses) for sentence, its_clauses in read if not find_todos(sentence)]
    told_clauses = [clause for _, its_clauses in told for clause in its_clauses]
    own = [clause.text for clause in told_clauses if clause.feelings or not clause.misleading]
    if not any(map(prose.words, own)):
        return named
    scores = _scores([sentence for sentence, _ in told], classifier)
    if len(own) < len(told_clauses):
        # A feeling that is denied or someone else's can mislead the classifier, but it also sets the scene.
        scores = (scores + _scores(own, classifier)) / 2
    by_mood = dict(zip(classifier.labels, scores.tolist(), strict=True))
    side = _side(by_mood, _spelled_out(clauses, told_clauses))
    return _moods_on(side, named, by_mood) if side else named


def _strongest(clauses: Sequence[FeltClause]) -> list[str]:
    strengths = defaultdict[str, float](float)
    for clause in clauses:
        for mood, weight in clause.feelings:
            strengths[mood] += weight
    return sorted(strengths, key=lambda mood: -strengths[mood])[:MAX_MOODS]


def _scores(parts: Sequence[str], classifier: Classifier) -> Matrix:
    """The parts are read together, since "They rang. It was a no." means more than its sentences do."""
    opening = _as_many_as_fit(parts)
    ending = _as_many_as_fit(reversed(parts[len(opening) :]))[::-1]
    passages = [" ".join(passage) for passage in (opening, ending) if passage]
    weights = _rising(len(passages)) * [len(passage) for passage in passages]
    scores: Matrix = np.average(classifier.scores(passages), axis=0, weights=weights)
    return scores


def _as_many_as_fit(parts: Iterable[str]) -> list[str]:
    taken: list[str] = []
    for part in parts:
        if sum(map(len, taken)) + len(part) > PASSAGE_CHARS:
            break
        taken.append(part)
    return taken


def _rising(count: int) -> Matrix:
    return np.linspace(1, FIRST_WEIGHT, count, dtype=np.float32)[::-1]


def _spelled_out(clauses: Sequence[FeltClause], told: Sequence[FeltClause]) -> float:
    """Above zero when the words themselves are mostly good, and below it when they are mostly bad."""
    named = [sum(np.sign(SCORES[mood]) * weight for mood, weight in clause.feelings) for clause in clauses]
    tones = [0 if clause.misleading else tone_of(clause.text) for clause in told]
    return float(NAMED_WEIGHT * _rising(len(named)) @ named + TONE_WEIGHT * _rising(len(tones)) @ tones)


def _side(by_mood: dict[str, float], spelled_out: float) -> int:
    """1 for a good mood, -1 for a low one and 0 for none."""
    totals = {0: 0.0, 1: max(spelled_out, 0), -1: max(-spelled_out, 0)}
    for mood, likeness in by_mood.items():
        totals[int(np.sign(SCORES[mood]))] += likeness
    return max(totals, key=lambda side: totals[side])


def _moods_on(side: int, named: Sequence[str], by_mood: dict[str, float]) -> list[str]:
    # The two extremes take the writer's own word for it.
    moderate = [mood for mood in by_mood if 0 < SCORES[mood] * side < 1]
    moods = [mood for mood in named if SCORES[mood] * side > 0] or [max(moderate, key=lambda mood: by_mood[mood])]
    # Mixed feelings stay, as long as the entry's score still points the way that it leans.
    for mood in named:
        if mood not in moods and score([*moods, mood]) * side >= EVEN:
            moods.append(mood)
    return moods[:MAX_MOODS]

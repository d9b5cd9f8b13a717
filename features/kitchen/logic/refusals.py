"""Finds by their meaning the allergies and diets that `statements` has no words for: "we're done eating meat".

The classifier sees each food in turn under one name, so that it judges what is said and never which food it is.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from core.classifier import Classifier
from core.language import stance
from core.language.clauses import find_clauses
from core.language.spans import overlaps
from core.language.words import sentences
from features.kitchen.logic.food_names import Term, is_credible
from features.kitchen.logic.food_terms import find_terms, last_list
from features.kitchen.logic.statements import ILLNESSES, OUTGROWN, StatedRestriction, is_not_the_writers
from features.kitchen.logic.words import CUES

EXAMPLES = Path(__file__).with_name("data") / "refusals.txt"
JUDGED_FOOD, OTHER_FOOD, DIET, ILLNESS = "mushrooms", "rice", "vegan", "coeliac"
SURE, POSSIBLE = 0.55, 0.3
"""Above the first score a limit is kept, and above the second it is worth a question."""
LONGEST, MOST_JUDGED = 300, 40
WAS_EATEN = re.compile(rf"(?i)(?:^|\b(?:i|we) )(?:ate|had|cooked|made) (?:some )?{JUDGED_FOOD}")
NOT_KEPT = re.compile(r"(?i)\b(?:quit|gave up|stopped|came off|left|i was|about going) (?:being |eating )?$")


class MeantRestriction(NamedTuple):
    restriction: StatedRestriction
    is_sure: bool


class _Suspect(NamedTuple):
    names: list[str]
    stand_in: str
    passage: str
    """With stand-ins for all of its foods."""


def meant_in(text: str, classifier: Classifier) -> list[MeantRestriction]:
    found = []
    for suspect in islice(_suspects(text), MOST_JUDGED):
        scores = dict(classifier.rank(suspect.passage))
        score, is_allergy = 1 - scores["none"], scores["allergy"] > scores["refusal"]
        if score > POSSIBLE and (is_allergy or not WAS_EATEN.search(suspect.passage)):
            is_sure = score > SURE or _is_weighty(suspect.passage)
            restrictions = (_restriction(name, suspect.stand_in, is_allergy) for name in suspect.names)
            found += [MeantRestriction(restriction, is_sure) for restriction in restrictions]
    return found


def _is_weighty(passage: str) -> bool:
    """With a doctor in its own sentence, or a resolve in either, what is possible counts as sure."""
    return CUES.has(sentences(passage)[0], "stated.advisers") or CUES.has(passage, "stated.resolved")


def _suspects(text: str) -> Iterator[_Suspect]:
    """A sentence is read with the next one, if that names no food of its own."""
    said = ((sentence, _lists(sentence)) for sentence in [*sentences(text), ""] if len(sentence) <= LONGEST)
    for (sentence, lists), (following, its_lists) in pairwise(said):
        if re.search('["“]', sentence):
            continue
        sequel = "" if its_lists else following
        for judged in lists:
            if _may_be_refused(sentence, judged):
                names = [sentence[term.where].lower() for term in judged]
                stand_in = _stand_in(names[0], judged[0])
                passage = f"{_with_stand_ins(sentence, lists, judged, stand_in)} {sequel}"
                yield _Suspect(names, stand_in, passage.strip())


def _lists(sentence: str) -> list[list[Term]]:
    """Foods that are named together, as "beef and pork" are, are judged together. The last list comes first."""
    terms = [term for term in find_terms(sentence) if term.is_known and not _is_far_fetched(term)]
    lists = []
    while terms:
        lists.append([terms[-1]] if terms[-1].is_diet else last_list(sentence, [t for t in terms if not t.is_diet]))
        terms = [term for term in terms if term.where.stop <= lists[-1][0].where.start]
    return lists


def _is_far_fetched(term: Term) -> bool:
    """A "claim" is no slip for a clam, but a diet's name is often misspelt."""
    return term.is_guess and not (term.is_diet and is_credible(term))


def _may_be_refused(sentence: str, judged: Sequence[Term]) -> bool:
    """Rules know better than the classifier whose a food is, and for how long."""
    first = judged[0]
    clause = next((one for one in find_clauses(sentence) if overlaps(one, first.where)), slice(0, len(sentence)))
    before = sentence[clause.start : first.where.start]
    if any(term.verdict == "permit" and (term.is_direct or term.is_diet) for term in judged):
        return False
    if (first.is_diet and NOT_KEPT.search(before)) or is_not_the_writers(before):
        return False
    if any(test(sentence[clause]) for test in (stance.question, stance.someone_else, stance.long_past)):
        return False
    if CUES.has(sentence[clause], "stated.passing") and not CUES.has(sentence, "stated.begun", "stated.lasting"):
        return False
    return not (OUTGROWN.search(sentence) or CUES.has(sentence, "stated.stock", "stated.exercise", "stated.cleared"))


def _stand_in(name: str, term: Term) -> str:
    if not term.is_diet:
        return JUDGED_FOOD
    return ILLNESS if name.startswith(ILLNESSES) else DIET


def _with_stand_ins(sentence: str, lists: Sequence[Sequence[Term]], judged: Sequence[Term], stand_in: str) -> str:
    for listed in lists:
        name = stand_in if listed is judged else OTHER_FOOD
        sentence = sentence[: listed[0].where.start] + name + sentence[listed[-1].where.stop :]
    return sentence


def _restriction(name: str, stand_in: str, is_allergy: bool) -> StatedRestriction:
    if stand_in == ILLNESS or (is_allergy and stand_in == JUDGED_FOOD):
        return StatedRestriction("allergies", name)
    return StatedRestriction("diet", name if stand_in == DIET else f"no {name}")

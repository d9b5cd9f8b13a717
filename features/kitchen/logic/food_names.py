"""Finds the foods, groups and diets that a text names, slips of the keyboard included."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from core.language.lexicon import ENGLISH
from core.language.spelling import near
from features.kitchen.logic.ingredients import Ingredient, by_name, major, table, telling_words
from features.kitchen.logic.words import CUES, FoodWords, by_phrase, data_file, phrases, word_list, words

FoodStance = Literal["allergy", "refusal", "passing", "permit", "only", "named"]
"""An `allergy` and a `refusal` last, and a `passing` denial is for one meal. `only` allows nothing else of its kind."""

DENIALS = ("allergy", "refusal", "passing")
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?|[^\w\s'’-]")
EVERYDAY = (
    *("filler.grammar", "filler.courtesy", "negation.not", "negation.except", "clauses.past_verbs", "clauses.subjects"),
    *("people.relations", "people.self", "people.others", "people.verbs", "people.no_names"),
    *("questions.words", "questions.helpers", "plans.intent", "plans.wish", "requests.reading", "requests.changing"),
)
PLURALS = {"peppers": "peppers", "veggies": "vegetable"}
"""These mean something else in the singular."""
BEFORE_A_FOOD = frozenset(words("to no eat have avoid without with of and or nor not plus also except any all"))


@dataclass(frozen=True)
class Term:
    where: slice
    tags: frozenset[str] = frozenset()
    """What it stands for. For a word that LifeOS does not know, all that it could be a slip for."""
    food: Ingredient | None = None
    is_diet: bool = False
    is_known: bool = True
    is_direct: bool = False
    """It is the object of the words that judge it, as the pizza of "I quit the pizza place" is not."""
    is_guess: bool = False
    """It was taken for a slip of the keyboard."""
    verdict: FoodStance = "named"


@cache
def _listed(section: str) -> dict[FoodWords, frozenset[str]]:
    entries = by_phrase(data_file("restrictions")[section])
    return {phrase: frozenset(tag.replace("_", " ") for tag in tags.split()) for phrase, tags in entries.items()}


@cache
def _meanings() -> dict[FoodWords, Term]:
    nowhere = slice(0, 0)
    families = {food.family for food in by_name().values() if not ordinary_words().issuperset(words(food.family))}
    found = {words(family): Term(nowhere, frozenset({f"family:{family}"})) for family in families}
    for phrase, food in table().items():
        names = [name for name in (phrase, words(food.name), words(food.british)) if len(name) == 1]
        tags = {food.name, *(name[0] for name in names), *telling_words(phrase if food.name == "cilantro" else ())}
        found[phrase] = Term(nowhere, frozenset(tags - food.lacks), food)
    found |= {phrase: Term(nowhere, tags, table().get(phrase)) for phrase, tags in _listed("groups").items()}
    found["peppers",] = found["bell", "pepper"]
    found |= {phrase: Term(nowhere, tags, is_diet=True) for phrase, tags in _listed("diets").items()}
    return {phrase: term for phrase, term in found.items() if "and" not in phrase or term.food}


@cache
def _spellings() -> dict[str, FoodWords]:
    """Plurals too, since a slip can hide one."""
    return {"".join(phrase) + ending: phrase for phrase in _meanings() for ending in ("", "s")}


@cache
def ordinary_words() -> frozenset[str]:
    own = data_file("restrictions")
    cues = CUES.phrases(*(f"{side}.{kind}" for side in ("before", "after") for kind in (*DENIALS, "permit")))
    cues += CUES.phrases("harm.symptoms", "harm.causes", "harm.hurts", "stated.household", "stated.visits")
    said = " ".join([own["filler"], own["harmless"], *ENGLISH.phrases(*EVERYDAY), *cues, *CUES.phrases("after.links")])
    return frozenset(words(said)) | word_list("plain", "ordinary", "forms")


@lru_cache(maxsize=4096)
def _near(word: str, same_start: bool = False, most: int = 2) -> Sequence[Term]:
    slips = 0 if len(word) < 3 else 1 if len(word) < 7 else most
    return [_meanings()[_spellings()[one]] for one in near(word, _spellings().keys(), slips, same_start=same_start)]


def _guessed_term(word: str) -> Term | None:
    """A slip is only trusted if it keeps the first letter, and a short word only if it names an allergen or a diet."""
    terms = [term for term in _near(word, same_start=True) if len(word) > 4 or not term.is_diet]
    grave = [term for term in terms if term.is_diet or not term.tags.isdisjoint({*major(), "meat", "pork"})]
    is_close = len(word) > 8 or (len(word) > 4 and bool(_near(word, same_start=True, most=1)))
    if not (terms := grave or (terms if is_close else [])):
        return None
    tags = frozenset[str]().union(*(term.tags for term in terms))
    return Term(slice(0, 0), tags, terms[0].food, terms[0].is_diet, is_guess=True)


def named_terms(text: str) -> Iterator[Term]:
    """Known ones, and unknown words that stand where a food would: first in an item, or after a word such as "no"."""
    marks = list(WORD.finditer(text))
    said = [PLURALS.get(mark[0].lower()) or "".join(words(mark[0])) or "," for mark in marks]
    used = set[int]()
    for start, phrase in phrases(said, _meanings()):
        used.update(range(start, start + len(phrase)))
        yield replace(_meanings()[phrase], where=slice(marks[start].start(), marks[start + len(phrase) - 1].end()))
    for place, word in enumerate(said):
        if place in used or word == "," or word in ordinary_words():
            continue
        where, is_form = slice(*marks[place].span()), len(word) > 5 and word.endswith(("ed", "ly", "ing"))
        opens_an_item = not place or said[place - 1] in {",", *BEFORE_A_FOOD}
        if not is_form and (term := _guessed_term(word)):
            yield replace(term, where=where)
        elif not is_form and opens_an_item and place + 1 not in used:  # else it is a variety: "Valencia oranges"
            yield Term(where, frozenset[str]().union(*(term.tags for term in _near(word))), is_known=False)


def names_a_diet(text: str) -> bool:
    return any(term.is_diet for term in named_terms(text))


def is_credible(term: Term) -> bool:
    """In a sentence, a short word that no denial governs is likelier a real word than a slip: "meant" is no meat."""
    length = term.where.stop - term.where.start
    return not term.is_guess or term.verdict == "allergy" or length >= (5 if term.verdict in DENIALS else 7)


def as_allergy(term: Term, said: str) -> frozenset[str]:
    """A food stands for its whole allergen, as cashews do for all tree nuts, and for whatever shares its name."""
    if not term.food or words(said) in _listed("groups"):
        return term.tags
    sharing = telling_words(words(f"{said} {term.food.name}")) - term.food.lacks
    return term.tags | sharing | (term.food.tags & major() - {"sulphite"})

"""Finds the lasting allergies and diets that someone states of themselves or their household."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from core.language import stance
from core.language.clauses import find_clauses
from core.language.lexicon import ENGLISH
from core.language.spans import left_over, overlaps
from features.kitchen.logic.food_names import Term, is_credible, ordinary_words
from features.kitchen.logic.food_terms import A_DESCRIPTION, find_terms, last_list
from features.kitchen.logic.ingredients import major
from features.kitchen.logic.restrictions import read
from features.kitchen.logic.spelling import mended_cues
from features.kitchen.logic.words import CUES, words

FOR_ANOTHER = re.compile(rf"\bfor (?:my|our|the|an?) (?:\w+ )?{ENGLISH.source('people.relations')}", re.IGNORECASE)
COOKING_FOR = re.compile(
    rf"(?i)\b(?:cook|make|dinner|supper|lunch)\b.*(?:{FOR_ANOTHER.pattern}|\bfor (?:him|her|them)\b)"
)
THIRD_PERSON = re.compile(r"\b(?:he|she|they|who|his|her|their)\b", re.IGNORECASE)
OBLIGED = re.compile(
    r"\b(?:told|advised|wants|says|said|put|got|has)\b.{0,12}\b(?:me|i)\b|\bi (?:must|have to|need to|shouldn)",
    re.IGNORECASE,
)
TOLD_OF_ANOTHER = re.compile(r"\bme (?:that )?(?:he|she|they|his|her|their)\b", re.IGNORECASE)
AN_ORDER = re.compile(r"\W*(?:please )?(?:never|don['’]?t|stop)\b", re.IGNORECASE)
A_TOPIC = re.compile(
    r"(?i)\b(?:article|book|podcast|documentary|talk|essay|study|homework|read|reading) (?:about|on) "
    r"(?:(?:people|why|how) (?:(?!i\b|we\b|my\b)\w+ ){1,3})?$"
)
THIRD_PERSON_VERB = re.compile(
    r"(?i)^(?!.*\b(?:i|i['’]?m|me|we|user|body|stomach|tummy|gut|skin|system|family|house(?:hold)?)\b).*\w "
    r"(?:(?:is|was) (?:\w+ly )?allergic to|(?:doesn['’]?t|does not) (?:eat|drink|touch)) $"
)
"""Whoever its subject is, that is not the writer: "Biscuit is allergic to"."""
OUTGROWN = re.compile(
    r"(?i)\b(?:but|and|then) (?:i |have |['’]ve |later |\w+ly )*(?:grew out of|outgrew) (?:it|that)\b"
)
ASIDE = re.compile(r"(?i)\b(?:over|during|at|before|while (?:making|having|cooking)) (?:the |my )?$")
FREE = re.compile(r"[ -]free\b", re.IGNORECASE)
A_NAME = re.compile(
    r"(?i:(?:oh|and|but|also)\W+)*(\w+)"
    r"(?:['’]s| has| is| was|(?<!ly) (?:can ?not|can['’]?t|doesn['’]?t|does not|won['’]?t|never) (?:eats?|have)) "
)
ALLERGIC_TO_IT = re.compile(
    r"\bi(?:['’]?m| am) (?:\w+ly |very )?(?:allergic|intolerant) to (?:it|them|that|those)\b(?! \w)", re.IGNORECASE
)
POINTS_BACK = re.compile(
    rf"(?i)\b(?:it|them|that|those)(?=(?: {CUES.source('fronted.endings')}| now| these days)?\s*(?:[,.!]|$))"
)
ONE_PLATE = re.compile(r"(?i)\b(?:the|this|that|these|those|my|your|an?|some) (?:\w+ )?$")
SO_LONG = re.compile(r"(?i)^\W*(?:\w+ ){1,2}(?:days|weeks?|months?|years?)(?: of| as an?)?(?: being)? $")
"""As in "three weeks vegan today"."""
ILLNESSES = ("coeliac", "celiac", "alpha", "favism", "g6pd", "galactos")
HARMS = ("after.harm", "harm.symptoms", "harm.grave")
AT_HOME = re.compile(
    rf"\b(?:my|our|the) (?:(?:\w+[ -]year[ -]old|\w+est|\w+er|little|teenage) )?{CUES.source('stated.household')}",
    re.IGNORECASE,
)
NEVER_EATS = re.compile(r"(?i)\b(?:i|we) (?:don['’]?t|do not|never|can['’]?t|cannot|won['’]?t) (?:ever )?eat(?= )")
NO_NAME = re.compile(r"(?:an?|the|that|which|with|had|has) ")
"""As in "a face" and "that swim", which need the words before them."""
CANNOT = re.compile(r"(?i)\b(?:can ?not|can['’]?t|must ?n[o'’]?t|allowed)\b")


@dataclass(frozen=True)
class StatedRestriction:
    field: Literal["allergies", "diet"]
    value: str


def _is_of_a_name(clause: str) -> bool:
    """As in "Sam has a wheat allergy", but not "Wheat is out"."""
    named = A_NAME.match(clause)
    if not named or ordinary_words().issuperset(words(named[1])):
        return False
    return not any(term.is_known and not term.is_guess for term in find_terms(named[1]))


def is_of_another(clause: str) -> bool:
    is_named = THIRD_PERSON.search(clause) or FOR_ANOTHER.search(clause) or _is_of_a_name(clause)
    return bool(is_named or stance.someone_else(clause) or CUES.has(clause, "stated.company"))


def _is_own(clause: str) -> bool:
    if stance.question(clause) and not AN_ORDER.match(clause):
        return False
    if THIRD_PERSON.search(clause) or FOR_ANOTHER.search(clause):
        return bool(OBLIGED.search(clause)) and not FOR_ANOTHER.search(clause) and not TOLD_OF_ANOTHER.search(clause)
    if CUES.has(clause, "stated.advisers"):
        return not ENGLISH.has(clause, "people.relations")
    is_theirs = stance.someone_else(clause) or _is_of_a_name(clause)
    is_imagined = stance.wish(clause) and not OBLIGED.search(clause) and not CUES.has(clause, *HARMS)
    return not (is_theirs or is_imagined)


def is_not_the_writers(before: str) -> bool:
    """By the words of its clause before a food, since "me" may follow: "my brother's gone vegan and nags me"."""
    if A_TOPIC.search(before) or THIRD_PERSON_VERB.search(before):
        return True
    return bool(re.search(r"(?i)(?:\bis|\bhas|\bwent|['’]s)(?: gone| now)? $", before) and stance.someone_else(before))


def _of_the_writer(sentence: str, clause: slice, terms: Sequence[Term]) -> list[Term]:
    """The foods of a list belong to whoever its first does."""
    own, is_anothers = [], False
    for place, term in enumerate(terms):
        if len(last_list(sentence, terms[: place + 1])) == 1 and (term.is_known or not place):
            is_anothers = is_not_the_writers(sentence[clause.start : term.where.start])
        own += [] if is_anothers else [term]
    return own


def _describes(after: str) -> bool:
    """Whether the words that follow make a diet a mere label, as "burger" does of "vegan"."""
    following = re.match(r" +([^\W\d]\S*)", FREE.sub("", after, 1) if FREE.match(after) else after)
    return bool(following and left_over(following[1]) and not CUES.has(following[1], "stated.after_a_diet"))


def _is_kept(sentence: str, before: str) -> bool:
    """The nearest cue decides. With none, a diet in a sentence that tells of its writer is the writer's."""
    cues = [
        (where.stop, -where.start, kind)
        for kind in ("keeps", "not_kept")
        for where in CUES.find(before, f"stated.{kind}")
    ]
    is_of_writer = ENGLISH.has(sentence, "people.self") or (not left_over(before) and CUES.has(sentence, "stated.bare"))
    return max(cues)[2] == "keeps" if cues else is_of_writer and "?" not in sentence


def _is_about_eating(sentence: str, term: Term) -> bool:
    """An exercise may be one slip from a food or share its name, and a food that has run out is not given up."""
    if CUES.has(sentence, "stated.eating"):
        return True
    is_far_fetched = term.is_guess and term.tags.isdisjoint({*major(), "meat"})
    return not (is_far_fetched or CUES.has(sentence, "stated.exercise", "stated.stock"))


def _stated(sentence: str, clause: slice, term: Term) -> StatedRestriction | None:
    name = sentence[term.where].lower()
    before, after = sentence[clause.start : term.where.start], sentence[term.where.stop : clause.stop]
    if OUTGROWN.search(sentence, term.where.stop):
        return None
    if term.verdict == "allergy":
        if not term.is_direct and ASIDE.search(before):
            return None
        return StatedRestriction("allergies", name) if term.is_known or term.is_direct else None
    is_an_anniversary = SO_LONG.match(before) and not CUES.has(before, "stated.not_kept")
    has_begun = is_an_anniversary or CUES.has(sentence, "stated.begun", "stated.lasting", "stated.advisers")
    is_passing = CUES.has(after, "stated.passing") and not has_begun
    if term.verdict == "permit" or is_passing or not term.is_known:
        return None
    if term.is_diet or FREE.match(after):
        is_caught = name.startswith(ILLNESSES) and before.lower().endswith("got ")
        is_kept = is_caught or is_an_anniversary or _is_kept(sentence, before)
        if not is_kept or stance.request(sentence[clause]) or _describes(after):
            return None
        field: Literal["allergies", "diet"] = "allergies" if name.startswith(ILLNESSES) else "diet"
        return StatedRestriction(field, name if term.is_diet else f"{name}-free")
    if term.verdict == "only":
        is_all = re.search(r"(?i)\b(?:i|we) (?:only eat|eat only|eat nothing but)\b|\bonly meat (?:i|we) eat", sentence)
        whole = sentence[clause].lower()
        return StatedRestriction("diet", whole) if is_all and read(whole, is_allergy=False).understood else None
    if CUES.has(f"{before} {after}", "stated.amounts") or not _is_about_eating(sentence, term):
        return None
    # Any denial lasts if a doctor made it, or if it is said to.
    is_made_lasting = CUES.has(sentence, "stated.lasting", "stated.advisers") and not CUES.has(before, "stated.no_rule")
    is_given_up = re.search(r"(?i)\bno more\b", before) and re.search(r"(?i)\bfor (?:me|us)\b", after)
    is_rule = term.verdict == "refusal" or is_given_up or (term.verdict == "passing" and is_made_lasting)
    described = A_DESCRIPTION.search(f"{before}{name}") if NO_NAME.match(name) else None
    refused = f"{before}{name}"[described.start() :].lower() if described else name
    return _ruling_out(refused) if is_rule and term.is_direct else None


def _ruling_out(refused: str) -> StatedRestriction:
    return StatedRestriction("diet", f"no {refused.strip()}".replace("no anything", "nothing"))


def _unread_refusal(clause: str, terms: Sequence[Term]) -> StatedRestriction | None:
    """ "I don't eat anything that grows underground" is kept in its own words, so that the picks ask what it means."""
    if not (refusal := NEVER_EATS.search(clause)) or any(term.is_known for term in terms):
        return None
    what = clause[refusal.end() :].rstrip(" .!").lower()
    if CUES.has(what, "stated.passing", "stated.amounts", "stated.habits"):
        return None
    is_a_name = any(term.is_direct for term in terms) and len(what.split()) <= 2
    if not is_a_name and not A_DESCRIPTION.match(what):
        return None
    return _ruling_out(what)


def _pointed_at(sentence: str, earlier: slice, clause: slice, terms: Sequence[Term]) -> list[StatedRestriction | None]:
    """Reads "I can't eat it" with each food that ends the clause before in the place of "it"."""
    pronoun = POINTS_BACK.search(sentence, clause.start, clause.stop)
    foods = last_list(sentence, [term for term in terms if term.is_known and overlaps(term.where, earlier)])
    if not pronoun or not foods or any(term.is_known and overlaps(term.where, clause) for term in terms):
        return []
    before, after = sentence[clause.start : pronoun.start()], sentence[pronoun.end() : clause.stop]
    is_one_plate = ONE_PLATE.search(sentence, 0, foods[0].where.start) or CUES.has(sentence, "stated.one_plate")
    may_refuse = CUES.has(before, "stated.taking") and not is_one_plate and not CUES.has(sentence, "stated.passing")
    found = []
    for food in (food for food in foods if not food.is_diet and not food.is_guess):
        said = f"{before}{sentence[food.where]}{after}"
        for term in find_terms(said):
            if term.where.start == len(before) and (term.verdict == "allergy" or may_refuse):
                found.append(_stated(said, slice(0, len(said)), term))
    return found


def _of_household(sentence: str, clause: slice, terms: Sequence[Term]) -> list[StatedRestriction]:
    """What a partner or a child cannot eat, with whose it is: "eggs (my son)". What they choose not to eat is left."""
    so_far = re.sub(r"(?<=\w)['’]s\b", "  ", sentence[: clause.stop])
    who = next(reversed(list(AT_HOME.finditer(so_far))), None)
    if not who or CUES.has(sentence, "stated.absent", "stated.visits"):
        return []
    if ENGLISH.has(so_far[who.end() :], "people.relations"):
        return []  # "my son's friend"
    found = []
    for term in (term for term in terms if overlaps(term.where, clause)):
        name = sentence[term.where].lower()
        is_illness = term.is_diet and term.verdict != "permit" and name.startswith(ILLNESSES)
        is_barred = term.verdict == "refusal" and term.is_direct and CANNOT.search(sentence, 0, term.where.start)
        is_passing = is_barred and CUES.has(sentence[term.where.stop :], "stated.passing", "stated.amounts")
        if term.is_known and (term.verdict == "allergy" or is_illness or is_barred) and not is_passing:
            found.append(StatedRestriction("allergies", f"{name} ({who[0].lower()})"))
    return found


def _with_exceptions(stated: StatedRestriction, allowed: Sequence[str]) -> StatedRestriction:
    """ "I am vegetarian but I eat fish" is kept whole, where the exception changes anything."""
    if stated.field == "allergies" or not allowed:
        return stated
    whole = f"{stated.value}, except {' and '.join(allowed)}"
    is_same = read(whole, is_allergy=False).tags == read(stated.value, is_allergy=False).tags
    return stated if is_same else replace(stated, value=whole)


def stated_in(sentence: str) -> list[StatedRestriction]:
    """In words that `restrictions.read` understands alike. A clause with no subject keeps that of the one before."""
    if re.search('["“]', sentence):
        return []
    sentence = mended_cues(sentence)
    terms, is_own = list(filter(is_credible, find_terms(sentence))), True
    found: list[StatedRestriction | None] = []
    clauses = find_clauses(sentence)
    for earlier, clause in pairwise([slice(0, 0), *clauses]):
        has_subject = re.search(r"(?i)\b(?:i|we|me|my|im|ive)\b", sentence[clause])
        if is_own := _is_own(sentence[clause]) and (is_own or bool(has_subject)):
            inside = [term for term in terms if overlaps(term.where, clause)]
            found += [_stated(sentence, clause, term) for term in _of_the_writer(sentence, clause, inside)]
            found.append(_unread_refusal(sentence[clause], inside))
            found += _pointed_at(sentence, earlier, clause, terms)
            named = [term for term in terms if term.is_known and term.where.stop <= clause.stop]
            if named and ALLERGIC_TO_IT.search(sentence[clause]):
                found.append(StatedRestriction("allergies", sentence[named[-1].where].lower()))
        elif not stance.question(sentence[clause]):
            found += _of_household(sentence, clause, terms)
    past = [clause for clause in clauses if stance.long_past(sentence[clause])]
    current = [term for term in terms if not any(overlaps(term.where, clause) for clause in past)]
    allowed = [sentence[term.where].lower() for term in current if term.verdict == "permit" and not term.is_diet]
    return [_with_exceptions(stated, allowed) for stated in dict.fromkeys(found) if stated]

"""Judges whether each food, group and diet in a sentence is refused, allowed or only named."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import cast

from core.language.clauses import find_clauses, find_sentences
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.spans import overlaps
from features.kitchen.logic import harms
from features.kitchen.logic.food_names import DENIALS, FoodStance, Term, is_credible, named_terms
from features.kitchen.logic.words import CUES

JOINS = re.compile(r"(?:[\s,/&-]|\b(?:and|or|nor)\b)*", re.IGNORECASE)
LIFTED = re.compile(r"(?i)(?:\bnot|n['’]t|\bno longer|\bstopped|\bnon)[ -](?:(?:an?|\w+ly|being|\w+ to be) )*$")
# "Sam is allergic to eggs" says nothing of eating Sam.
OF_A_PERSON = re.compile(r"(?i)\b(?:is|are) .*(?:allergic|intolerant|sensitive)$")
BARE_ALLERGY = re.compile(r"(?i)[,(-] ?(?:i['’]?m |i am )?(?:\w+ly )?(?:allerg\w+|intoleran\w+)\W*$")
A_DESCRIPTION = re.compile(
    r"(?i) (?:anything|things|foods?|stuff) (?:that(?:['’]?s)?|which|from|with|made)"
    r"(?! (?:this|my|i|we)\b)(?: \w+){0,3} "
)
WITHOUT_IT = re.compile(
    r"(?i)(?<!live )(?<!do )\b(?:(?:without|none of|no more of|anything but|skip|avoid) "
    r"(?:any of )?(?:it|that|them|those)"
    r"|leave (?:it|that|them) out)(?=\s*(?:[,.;?!]|$)| (?:please|tonight|today|for|in it|this)\b)"
)


@dataclass(frozen=True)
class _Cue:
    where: slice
    kind: str


@cache
def _cause() -> re.Pattern[str]:
    """A reaction that is put down to what follows: "my rash is caused by"."""
    symptom = CUES.source("harm.symptoms", "harm.grave")
    return re.compile(rf"{symptom}(?: \w+){{0,4}}? {CUES.source('before.causes')}", re.IGNORECASE)


def _cues_before(text: str, in_request: bool) -> list[_Cue]:
    kinds = [*DENIALS, "permit", "only", *(["wanted"] if in_request else [])]
    found = [_Cue(where, kind) for kind in kinds for where in CUES.find(text, f"before.{kind}")]
    found += [_Cue(slice(*match.span()), "allergy") for match in _cause().finditer(text)]
    for negation in find_negations(text):
        if negation.cue.start <= negation.scope.start:
            found.append(_Cue(negation.cue, "except" if negation.kind == "except" else "not"))
    kept: list[_Cue] = []
    for cue in sorted(found, key=lambda cue: (cue.where.start, -cue.where.stop)):
        if not kept or not overlaps(kept[-1].where, cue.where):
            kept.append(cue)
    return kept


def _next_verdict(text: str, now: FoodStance, cue: _Cue, last: _Cue | Term | None, in_request: bool) -> FoodStance:
    """What holds after a cue, given what held before it and what came last."""
    gap = text[last.where.stop : cue.where.start] if last else ""
    follows_a_denial = isinstance(last, _Cue) and now in DENIALS
    if cue.kind == "except":
        is_limit = now in DENIALS or (isinstance(last, Term) and (last.is_diet or not in_request))
        bans = ["before.leaving", *(["before.beyond_a_diet"] if isinstance(last, Term) and last.is_diet else [])]
        is_exception = is_limit and isinstance(last, Term) and not CUES.has(text[cue.where], *bans)
        return "permit" if is_exception else "passing" if in_request else "refusal"
    if cue.kind == "allergy" and isinstance(last, _Cue) and last.kind == "not":
        return "permit" if re.fullmatch(r" (?:\w+ly )?", gap) else "allergy"  # "not allergic to"
    if cue.kind in DENIALS:
        describes = now == "refusal" and A_DESCRIPTION.match(gap)  # "anything that had a face"
        return now if follows_a_denial and (now == "allergy" or describes) else cast(FoodStance, cue.kind)
    if cue.kind == "not":
        return now if follows_a_denial else "passing"
    # "Nothing with gluten" and "no nuts or anything with sesame" go on denying.
    goes_on = re.search(r"(?i)\b(?:or|nor|anything|nothing|that|which|made|cooked|\w+s)\s*$", gap) and "," not in gap
    if now in DENIALS and ((follows_a_denial and "," not in gap) or goes_on):
        return now
    if (cue.kind, now) == ("only", "allergy") or (now == "only" and isinstance(last, _Cue)):
        return now
    return "named" if cue.kind == "wanted" else cast(FoodStance, cue.kind)


@cache
def _cue_after() -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{CUES.source(f'after.{kind}')})" for kind in (*DENIALS, "permit"))
    return re.compile(rf"[\s-]*(?P<links>(?:{CUES.source('after.links')}\s+){{0,4}}?)(?:{kinds})", re.IGNORECASE)


def _with_cues_after(text: str, terms: list[Term], cued: set[int]) -> list[Term]:
    """A cue such as "free" or "is fine" reaches back over a list. A permit does not cross a comma or a denial."""
    for last, term in enumerate(terms):
        if not (match := _cue_after().match(text, term.where.stop)):
            continue
        if OF_A_PERSON.search(match[0]) or (not term.is_known and text.startswith(" to ", match.end())):
            continue
        verdict = cast(FoodStance, match.lastgroup)
        if verdict == "permit" and re.search(r"(?i)n['’]?t\b|\bnot\b", match["links"]):
            verdict = "refusal"
        first, has_and = last, False
        while first and JOINS.fullmatch(gap := text[terms[first - 1].where.stop : terms[first].where.start]):
            if not gap.strip() and not has_and:  # "chicken stock" is one food, and "beef pork and lamb" three
                break
            has_and |= bool(re.search(r"[\w&/]", gap))
            if "," in gap and (verdict == "permit" or not has_and):
                break
            first -= 1
        if verdict == "permit" and terms[first].verdict in DENIALS and first in cued:
            continue  # "no nuts ok?"
        for place in range(first, last + 1):
            if terms[place].verdict != "allergy" or verdict == "permit":
                terms[place] = replace(terms[place], verdict=verdict, is_direct=True)
    return terms


@cache
def _fronted() -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{CUES.source(f'fronted.{kind}')})" for kind in ("allergy", "refusal"))
    subject = r"(?:that )?(?:i|we)(?:['’]?m| am|['’]re| are)?(?: just| \w+ly)?"
    return re.compile(rf"(?i) {subject} (?:{kinds})(?: {CUES.source('fronted.endings')})?\s*(?:[,.;!]|$)")


def last_list(text: str, terms: Sequence[Term]) -> list[Term]:
    """The last of the terms, with those that are listed before it. A comma alone makes no list."""
    listed = list(terms[-1:])
    for term in reversed(terms[:-1]):
        gap = text[term.where.stop : listed[0].where.start]
        if not JOINS.fullmatch(gap) or (gap.strip() == "," and len(listed) == 1):
            break
        listed.insert(0, term)
    return listed


def _with_fronted(text: str, terms: list[Term], clause: slice) -> list[Term]:
    """As in "it's beef and pork I don't eat", but not "so full of pizza I can't eat"."""
    opening = rf"(?i)(?:^|,|{CUES.source('fronted.openings')})\s*(?:the )?$"
    for place, term in enumerate(terms):
        if match := _fronted().match(text, term.where.stop, clause.stop):
            listed = last_list(text, terms[: place + 1])
            if re.search(opening, text[clause.start : listed[0].where.start]):
                verdict = cast(FoodStance, match.lastgroup)
                refused = [one for one in listed if one.verdict != "allergy" and not one.is_diet]
                terms = [replace(one, verdict=verdict, is_direct=True) if one in refused else one for one in terms]
    return terms


@cache
def _gap() -> re.Pattern[str]:
    """What may stand between a cue and its food, or two foods of a list. "Cats and" is an item that is no food."""
    link = CUES.source("before.links")
    return re.compile(rf"(?:(?: \w+){{1,2}}(?=,| and | or ))?(?:[\s,:/&-]|{link})*", re.IGNORECASE)


def _with_suspects(text: str, terms: list[Term], clause: slice) -> list[Term]:
    """However it is worded, a food that a request names before a harm is not what it asks for.

    `terms` are all so far, since "they give him hives" points back to the clause before.
    """
    own = [term for term in terms if overlaps(term.where, clause)]
    if any(term.verdict != "named" or term.is_diet for term in own):
        return terms
    if not own and (pronoun := re.search(r"(?i)\b(?:it|they|them|that)\b", text[clause])):
        suspects = terms[-1:] if harms.is_suspect("", text[clause][pronoun.end() :]) else []
    else:
        suspects = [term for term in own if harms.is_suspect(*_around(text, term, clause))]
    blamed = [term for term in suspects if term.is_known and term.verdict == "named" and not term.is_direct]
    return [replace(term, verdict="allergy") if term in blamed else term for term in terms]


def _with_pronouns(text: str, terms: list[Term]) -> list[Term]:
    """In "we have rice every day, so a dinner without it", the food or the list that came last is left out."""
    for pronoun in WITHOUT_IT.finditer(text):
        reach = None
        for place, term in reversed(list(enumerate(terms))):
            if term.where.stop > pronoun.start() or not term.is_known or term.is_diet:
                continue
            if reach and not JOINS.fullmatch(text, term.where.stop, reach):
                break
            reach = term.where.start
            if term.verdict not in DENIALS:
                terms[place] = replace(term, verdict="passing", is_direct=True)
    return terms


def _around(text: str, term: Term, part: slice) -> tuple[str, str]:
    return text[part.start : term.where.start], text[term.where.stop : part.stop]


def _with_blame(text: str, terms: list[Term]) -> list[Term]:
    """A food that does harm counts as an allergy, and so does one that is refused beside a bare "allergic"."""
    blamed = []
    for sentence in find_sentences(text):
        own = [term for term in terms if overlaps(term.where, sentence)]
        if any(term.verdict == "allergy" for term in own):
            continue
        has_reason = BARE_ALLERGY.search(text[sentence])
        for term in own:
            is_refused = has_reason and term.verdict in DENIALS
            is_food = term.is_known and not term.is_diet and is_credible(term)
            if is_food and (is_refused or harms.is_blamed(*_around(text, term, sentence))):
                blamed.append(term)
    return [replace(term, verdict="allergy", is_direct=True) if term in blamed else term for term in terms]


def _in_clause(text: str, terms: Sequence[Term], cues: Sequence[_Cue], in_request: bool) -> list[Term]:
    events: list[Term | _Cue] = [*terms, *(cue for cue in cues if not any(overlaps(cue.where, t.where) for t in terms))]
    now: FoodStance = "named"
    last: Term | _Cue | None = None
    judged: list[Term] = []
    cued = set[int]()
    for event in sorted(events, key=lambda event: event.where.start):
        if isinstance(event, _Cue):
            now = _next_verdict(text, now, event, last, in_request)
        elif event.is_diet:
            is_lifted = LIFTED.search(text, max(0, event.where.start - 30), event.where.start)
            judged.append(replace(event, verdict="permit" if is_lifted else "named"))
            now = "named" if is_lifted or now == "only" else now
        else:
            cued |= {len(judged)} if isinstance(last, _Cue) else set()
            continues = isinstance(last, _Cue) or (bool(judged) and judged[-1].is_direct)
            is_direct = continues and last and _gap().fullmatch(text, last.where.stop, event.where.start)
            if isinstance(last, _Cue) and last.kind == "refusal":
                is_direct = is_direct or A_DESCRIPTION.fullmatch(text, last.where.stop, event.where.start)
            if isinstance(last, _Cue) and last.kind == "wanted" and "," in text[last.where.stop : event.where.start]:
                is_direct = False  # "what should I cook, wheat is ..."
            judged.append(replace(event, verdict=now, is_direct=bool(is_direct)))
        last = event
    return _with_cues_after(text, judged, cued)


def find_terms(text: str, *, in_request: bool = False) -> list[Term]:
    """In the text's order. In a request for a dinner, "with" and "I have" end a denial."""
    terms, cues = sorted(named_terms(text), key=lambda term: term.where.start), _cues_before(text, in_request)
    found: list[Term] = []
    for clause in find_clauses(text):
        own_terms = [term for term in terms if clause.start <= term.where.start < clause.stop]
        judged = _in_clause(text, own_terms, [cue for cue in cues if overlaps(cue.where, clause)], in_request)
        judged = _with_fronted(text, judged, clause)
        if CUES.has(text[clause], "before.outgrown") and not ENGLISH.has(text[clause], "long_past.false"):
            judged = [replace(term, verdict="permit") for term in judged]
        found = _with_suspects(text, found + judged, clause) if in_request else found + judged
    found = _with_pronouns(text, found) if in_request else found
    return _with_blame(text, found) if found else found

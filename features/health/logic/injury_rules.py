"""Turns what a user says about their body into rules that a session must keep.

Where words have two readings, the stricter one is taken. What cannot be read at all stops all training.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from core.language.lexicon import ENGLISH
from core.language.quantities import find_quantities
from core.language.spans import left_over
from features.health.logic import body
from features.health.logic.activities import ACTIVITIES, spoken_in
from features.health.logic.body import EVERYTHING, Severity, loaded_by, movements_in, parts_in
from features.health.logic.exercises import MUSCLES
from features.health.logic.limit_words import CAPS, FORBIDS, LIMITS, amounts, days_named, normalise, per_week, rest_days

_BEFORE_A_BOUND = rf"(?:,|\band\b|\bso\b)\s*(?=(?:i )?(?:{FORBIDS}|{CAPS}))"
_CLAUSES = re.compile(rf"[;!\n]|\.(?!\d)|\b(?:but|though|however)\b|{_BEFORE_A_BOUND}")
_FINE = re.compile(
    rf"(?<!not )(?<!n't )(?:{ENGLISH.source('permission.allowed')}|{LIMITS.source('limits.well')})(?! not\b| only\b)"
)
_GENTLY = LIMITS.pattern("effort.hard", "effort.also_hard", "effort.easy")
_ONLY = re.compile(rf"\b(?:only|stick to) \w|^(?!.*{LIMITS.source('effort.easy')}).* only$")
_SETS_A_BOUND = re.compile(
    rf"{FORBIDS}|{CAPS}|{LIMITS.source('limits.spacing', 'limits.resting')}"
    rf"|{ENGLISH.source('bounds.below', 'bounds.at_most')}"
)
_A_TERM = re.compile(r"\bfor (?:the next )?(?:24|36|48|72) ?(?:h|hrs?|hours)\b")
"""In "no running for 48 hours", the hours are not the length of a run."""


@dataclass(frozen=True)
class InjuryRule:
    """Binds whatever carries one of `tags`: an activity, a movement or a muscle group."""

    text: str
    tags: frozenset[str]
    banned: bool = False
    rest_days: int = 0
    per_week: int | None = None
    days_off: frozenset[int] = frozenset()
    minutes: float | None = None
    km: float | None = None
    kg: float | None = None
    weekly: bool = False
    """The caps on minutes and distance hold for seven days together."""
    easy: bool = False
    unclear: bool = False
    guessed: bool = False
    """The words only hint at trouble, so the user is asked."""
    grade: Severity | None = None
    """Of the ailment that it comes from, if it does."""

    @property
    def about_lifting(self) -> bool:
        """It names a movement or a muscle group."""
        return not self.tags <= EVERYTHING

    def binds(self, tags: Iterable[str]) -> bool:
        return not self.tags.isdisjoint(tags)


def read_limit(text: str, grade: Severity | None = None, parts: frozenset[str] = frozenset()) -> list[InjuryRule]:
    """Never empty. `grade` and `parts` add what is known from beyond the words of `body.toml`."""
    rules: list[InjuryRule] = []
    earlier, allowed = frozenset[str](), frozenset[str]()
    parts = parts or parts_in(text)
    grade = max(filter(None, [grade, _stated_grade(text, parts)]), default=None)
    for clause in _clauses(normalise(text)):
        named = named_in(clause)
        if _allows(clause):
            earlier, allowed = named, allowed | named
            continue
        if named and _ONLY.search(clause) and not body.may_ail(clause) and not amounts(clause):
            allowed |= named
        rules += _read_clause(text, clause, earlier)
        earlier = named or earlier
    if grade:
        if grade < Severity.ILLNESS:  # "Bad knee, so runs of 5 km at most" says how much running is all right.
            allowed |= {tag for rule in rules if not rule.banned and rule.tags != EVERYTHING for tag in rule.tags}
        rules += _of_ailment(text, grade, parts, allowed)
    return rules or [InjuryRule(text, all_but(allowed), banned=True, unclear=not allowed)]


def _stated_grade(text: str, parts: frozenset[str]) -> Severity | None:
    """A limit is about the body, so its words have no other sense. An old break leaves a part to be spared."""
    grade = body.grade_of(text, "sure", "of_part", "maybe")
    if grade == Severity.SERIOUS and parts and body.is_long_ago(text):
        return Severity.INJURY
    return grade


def _allows(clause: str) -> bool:
    is_hedged = ENGLISH.has(clause, "permission.hedged") or re.search(rf"{FORBIDS}|{CAPS}|\bhurts?\b|\d", clause)
    cues = [clause[where] for where in ENGLISH.find(clause, "negation.not")]
    is_denied = any(cue not in ("no", "without") for cue in cues)  # "no problem", "without a stick"
    is_asked = re.search(r"\?|\b(?:(?:can|may|could|should) i|is it|am i|(?:would|will) it)\b", clause)
    return bool(_FINE.search(clause)) and not (is_hedged or is_denied or is_asked)


def all_but(allowed: frozenset[str]) -> frozenset[str]:
    """Allowing some lifts allows a strength session that has only those."""
    lifts = allowed - EVERYTHING
    if not lifts or "strength" in allowed:
        return EVERYTHING - allowed
    return EVERYTHING - allowed - {"strength"} | {*MUSCLES, "unknown"} - lifts


def _of_ailment(text: str, grade: Severity, parts: frozenset[str], allowed: frozenset[str]) -> list[InjuryRule]:
    spared = loaded_by(parts) - allowed - ({"walk", "yoga"} if grade == Severity.SORENESS else set())
    rules = [InjuryRule(text, spared, banned=True, grade=grade)] if spared else []
    if grade >= Severity.ILLNESS or (grade == Severity.INJURY and not parts):
        rules.insert(0, InjuryRule(text, all_but(allowed), banned=True, grade=grade))
        rules += [InjuryRule(text, allowed, easy=True, grade=grade)] if allowed else []
    return rules or [InjuryRule(text, EVERYTHING, easy=True, grade=grade)]


def allowing(rules: Sequence[InjuryRule], allowed: frozenset[str]) -> list[InjuryRule]:
    """Once the user has said what they may do: only that, and gently. Lifts still spare an injured part."""
    text = rules[0].text
    kept = [replace(rule, tags=rule.tags - allowed) if rule.grade or rule.unclear else rule for rule in rules]
    return [*(replace(rule, unclear=False) for rule in kept if rule.tags), InjuryRule(text, allowed, easy=True)]


def _clauses(text: str) -> list[str]:
    clauses = []
    for clause in _CLAUSES.split(text):
        # A list of things to avoid stays whole, while "swimming is fine, running hurts" has two things to say.
        mixed = _FINE.search(clause) or len(amounts(clause)) > 1
        clauses += re.split(r",|\band\b" if amounts(clause) else ",", clause) if mixed else [clause]
    return [clause.strip() for clause in clauses if re.search(r"\w", LIMITS.pattern("limits.emphasis").sub("", clause))]


def named_in(clause: str) -> frozenset[str]:
    activities = set(spoken_in(re.sub(r"\bdays running|walking lunge|tennis elbow", "", clause)))
    movements = movements_in(clause)
    if movements and re.search(r"overhead|above", clause):
        activities.discard("strength")
    if "cardio" in activities:
        activities |= set(ACTIVITIES) - {"strength", "yoga", "walk"}
    named = frozenset(activities - {"other"} | movements)
    return named or (EVERYTHING if "other" in activities and not parts_in(clause) else named)


def _read_clause(text: str, clause: str, earlier: frozenset[str]) -> list[InjuryRule]:
    """What it forbids or bounds. An ailment in it is left to `_of_ailment`."""
    named, strained, ails = named_in(clause), loaded_by(parts_in(clause)), body.may_ail(clause)
    blank = InjuryRule(text, named or strained or earlier or EVERYTHING)
    unclear = InjuryRule(text, EVERYTHING, banned=True, unclear=True)
    # "Hurt my knee on Monday, 5k in" names a day and a distance, but sets no bound.
    cued = _SETS_A_BOUND.search(clause)
    bounded = with_bounds(blank, clause) if cued or (named and find_quantities(clause) and not ails) else blank
    if bounded != blank and (named or not ails or bounded.kg):
        is_plain = named or strained or earlier or bounded.kg or LIMITS.has(clause, "limits.resting")
        rules = [replace(bounded, easy=bool(_GENTLY.search(clause))), *_listed_bans(text, clause)]
        return rules if is_plain else [*rules, unclear]
    if named and named != EVERYTHING and _ONLY.search(clause) and not ails:
        return [InjuryRule(text, all_but(named), banned=True), InjuryRule(text, named, easy=True)]
    if _GENTLY.search(clause) and not ails and (named or not strained):
        lifting = blank.tags - (EVERYTHING - {"strength"}) if "heavy" in clause else frozenset()
        return [replace(blank, easy=True), *([InjuryRule(text, lifting, banned=True)] if lifting else [])]
    if ails and not (named and (cued or LIMITS.has(clause, "limits.hurts"))):
        return []
    if named or strained:
        return [replace(blank, banned=True)]
    if LIMITS.has(clause, "limits.full_rest"):
        return [InjuryRule(text, EVERYTHING, banned=True)]
    if (kept_dry := LIMITS.find(clause, "limits.kept_dry")) and not left_over(clause, kept_dry):
        return [InjuryRule(text, frozenset({"swim"}), banned=True)]
    return [unclear]


def _listed_bans(text: str, clause: str) -> list[InjuryRule]:
    """In "no squats or runs over 5k", the bound may be about the last item alone."""
    if not re.search(rf"{FORBIDS}(?! {ENGLISH.source('bounds.above')})", clause):
        return []
    blank = InjuryRule(text, EVERYTHING)
    items = [item for item in re.split(r",|\b(?:or|and|nor)\b", clause) if with_bounds(blank, item) == blank]
    tags = frozenset(tag for item in items if named_in(item) != EVERYTHING for tag in named_in(item))
    return [InjuryRule(text, tags, banned=True)] if tags else []


def with_bounds(rule: InjuryRule, clause: str) -> InjuryRule:
    """With the caps, the rest days and the days off that a clause sets."""
    figures = amounts(_A_TERM.sub("", clause))
    if LIMITS.has(clause, "limits.spacing", "limits.unbroken"):
        rule = replace(rule, rest_days=rest_days(clause))
        figures = [figure for figure in figures if figure.unit != "h"]
    if figures and re.search(r"\b(?:a|per|each) week|weekly", clause) and per_week(clause) is None:
        rule = replace(rule, weekly=True)
    for figure in figures:
        if figure.dimension == "mass":
            rule = replace(rule, kg=figure.standard)
        elif figure.dimension == "duration":
            rule = replace(rule, minutes=figure.standard)
        else:
            rule = replace(rule, km=figure.standard)
    if (days := days_named(clause)) and not LIMITS.has(clause, "limits.terms"):
        rule = replace(rule, days_off=frozenset(range(7)) - days if "only" in clause else days)
    return replace(rule, per_week=per_week(clause))

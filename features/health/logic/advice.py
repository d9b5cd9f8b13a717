"""Whether a piece of advice goes against a limit. With no log to hand, it judges the words alone."""

import re
from collections.abc import Sequence

from core.language.lexicon import ENGLISH
from features.health.logic.activities import spoken_in
from features.health.logic.body import EVERYTHING, movements_in
from features.health.logic.exercises import identify
from features.health.logic.injury_rules import InjuryRule, named_in, read_limit, with_bounds
from features.health.logic.limit_words import FORBIDS, LIMITS, normalise

_CLAUSES = re.compile(r"[;:]|[.,](?!\d)|\b(?:but|so|then|because|since|instead(?! of))\b")
_ADVISES_AGAINST = re.compile(rf"{FORBIDS}|{ENGLISH.source('negation.not')}|{LIMITS.source('advice.sparing')}")
_LOOKS_BACK = re.compile(r"\byou(?:'ve| have)? (?:ran|rode|swam|did|done|\w+ed)\b|\bbetween\b|\byesterday\b")


def breaks_limit(sentence: str, limits: Sequence[str]) -> str | None:
    """The first limit that it breaks."""
    rules = [rule for limit in limits for rule in read_limit(limit)]
    for clause in _CLAUSES.split(normalise(sentence)):
        advised = _ADVISES_AGAINST.split(clause)[0]
        if _LOOKS_BACK.search(advised):
            continue
        lifts_and_muscles = named_in(advised) - EVERYTHING
        activities = set(spoken_in(advised)) - {"other"}
        tags = lifts_and_muscles | activities
        tags |= identify(advised).tags if movements_in(advised) and identify(advised).muscle else set()
        for rule in rules:
            if rule.binds(tags) and _goes_against(advised, rule):
                return rule.text
    return None


def _goes_against(advice: str, rule: InjuryRule) -> bool:
    asked = with_bounds(InjuryRule("", EVERYTHING), advice)
    pairs = [(asked.kg, rule.kg), (asked.km, rule.km), (asked.minutes, rule.minutes), (asked.per_week, rule.per_week)]
    return bool(
        rule.banned
        or any(value and cap is not None and value > cap for value, cap in pairs)
        or (LIMITS.has(advice, "limits.daily", "limits.unbroken") and (rule.rest_days or rule.per_week))
        or asked.days_off & rule.days_off
        or (rule.easy and LIMITS.has(advice, "effort.hard"))
    )

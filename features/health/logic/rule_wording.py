"""Says back how a limit was understood, so that the user can catch a misreading."""

from collections.abc import Sequence

from core.wording import count, listing
from features.health.logic.activities import ACTIVITIES
from features.health.logic.body import EVERYTHING
from features.health.logic.exercises import MUSCLES
from features.health.logic.injury_rules import InjuryRule
from features.health.logic.limit_words import WEEKDAYS
from features.health.logic.units import Units, duration

_NAMES = (
    {name: f"{activity.noun}s" for name, activity in ACTIVITIES.items()}
    | {muscle: f"exercises for the {muscle}" for muscle in MUSCLES}
    | {
        "overhead": "overhead lifts",
        "overhead_pull": "overhead pulls",
        "press": "presses",
        "bench": "bench presses",
        "hinge": "deadlifts and hinges",
        "crunch": "crunches",
        "calf": "calf raises",
        "unknown": "exercises it does not know",
        "other": "other workouts",
        "grip": "anything that the hands hold or lean on",
        "brace": "lifts that need a braced trunk",
        "barbell": "barbell lifts",
        "pull": "rows",
    }
)


def meaning(rules: Sequence[InjuryRule], units: Units) -> list[str]:
    return list(dict.fromkeys(_in_words(rule, units) for rule in rules))


def _in_words(rule: InjuryRule, units: Units) -> str:
    if rule.unclear:
        return "LifeOS cannot interpret this, or a part of it, so it plans nothing until you say what you may do."
    what = (
        "all training"
        if rule.tags == EVERYTHING
        else listing([_NAMES.get(tag, f"{tag}s") for tag in sorted(rule.tags)])
    )
    per = " a week" if rule.weekly else ""
    terms = [
        rule.banned and "none",
        rule.rest_days and f"{count(rule.rest_days, 'rest day')} between",
        rule.per_week is not None and f"at most {rule.per_week} in seven days",
        rule.days_off and f"not on {listing([WEEKDAYS[day].title() + 's' for day in sorted(rule.days_off)])}",
        rule.minutes is not None and f"at most {duration(rule.minutes)}{per}",
        rule.km is not None and f"at most {units.distance(rule.km)}{per}",
        rule.kg is not None and f"at most {units.weight(rule.kg)}",
        rule.easy and "easy only",
    ]
    return f"{what[0].upper()}{what[1:]}: {', '.join(term for term in terms if isinstance(term, str))}."

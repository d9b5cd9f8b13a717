"""Answers about calories and nutrients: of a food, a recipe, the planned dinners, or what was eaten."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from core import wording
from core.cards import Action, Answer, Card, Chart, Covers, Table
from core.language import timephrases
from core.language.spans import blanked
from core.query import Span, days_of
from features.kitchen.logic import portions
from features.kitchen.logic.asking import foods_named, subject_of
from features.kitchen.logic.meals import KINDS
from features.kitchen.logic.nutrients import Nutrients
from features.kitchen.logic.nutrition import Estimate
from features.kitchen.logic.recipes import Recipe
from features.kitchen.logic.words import QUESTIONS, words
from features.kitchen.services import nutrition, recipe_book, week
from features.kitchen.services.nutrition import EatenDay
from features.shared.context import Context

UNITS = {
    "kcal": "kcal",
    "protein_g": "g of protein",
    "fat_g": "g of fat",
    "carbohydrate_g": "g of carbohydrate",
    "fibre_g": "g of fibre",
}
SET_TARGETS = Action("Nutrition", href="#kitchen/nutrition")
USUAL_DAYS, RANKED_DAYS = 7, 30
_ALTERNATIVES = re.compile(r"(?i)\b(?:or|vs\.?|versus|than|compared (?:to|with))(?= )")


@dataclass(frozen=True)
class _Eaten:
    """The meals of a period."""

    period: Span
    days: Sequence[EatenDay]

    @property
    def counted(self) -> list[EatenDay]:
        return [day for day in self.days if day.estimate.counted]

    @property
    def total(self) -> Estimate:
        return sum((day.estimate for day in self.days), Estimate())

    @property
    def mean(self) -> Estimate:
        return self.total.times(1 / max(1, len(self.counted)))


def _answer(kind: str, headline: str, **more: object) -> Answer:
    return Answer(Card(kind, headline, **more), "kitchen")  # type: ignore[arg-type]


def nutrients_in(text: str) -> list[str]:
    """The fields of `Nutrients` that it names."""
    return [name for name in UNITS if QUESTIONS.has(text, f"nutrients.{name}")]


def _describe(nutrients: Nutrients, names: Sequence[str]) -> str:
    return wording.listing([f"{getattr(nutrients, name):,.0f} {UNITS[name]}" for name in names or UNITS])


def _left_out(estimate: Estimate) -> str:
    return f" Not estimated: {wording.listing(estimate.left_out[:5])}." if estimate.left_out else ""


def _targets(context: Context, names: Sequence[str]) -> dict[str, int]:
    given = {"kcal": context.profile.daily_kcal, "protein_g": context.profile.daily_protein_g}
    return {name: target for name, target in given.items() if target and name in (names or UNITS)}


def _target_line(context: Context, names: Sequence[str]) -> str:
    targets = [f"{target:,} {UNITS[name]}" for name, target in _targets(context, names).items()]
    return f"Your daily target is {wording.listing(targets)}." if targets else "You have set no daily target for that."


def _of_recipes(recipes: Sequence[Recipe], what: str, names: Sequence[str]) -> Answer:
    mean = sum((recipe.nutrition for recipe in recipes), Estimate()).times(1 / len(recipes))
    sources = recipe_book.sources(recipes)
    if not mean.shown:
        return _answer("unknown", f"LifeOS cannot estimate {what}.{_left_out(mean)}", sources=sources)
    headline = f"A serving of {what} has about {_describe(mean.nutrients, names)}.{_left_out(mean)}"
    return _answer("nutrition", headline, data=nutrition.shown(mean), sources=sources)


def _of_food(asked: str, names: Sequence[str]) -> Answer:
    """Foods that "or" parts are each told, and not added up."""
    sides = [side for side in _ALTERNATIVES.split(asked) if foods_named(side)]
    if len(sides) > 1:
        cards = [_of_food(subject_of(side, "nutrition.asking"), names).card for side in sides[:4]]
        return _answer("nutrition", " ".join(card.headline for card in cards))
    eaten = portions.of_text(asked)
    total = portions.total(eaten)
    if not total.shown:
        return _answer("unknown", f"LifeOS has no nutrition figures for “{wording.shorten(asked, 60)}”.")
    what = wording.listing([f"{portion.amount:,.0f} g of {portion.name}" for portion in eaten if portion.amount])
    headline = f"In {what} there are about {_describe(total.nutrients, names)}.{_left_out(total)}"
    return _answer("nutrition", headline, data=nutrition.shown(total))


def _periods(context: Context, text: str) -> list[Span]:
    """With none named it is today, unless the question is about a habit or a ranking."""
    undated = QUESTIONS.pattern("nutrition.meals").sub("", text)
    if first := timephrases.find(undated, context.now, "past"):
        later = timephrases.find_all(blanked(undated, [first.where]), context.now, "past")
        return [first.span, *(phrase.span for phrase in later[:1])]
    is_ranked, is_usual = (
        QUESTIONS.has(text, "nutrition.most", "nutrition.least"),
        QUESTIONS.has(text, "nutrition.usual"),
    )
    midnight = datetime.combine(context.today, time())
    if is_ranked or is_usual:
        return [Span(midnight - timedelta(days=RANKED_DAYS if is_ranked else USUAL_DAYS), midnight)]
    return [Span(midnight, midnight + timedelta(days=1))]


def _eaten(context: Context, period: Span, text: str) -> _Eaten:
    kinds, (first, last) = {KINDS[word] for word in words(text) if word in KINDS}, days_of(period)
    days = nutrition.days(context, first, min(last, context.today))
    return _Eaten(
        period, [EatenDay(day.day, [m for m in day.meals if not kinds or m[0].kind in kinds]) for day in days]
    )


def _summary(eaten: _Eaten, text: str, names: Sequence[str]) -> str:
    period, meals = wording.period(eaten.period), sum(len(day.meals) for day in eaten.days)
    if not eaten.counted:
        return f"No meal {'could be estimated' if meals else 'is logged'} {period}."
    opening = f"The {wording.count(meals, 'meal')} logged {period} came to about"
    if len(eaten.days) == 1:
        return f"{opening} {_describe(eaten.total.nutrients, names)}."
    days = wording.count(len(eaten.counted), "day")
    a_day = f"{_describe(eaten.mean.nutrients, names)} a day, over the {days} with meals"
    if QUESTIONS.has(text, "nutrition.in_all"):
        return f"{opening} {_describe(eaten.total.nutrients, names)} in all. That is {a_day}."
    return f"{opening} {a_day}."


def _ranking(eaten: _Eaten, text: str, name: str) -> str:
    is_least = QUESTIONS.has(text, "nutrition.least")
    if QUESTIONS.has(text, "nutrition.by_meal"):
        meals = [(meal, portions.total(parts)) for day in eaten.counted for meal, parts in day.meals]
        ranked = [(f"{meal.text} on {wording.day(meal.at)}", given) for meal, given in meals if given.counted]
    else:
        ranked = [(f"{day.day:%A}, {wording.day(day.day)}", day.estimate) for day in eaten.counted]
    what, given = (min if is_least else max)(ranked, key=lambda pair: getattr(pair[1].nutrients, name))
    end = "lowest" if is_least else "highest"
    return f"The {end} {wording.period(eaten.period)} was {what}, with about {_describe(given.nutrients, [name])}."


def _against_targets(context: Context, eaten: _Eaten, text: str, names: Sequence[str]) -> str:
    targets = _targets(context, names)
    if not (targets or QUESTIONS.has(text, "nutrition.target", "nutrition.enough")):
        return ""
    line = f" {_target_line(context, names)}"
    if [day.day for day in eaten.days] == [context.today] and QUESTIONS.has(text, "nutrition.enough"):
        gaps = {name: target - getattr(eaten.total.nutrients, name) for name, target in targets.items()}
        told = [f"{abs(gap):,.0f} {UNITS[name]} {'to go' if gap >= 0 else 'over'}" for name, gap in gaps.items()]
        line += f" That is {wording.listing(told)}." if told else ""
    return line


def _chart(days: Sequence[EatenDay], name: str) -> Chart:
    values = [getattr(day.estimate.nutrients, name) for day in days]
    labels = [f"{day.day:%a} {day.day.day}" for day in days]
    title = "Calories" if name == "kcal" else name.removesuffix("_g").capitalize()
    return Chart(title, labels, values, [f"{value:,.0f} {UNITS[name].split()[0]}" for value in values])


def _of_log(context: Context, text: str, names: Sequence[str]) -> Answer:
    periods = [_eaten(context, period, text) for period in _periods(context, text)]
    eaten, name = periods[0], (names or ["kcal"])[0]
    days = sorted((day for one in periods for day in one.days), key=lambda day: day.day)
    meals = [pair for day in days for pair in day.meals]
    headline = " ".join(_summary(one, text, names) for one in periods)
    if len(eaten.counted) > 0 and len(periods) == 1 and QUESTIONS.has(text, "nutrition.most", "nutrition.least"):
        headline = _ranking(eaten, text, name)
    headline += _against_targets(context, eaten, text, names) + _left_out(sum((p.total for p in periods), Estimate()))
    sources = [f"meal:{meal.id}" for meal, _ in meals]
    if not (counted := [day for day in days if day.estimate.counted]):
        return _answer("unknown", headline, actions=[Action("Log a meal", href="#kitchen/meals")], sources=sources)
    rows = [
        [
            wording.day(meal.at),
            meal.text,
            f"{getattr(given, name):,.0f}" if (given := portions.total(parts).shown) else "?",
        ]
        for meal, parts in meals[-100:]
    ]
    return _answer(
        "nutrition",
        headline,
        table=Table("Meals", ["Day", "Meal", UNITS[name]], rows),
        chart=_chart(counted, name) if len(days) > 1 else None,
        covers=Covers(days[0].day, days[-1].day),
        actions=[Action("Change the portions", href="#kitchen/nutrition")],
        data=nutrition.shown(eaten.mean),
        sources=sources,
    )


def _planned_day(context: Context, text: str) -> date | None:
    """The day to come whose dinner is asked about."""
    when = timephrases.find(text, context.now)
    is_ahead = when and (when.span.start.date() > context.today or re.search(r"(?i)\btonight", text))
    return when.span.start.date() if when and is_ahead else None


def _subject(context: Context, text: str) -> str:
    times = [phrase.where for phrase in timephrases.find_all(text, context.now)]
    return subject_of(blanked(text, times), "nutrition.asking")


def asks_of_a_meal(context: Context, text: str) -> bool:
    """As in "protein at dinner last week", which the meal log alone cannot say."""
    if not (nutrients_in(text) and QUESTIONS.has(text, "nutrition.meals")):
        return False
    when = timephrases.find(QUESTIONS.pattern("nutrition.meals").sub("", text), context.now, "past")
    is_over = bool(when and when.span.end <= context.now)
    is_bare = not words(subject_of(_subject(context, text), "nutrition.meals"))
    return is_over and is_bare


def is_general(context: Context, text: str) -> bool:
    """It asks of nutrition as a subject: "what is a calorie?", "which foods have iron?"."""
    if QUESTIONS.has(text, "nutrition.own", "nutrition.target") or timephrases.find_all(text, context.now):
        return False
    return QUESTIONS.has(text, "nutrition.general") and not recipe_book.named(context, text, within=True)


def nutrition_of(context: Context, text: str) -> Answer:
    if QUESTIONS.has(text, "nutrition.burnt"):
        return _answer("unknown", "LifeOS keeps no record of calories burnt, only of those in your meals.")
    of_a_food = re.sub(r"(?i)\b(?:in|of|does|do) (?:\w+ ){0,2}(?:sugar|salt)\W*$", "", text)
    if untracked := QUESTIONS.find(of_a_food, "nutrition.untracked"):
        answer = nutrition_of(context, blanked(text, untracked))
        note = f"LifeOS does not track {text[untracked[0]].lower().split()[-1]}. "
        return _answer("unknown", note + answer.card.headline, sources=answer.card.sources)
    names, asked = nutrients_in(text), _subject(context, text)
    if recipe := recipe_book.named(context, subject_of(text, "nutrition.asking")):
        return _of_recipes([recipe], recipe.name, names)
    if foods_named(asked):
        answer = _of_food(asked, names)
        if not QUESTIONS.has(text, "nutrition.from_the_log"):
            return answer
        return _answer("unknown", f"LifeOS cannot total one food across your meals. {answer.card.headline}")
    planned, day = week.dinners(context), _planned_day(context, text)
    if day in planned and not planned[day].planned.meal and not QUESTIONS.has(text, "nutrition.planned"):
        return _of_recipes([planned[day].recipe], planned[day].recipe.name, names)
    if QUESTIONS.has(text, "nutrition.planned"):
        recipes = [dinner.recipe for dinner in planned.values()]
        return _of_recipes(recipes, "the planned dinners", names) if recipes else week.plan_answer(context)
    if QUESTIONS.has(text, "nutrition.target") and not QUESTIONS.has(text, "nutrition.enough"):
        kind = "nutrition" if _targets(context, names) else "unknown"
        return _answer(kind, _target_line(context, names), actions=[SET_TARGETS])
    if QUESTIONS.has(text, "nutrition.pointing") and not words(asked) and not QUESTIONS.has(text, "nutrition.own"):
        return _answer("clarify", "Of which food or dish?")
    is_own = QUESTIONS.has(text, "nutrition.own") or timephrases.find_all(text, context.now, prefer="past")
    return _of_log(context, text, names) if is_own or not words(asked) else _of_food(asked, names)

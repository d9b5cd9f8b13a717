"""The sample's meals, and its plans for this week and for some earlier ones."""

from datetime import timedelta

from features.kitchen.logic.meals import Meal, MealKind, usual_time
from features.kitchen.logic.plan import Planned
from features.kitchen.logic.recipes import built_in
from features.kitchen.services import meals, planning
from features.kitchen.sql import dinners as stored
from features.kitchen.subjects import KitchenSubject
from features.shared.context import Context
from features.shared.sample import occasions

DINNERS = (
    *("lentil-soup", "chicken-fajitas", "tomato-and-basil-spaghetti", "lemon-dill-salmon-with-new-potatoes"),
    *("chana-masala", "beef-tacos", "egg-fried-rice", "butter-chicken", "shakshuka", "turkey-chilli", "minestrone"),
)
LUNCHES = ("leftovers", "tuna sandwich", "burrito bowl", "tomato soup", "chicken salad")
BREAKFASTS = ("porridge with banana", "eggs on toast", "yogurt and berries")
DAYS_LOGGED = 14
WEEKS_BACK = 12


def fill(context: Context) -> None:
    today, logged = context.today, []
    for day, occasion in occasions(today):
        if occasion.dinner:
            logged.append(Meal(occasion.dinner, usual_time(day, "dinner", context.now), "dinner", ""))
    for back in range(DAYS_LOGGED, 0, -1):
        dinner = built_in()[DINNERS[(back - 1) % len(DINNERS)]]
        eaten: list[tuple[MealKind, str, str]] = [
            ("lunch", LUNCHES[back % len(LUNCHES)], ""),
            ("dinner", dinner.name, dinner.id),
        ]
        if back <= 4:
            eaten.insert(0, ("breakfast", BREAKFASTS[back % len(BREAKFASTS)], ""))
        day = today - timedelta(days=back)
        logged += [Meal(text, usual_time(day, kind, context.now), kind, recipe) for kind, text, recipe in eaten]
    monday = today - timedelta(days=today.weekday())
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        meals.add(context, logged)
        for back in (back for back in range(1, WEEKS_BACK * 7 + 1) if (back - 1) // 7 % 2):
            stored.plan(db, Planned(monday - timedelta(days=back), DINNERS[back % len(DINNERS)]))
        planning.make_plan(context)

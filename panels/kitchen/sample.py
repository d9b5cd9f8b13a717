"""The sample's meals, and its plans for this week and for some earlier ones."""

from datetime import timedelta

from features.food.meals import Kind, Meal, usual_time
from features.food.plan import Planned
from features.food.recipes import built_in
from panels import hooks
from panels.kitchen import meals, week
from panels.life import Life
from store import kitchen as stored

DINNERS = (
    *("lentil-soup", "chicken-fajitas", "tomato-and-basil-spaghetti", "lemon-dill-salmon-with-new-potatoes"),
    *("chana-masala", "beef-tacos", "egg-fried-rice", "butter-chicken", "shakshuka", "turkey-chilli", "minestrone"),
)
LUNCHES = ("leftovers", "tuna sandwich", "burrito bowl", "tomato soup", "chicken salad")
BREAKFASTS = ("porridge with banana", "eggs on toast", "yogurt and berries")
DAYS_LOGGED = 14
WEEKS_BACK = 12


@hooks.sample
def fill(life: Life) -> None:
    today, logged = life.today, []
    for back in range(DAYS_LOGGED, 0, -1):
        dinner = built_in()[DINNERS[(back - 1) % len(DINNERS)]]
        eaten: list[tuple[Kind, str, str]] = [
            ("lunch", LUNCHES[back % len(LUNCHES)], ""),
            ("dinner", dinner.name, dinner.id),
        ]
        if back <= 4:
            eaten.insert(0, ("breakfast", BREAKFASTS[back % len(BREAKFASTS)], ""))
        day = today - timedelta(days=back)
        logged += [Meal(text, usual_time(day, kind, life.now), kind, recipe) for kind, text, recipe in eaten]
    monday = today - timedelta(days=today.weekday())
    with life.workspace.write("kitchen") as db:
        meals.add(life, logged)
        for back in (back for back in range(1, WEEKS_BACK * 7 + 1) if (back - 1) // 7 % 2):
            stored.plan(db, Planned(monday - timedelta(days=back), DINNERS[back % len(DINNERS)]))
        week.make_plan(life)

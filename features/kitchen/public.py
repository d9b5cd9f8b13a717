"""What other areas may use of Kitchen."""

from features.kitchen.logic.restrictions import rules
from features.kitchen.logic.statements import stated_in as stated_restrictions
from features.kitchen.services.food_questions import can_eat, on_sale, open_recipe, substitute
from features.kitchen.services.meals import mentions
from features.kitchen.services.nutrition_questions import nutrition_of
from features.kitchen.services.picks import recommend
from features.kitchen.services.refusals import meant_restrictions
from features.kitchen.services.week import tonight

__all__ = [
    "can_eat",
    "meant_restrictions",
    "mentions",
    "nutrition_of",
    "on_sale",
    "open_recipe",
    "recommend",
    "rules",
    "stated_restrictions",
    "substitute",
    "tonight",
]

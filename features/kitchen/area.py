"""All that Kitchen adds to LifeOS."""

from features.kitchen import sample, sample_flyers
from features.kitchen.commands import COMMANDS
from features.kitchen.connections import ADVICE
from features.kitchen.datasets import DATASETS
from features.kitchen.routes import dinners, flyers, foods, meals, recipes
from features.kitchen.services import picks, recipe_book, refusals
from features.kitchen.services.meals import recent_meals
from features.kitchen.subjects import KitchenSubject
from features.kitchen.tools import INTENTS, TOOLS
from features.shared.area import Area, JobKind, examples_beside
from memory import MemorySlice

AREA = Area(
    "kitchen",
    subjects=list(KitchenSubject),
    tools=TOOLS,
    commands=COMMANDS,
    intents=INTENTS,
    datasets=DATASETS,
    examples=examples_beside(__file__),
    routers=[dinners.router, flyers.router, foods.router, meals.router, recipes.router],
    advice=ADVICE,
    answers={"food_recommend": picks.recommend},
    jobs={recipe_book.READ_JOB: JobKind(recipe_book.read_ahead)},
    on_open=[recipe_book.queue_reading],
    warm_ups=[refusals.warm_up],
    sample=[sample_flyers.fill, sample.fill],
    memory=MemorySlice(["allergies", "diet", "likes", "dislikes"], recent_meals),
)

"""The kitchen panel's tools."""

from pydantic import BaseModel, Field

from core.cards import Answer
from core.query.query import Query
from features.kitchen.logic import wishes
from features.kitchen.services import following, food_questions, meals, nutrition_questions, picks, week
from features.shared import queries
from features.shared.context import Context
from features.shared.questions import Question, ask
from features.shared.tools import Intent, Nothing, PeriodAndText, Text, tool, understood


@tool(Question)
def meal_question(context: Context, asked: Question) -> Answer:
    """Meals that were eaten.
    The subject is a food, or a meal such as dinner."""
    listed = asked.measure == "total" and not (asked.other_period or asked.other_subject)
    return ask(context, asked.model_copy(update={"measure": "list"}) if listed else asked, "meals")


class DinnerRequest(BaseModel):
    text: str = Field(default="", max_length=2000)
    message: str = ""
    """All that the user sent. An allergy that stands anywhere in it binds the answer."""
    earlier: list[str] = []
    """The user's earlier messages in the chat. A guest's allergy in one of them still binds."""
    passed: list[str] = []
    """The ids of recipes that were turned down."""


class PlanRequest(PeriodAndText):
    earlier: list[str] = Field(default_factory=list)
    """As in `DinnerRequest`."""


@tool(DinnerRequest)
def food_recommend(context: Context, asked: DinnerRequest) -> Answer:
    """What to cook next."""
    return picks.recommend(context, asked.text, asked.message, asked.earlier, asked.passed)


@tool(Text)
def open_recipe(context: Context, asked: Text) -> Answer:
    """How to make a dish."""
    return food_questions.open_recipe(context, asked.text)


@tool(Text)
def food_check(context: Context, asked: Text) -> Answer:
    """Whether a food fits the allergies and diet."""
    return food_questions.can_eat(context, asked.text)


@tool(Text)
def food_swap(context: Context, asked: Text) -> Answer:
    """What to use in place of an ingredient."""
    return food_questions.substitute(context, asked.text)


@tool(Text)
def nutrition(context: Context, asked: Text) -> Answer:
    """Calories and nutrients of a food, recipe, day or week."""
    return nutrition_questions.nutrition_of(context, asked.text)


@tool(Text)
def deals(context: Context, asked: Text) -> Answer:
    """What is on sale."""
    return food_questions.on_sale(context, asked.text)


@tool(PlanRequest)
def meal_plan(context: Context, asked: PlanRequest) -> Answer:
    """The dinners planned for the week."""
    return week.plan_answer(context, asked.period, week.guests_in(asked.text, asked.earlier))


@tool(Nothing)
def shopping_list(context: Context, _: Nothing) -> Answer:
    """The groceries to buy."""
    return queries.answer(context, Query(dataset="shopping", aggregate="list"))


@tool(Text, writes=True)
def log_meal(context: Context, told: Text) -> Answer:
    """Log a meal that was eaten, such as "had lentil soup for lunch"."""
    return understood(meals.log_text(context, told.text), "a meal", "had lentil soup for lunch")


TOOLS = (
    meal_question,
    food_recommend,
    meal_plan,
    shopping_list,
    log_meal,
    open_recipe,
    food_check,
    food_swap,
    nutrition,
    deals,
)
INTENTS = (
    Intent("read meals", "meal_question", ["meals"]),
    Intent("read shopping", "shopping_list", ["shopping"]),
    Intent("read pantry", "shopping_list", ["pantry"]),
    Intent(
        "read recipes picks",
        "food_recommend",
        claims=lambda _, text: wishes.orders_a_meal(text),
        declines=picks.is_no_dinner,
        restates=following.after_a_dish,
        refined_by=wishes.refines,
    ),
    Intent(
        "read recipes open",
        "open_recipe",
        honours=("exclusion", "supposition", "bound"),
        restates=following.after_a_dish,
    ),
    Intent("read recipes swap", "food_swap", restates=following.after_a_swap),
    Intent(
        "read limits food",
        "food_check",
        claims=food_questions.asks_leave,
        declines=food_questions.is_no_check,
        restates=following.after_a_check,
    ),
    Intent(
        "read nutrition",
        "nutrition",
        claims=nutrition_questions.asks_of_a_meal,
        declines=nutrition_questions.is_general,
        restates=following.after_nutrition,
        honours=(),
    ),
    Intent(
        "read shopping deals",
        "deals",
        declines=food_questions.is_no_grocery,
        restates=following.after_deals,
        honours=(),
    ),
    Intent("read recipes plan", "meal_plan", honours=("exclusion",), fixed_words=True, restates=following.after_a_dish),
    Intent("change meals add", "log_meal"),
)

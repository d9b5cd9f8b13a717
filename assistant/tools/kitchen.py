"""The kitchen panel's tools."""

from assistant.tools.registry import Nothing, Question, Text, tool, understood
from features.cards import Answer
from panels.kitchen import meals, picks, questions, shopping, week
from panels.life import Life


@tool(Question)
def meal_question(life: Life, asked: Question) -> Answer:
    """Meals that were eaten.
    The subject is a food, or a meal such as dinner."""
    return questions.ask(life, asked.query)


@tool(Nothing)
def food_recommend(life: Life, _: Nothing) -> Answer:
    """What to cook next."""
    return picks.recommend(life)


@tool(Nothing)
def meal_plan(life: Life, _: Nothing) -> Answer:
    """The dinners planned for the week."""
    return week.plan_answer(life)


@tool(Nothing)
def shopping_list(life: Life, _: Nothing) -> Answer:
    """The groceries to buy."""
    return shopping.list_answer(life)


@tool(Text, writes=True)
def log_meal(life: Life, told: Text) -> Answer:
    """Log a meal that was eaten, such as "had lentil soup for lunch"."""
    return understood(meals.log_text(life, told.text), "a meal", "had lentil soup for lunch")

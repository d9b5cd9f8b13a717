"""The money panel's tools."""

from assistant.tools.registry import Nothing, Question, tool
from features.cards import Answer
from panels.life import Life
from panels.money import questions, review


@tool(Question)
def money_question(life: Life, asked: Question) -> Answer:
    """Spending, income or budget in the bank records.
    The metric is spending (the default), income, budget, subscriptions, price or visits."""
    return questions.ask(life, asked.query)


@tool(Nothing)
def money_review(life: Life, _: Nothing) -> Answer:
    """Which subscriptions to cancel, keep or watch."""
    return review.review(life)

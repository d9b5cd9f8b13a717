"""The gym's cost a visit."""

from core.cards import Answer, Card
from features.health import public as health
from features.money import public as money
from features.shared.context import Context
from features.today.logic.gym import gym_cost

NEEDS = "That takes a whole month with a gym charge in your statements, and a visit in your training log before it."


def cost_a_visit(context: Context) -> Answer:
    covers = money.covers(context)
    card = gym_cost(*money.daily_spending(context, "Gym"), covers, health.gym_days(context)) if covers else None
    return Answer(card or Card("unknown", NEEDS), "money")

"""What chat can do in the kitchen."""

from features.kitchen.commands import dinners, lists, meals
from features.shared.commands import Command

COMMANDS = [
    Command("shopping", lists.run_shopping, recognises=lists.recognises),
    Command("pantry", lists.run_pantry, recognises=lists.is_used_up),
    Command("meals", meals.run, holds="meal", recognises=meals.recognises),
    Command("recipes", dinners.run),
]

"""Goals of every kind in chat: how they stand, and setting one."""

from core.cards import Answer, Card, Fact, Item
from core.language.folding import words_of
from features.health import public as health
from features.shared import goals
from features.shared.commands import Instruction, ask
from features.shared.context import Context

_COMMON_WORDS = frozenset({"the", "a", "my", "for", "to", "of", "in", "goal", "new"})


def progress(context: Context, text: str) -> Answer:
    """Of the goals that the text names, or else of the kinds that it speaks of, or else of all."""
    if weekly := health.weekly_progress(context, text):
        return weekly
    words = set(words_of(text))
    kinds = [name for name, kind in context.machine.areas.goal_kinds.items() if not words.isdisjoint(kind.words)]
    named = [goal for goal in goals.all_goals(context) if words & set(words_of(goal.name)) - _COMMON_WORDS]
    if not (found := named or goals.all_goals(context, *kinds)):
        return Answer(Card("unknown", f"You have set no {' '.join([' or '.join(kinds), 'goal']).strip()} yet."))
    items = [
        Item(
            goal.name or f"{goal.kind.capitalize()} goal",
            one.headline,
            "" if one.share is None else f"{one.share:.0%}",
            tone="warn" if one.on_track is False else "plain",
        )
        for goal in found
        for one in [goals.progress_of(context, goal)]
    ]
    headline = f"{items[0].title}: {items[0].detail}"
    card = Card("goals", headline, items[1:], sources=[f"goal:{goal.id}" for goal in found])
    return Answer(card, facts=[Fact(headline.split(". ")[0])])


def set_goal(context: Context, instruction: Instruction) -> Answer | None:
    for kind in context.machine.areas.goal_kinds.values():
        if kind.command and (answer := kind.command(context, instruction)):
            return answer
    if {"goal", "target"}.isdisjoint(words_of(instruction.text)):
        return None
    return ask("What is the goal, and by when? Say it in one sentence, such as “save 2,000 by June”.")

"""Gathers the series that the cross-panel comparisons need."""

from features import links, wording
from features.cards import Answer, Card
from panels import hooks
from panels.health import history
from panels.journal import moods
from panels.kitchen import week
from panels.life import Life
from panels.money import outlook

NEEDS = (
    "There is too little to compare yet. It takes a few weeks of journal entries and workouts, "
    "or of statements beside meal plans or gym visits."
)


@hooks.answer("cross_insights")
def cross_insights(life: Life) -> Answer:
    comparisons = [links.mood_and_training(moods.daily_mood(life), history.training_days(life))]
    gym = None
    if covers := outlook.covers(life):
        takeaway = outlook.daily_spending(life, "Takeaway")
        comparisons.append(links.takeaway_and_plans(*takeaway, covers, week.planned_days(life)))
        gym = links.gym_cost(*outlook.daily_spending(life, "Gym"), covers, history.gym_days(life))
    parts = [*links.judge(comparisons), *filter(None, [gym])]
    if not parts:
        return Answer(Card("unknown", NEEDS))
    return Answer(
        Card(
            "cross_insights",
            f"LifeOS could make {wording.count(len(parts), 'comparison')} across your panels.",
            parts=parts,
        )
    )

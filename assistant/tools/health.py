"""The health panel's tools."""

from assistant.tools.registry import Period, Question, Text, tool, understood
from features.cards import Answer
from panels.health import logbook, questions, session
from panels.life import Life


@tool(Question)
def training_question(life: Life, asked: Question) -> Answer:
    """Workouts that were done.
    The metric is distance, minutes, pace, weight, sessions, body weight or sleep."""
    return questions.ask(life, asked.query)


@tool(Period)
def health_recommend(life: Life, asked: Period) -> Answer:
    """What to train next.
    It is for the period's first day, or for tomorrow."""
    return session.recommend(life, asked.period.start.date() if asked.period else None)


@tool(Text, writes=True)
def log_workout(life: Life, told: Text) -> Answer:
    """Log a workout that was done, such as "ran 5k in 28 minutes"."""
    return understood(logbook.log_text(life, told.text), "a finished workout", "ran 5k in 28 minutes")

"""The health panel's tools."""

from pydantic import Field

from core.cards import Answer
from features.health.services import asking, columns, editing
from features.shared.context import Context
from features.shared.questions import Question, ask
from features.shared.tools import Intent, Nothing, PeriodAndText, Text, tool, understood

BODY = {"body weight": "weight", "sleep": "sleep"}
MEASURES = {"distance": "distance", "minutes": "duration", "pace": "pace"}
FASTEST = {"largest": "smallest", "smallest": "largest"}
"""The largest pace, to a caller, is the fastest."""


@tool(Question)
def training_question(context: Context, asked: Question) -> Answer:
    """Workouts that were done.
    The metric is distance, minutes, pace, weight, sessions, body weight or sleep."""
    if asked.metric in BODY:
        return ask(context, asked.model_copy(update={"subject": ""}), BODY[asked.metric])
    lifts = columns.sets(context).resolve
    if asked.metric == "weight" or (asked.subject and lifts and lifts(asked.subject)):
        return ask(context, asked, "sets")
    if asked.metric == "pace" and asked.measure in FASTEST:
        asked = asked.model_copy(update={"measure": FASTEST[asked.measure]})
    counts = asked.metric == "sessions" or (not asked.metric and asked.measure not in FASTEST)
    return ask(context, asked, "workouts", MEASURES.get(asked.metric, ""), counts)


@tool(PeriodAndText)
def health_recommend(context: Context, asked: PeriodAndText) -> Answer:
    """What to train next.
    It is for the period's first day, or for tomorrow."""
    return asking.next_session(context, asked.period, asked.text)


@tool(PeriodAndText)
def training_plan(context: Context, asked: PeriodAndText) -> Answer:
    """The planned sessions of a period, or of the next seven days."""
    return asking.plan(context, asked.period, asked.text)


class LimitsQuestion(Nothing):
    text: str = Field("", description="A kind of training to check, in plain words")


@tool(LimitsQuestion)
def training_limits(context: Context, asked: LimitsQuestion) -> Answer:
    """The injuries and limits that training keeps to."""
    return asking.allowed(context, asked.text)


@tool(Text, writes=True)
def log_workout(context: Context, told: Text) -> Answer:
    """Log a workout that was done, such as "ran 5k in 28 minutes"."""
    return understood(editing.log_text(context, told.text), "a finished workout", "ran 5k in 28 minutes")


TOOLS = (training_question, health_recommend, training_plan, training_limits, log_workout)
INTENTS = (
    Intent("read workouts", "training_question", ["workouts", "sets"]),
    Intent("read workouts next", "health_recommend", honours=("exclusion", "supposition", "bound"), fixed_words=True),
    Intent("read workouts plan", "training_plan", honours=(), fixed_words=True),
    Intent("read limits", "training_limits", fixed_words=True),
    Intent("read body", "training_question", ["sleep", "weight"]),
    Intent("change workouts add", "log_workout"),
    Intent("change body add", "log_workout"),
)

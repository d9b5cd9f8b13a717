"""What other areas may use of Schedule."""

from features.schedule.logic.plans import DAY
from features.schedule.services.calendar import between, days_from_today, due_reminders, open_todos, single_events
from features.schedule.services.questions import occurrence_item, todo_item
from features.schedule.subjects import ScheduleSubject

__all__ = [
    "DAY",
    "ScheduleSubject",
    "between",
    "days_from_today",
    "due_reminders",
    "occurrence_item",
    "open_todos",
    "single_events",
    "todo_item",
]

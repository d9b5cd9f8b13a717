"""What other areas may use of Journal."""

from features.journal.logic.quoting import quoted
from features.journal.services.insights import written_since
from features.journal.services.lists import open_todos
from features.journal.services.moods import daily_mood
from features.journal.services.questions import summarise

__all__ = ["daily_mood", "open_todos", "quoted", "summarise", "written_since"]

"""What other areas may use of Journal."""

from features.journal.logic.quoting import quoted
from features.journal.services.columns import dated_texts
from features.journal.services.insights import written_since
from features.journal.services.lists import open_todos
from features.journal.services.moods import daily_mood
from features.journal.services.questions import summarise
from features.journal.subjects import JournalSubject

__all__ = ["JournalSubject", "daily_mood", "dated_texts", "open_todos", "quoted", "summarise", "written_since"]

"""The journal's tools."""

from assistant.tools.registry import Nothing, Period, Text, tool
from features.cards import Answer
from panels.journal import tools as journal
from panels.life import Life


@tool(Text)
def search_entries(life: Life, asked: Text) -> Answer:
    """Journal entries about a topic."""
    return journal.search_entries(life, asked.text)


@tool(Period)
def entries_by_date(life: Life, asked: Period) -> Answer:
    """The journal entries of a period."""
    return journal.entries_in(life, asked.period)


@tool(Nothing)
def ideas(life: Life, _: Nothing) -> Answer:
    """Ideas written in the journal."""
    return journal.ideas(life)


@tool(Nothing)
def action_items(life: Life, _: Nothing) -> Answer:
    """Things still to do."""
    return journal.action_items(life)


@tool(Period)
def summarise_period(life: Life, asked: Period) -> Answer:
    """Mood and events of a period, from the journal."""
    return journal.summarise(life, asked.period)


@tool(Text)
def around_entry(life: Life, asked: Text) -> Answer:
    """What came before and after the entry that matches the text."""
    return journal.around(life, asked.text)


@tool(Text, writes=True)
def add_entry(life: Life, told: Text) -> Answer:
    """Add a journal entry."""
    return journal.add_entry(life, told.text)

"""The daily brief: one part from each panel that has something for today."""

from dataclasses import replace

from features import wording
from features.cards import Action, Answer, Card, Fact, Item
from panels import hooks
from panels.health import session
from panels.journal import lists
from panels.kitchen import week
from panels.life import Life
from panels.memory import review
from panels.money import outlook
from panels.schedule import book, telling

BILL_DAYS = 7
SHOWN = 5


def _part(name: str, title: str, view: str, headline: str, items: list[Item]) -> Card:
    more = Action(f"All {len(items)}" if len(items) > SHOWN else "Open", href=f"#{view}")
    return Card(name, headline, items[:SHOWN], actions=[more], data={"title": title})


@hooks.answer("daily_brief")
def daily_brief(life: Life) -> Answer:
    training, dinner = session.recommend(life, life.today), week.tonight(life)
    day = book.days_from_today(life, 1)
    plans = [one for one in book.between(life, day) if one.plan.kind != "todo" and not one.plan.done]
    missed = [one for one in book.due_reminders(life) if one.start < day.start]
    agenda = [replace(telling.occurrence_item(one), badge="missed", tone="warn") for one in missed]
    agenda += [telling.occurrence_item(one, with_day=False) for one in plans]
    bills = [bill for bill in outlook.bills_due(life, BILL_DAYS) if bill.data["kind"] != "transfer"]
    todos = [*map(telling.todo_item, book.open_todos(life)), *lists.open_todos(life)]
    notes = [Item(wording.shorten(note.text, 140), wording.day(note.at)) for note in review.due(life)]

    parts = [_part("session", "Training", "health", training.card.headline, list(training.card.items))]
    lists_of_items = [
        ("dinner", "Dinner tonight", "kitchen", [replace(dinner, value="")] if dinner else []),
        ("agenda", "On today", "schedule", agenda),
        ("bills", f"Bills in the next {BILL_DAYS} days", "money", bills),
        ("todos", "To-dos", "schedule", todos),
        ("review", "Notes to review", "memory/review", notes),
    ]
    parts += [_part(name, title, view, "", items) for name, title, view, items in lists_of_items if items]
    counted = [
        wording.count(len(items), noun, plural)
        for items, noun, plural in [
            (agenda[len(missed) :], "plan", "plans"),
            (agenda[: len(missed)], "missed reminder", "missed reminders"),
            (bills, "bill due this week", "bills due this week"),
            (todos, "open to-do", "open to-dos"),
        ]
        if items
    ]
    headline = f"Today you have {wording.listing(counted)}." if counted else "LifeOS knows of nothing due today."
    facts = [*training.facts[:1]]
    if dinner:
        headline += f" Dinner is {dinner.title}." if dinner.data else f" {dinner.title}."
        facts.append(Fact(f"Dinner tonight: {dinner.title}", dinner.title))
    facts += [Fact(f"{item.title}: {item.detail.lower()}", item.title) for item in agenda[:1]]
    return Answer(Card("daily_brief", headline, parts=parts), "chat", facts)

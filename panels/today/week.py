"""The weekly review: the last seven days beside the seven before, asked of each panel's own tools."""

from dataclasses import replace
from datetime import date
from statistics import mean

from features import wording
from features.cards import Answer, Card, Covers, Fact
from features.query import Query, Span
from features.schedule.plans import DAY
from panels import hooks
from panels.health import questions as health
from panels.journal import moods, tools
from panels.kitchen import questions as kitchen
from panels.life import Life
from panels.money import questions as money
from panels.schedule import book

WEEK = 7 * DAY
NOTICEABLE = 0.15


def _mood(days: dict[date, float], week: Span, before: Span) -> Card:
    now, then = ([mood for day, mood in days.items() if s.start.date() <= day < s.end.date()] for s in (week, before))
    if not now or not then:
        return Card("unknown", "")
    change = mean(now) - mean(then)
    direction = "brighter than" if change > NOTICEABLE else "lower than" if change < -NOTICEABLE else "much as in"
    sizes = f"{wording.count(len(now), 'day')} with a mood, against {len(then)}"
    return Card("mood", f"Your entries read {direction} the week before ({sizes}).")


@hooks.answer("weekly_review")
def weekly_review(life: Life) -> Answer:
    end = book.days_from_today(life, 1).end
    week, before = Span(end - WEEK, end), Span(end - 2 * WEEK, end - WEEK)
    cards = {
        "Training": health.ask(life, Query("compare", week, before, metric="sessions")).card,
        "Money": money.ask(life, Query("compare", week, before, metric="spending")).card,
        "Meals": kitchen.ask(life, Query("count", week)).card,
        "Journal": tools.summarise(life, week).card,
        "Mood": _mood(moods.daily_mood(life), week, before),
    }
    parts = [replace(card, data={"title": title}) for title, card in cards.items() if card.kind != "unknown"]
    headline = (
        f"Your week {wording.period(week)}." if parts else "Nothing was logged or imported for the last seven days."
    )
    covers = Covers(week.start.date(), life.today)
    return Answer(
        Card("weekly_review", headline, parts=parts, covers=covers), "chat", [Fact(p.headline) for p in parts[:1]]
    )

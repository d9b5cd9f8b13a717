"""What today's guests cannot eat, from whichever chat told of them."""

from datetime import date, timedelta

from core.db import chats, projects
from core.db.chats import ChatMessage
from core.language import timephrases
from core.subjects import CoreSubject
from features.kitchen.logic import wishes
from features.kitchen.logic.restrictions import Restriction
from features.shared.context import Context

MESSAGES = 200
"""How far back LifeOS looks, over all chats."""


def rules_today(context: Context) -> list[Restriction]:
    """They hold on the days that the message names, or else on the day that it was sent."""

    def load() -> list[Restriction]:
        with context.workspace.read() as db:
            realm = projects.realm(db, context.project)
            by_chat = chats.latest_by_chat(db, MESSAGES)
            seen = [chat for chat in by_chat if chat and realm.holds(chats.get(db, chat[0].chat).project)]
        said = [message for chat in seen for message in chat if message.role == "user"]
        told = [(message, wishes.of_guests(message.text)) for message in said]
        return [rule for message, rules in told if rules and _is_about(message, context.today) for rule in rules]

    return context.workspace.cached("guests' rules", [CoreSubject.CHATS], load, context.today, context.project)


def _is_about(message: ChatMessage, day: date) -> bool:
    when = timephrases.find(message.text, message.at, "future")
    if not when:
        return message.at.date() == day
    return when.span.start.date() <= day <= (when.span.end - timedelta(minutes=1)).date()

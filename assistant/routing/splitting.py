"""Splits a message into its requests. A remark stays with the request that it leads up to."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from assistant.routing import labels
from assistant.routing.labels import LOGS
from assistant.routing.router import Router
from core.language import stance, timephrases
from core.language.clauses import find_clauses
from core.language.plain import plain
from core.language.spans import left_over

MOST_PARTS = 6
LONGEST = 800  # a longer message is prose, not a list of requests
STANDS_ALONE = 0.35
QUOTING = re.compile(
    r"^\W*(?:\w+\W+){0,5}?(?:journal|diary|entry|note)\s*(?:[:–—]|that\b)|^\W*dear diary|\b(?:said|says"
    r"|texted|wrote)\b",
    re.I,
)
SUBORDINATE = re.compile(r"\b(?:since|while|because|cause|although|though)\b", re.IGNORECASE)
ASKS_BACK = re.compile(r"^(?!.*\b(?:when|last time|ever)\b).*\b(?:did|was|were)\b", re.IGNORECASE)
_END = r"[a-z]{3,}est|best|worst|most|least|max|min|first|last"
BOTH_ENDS = re.compile(rf"\b({_END}) (?:and|&) (?:my |the )?({_END})\b(?! (?:week|month|year|night))", re.IGNORECASE)
SENTENCE_END = re.compile(r"[.?!;\n]")
POINTS_BACK = re.compile(r"\b(?:it|that|them|those|these|there|one)\b(?! (?:i|my|the|we)\b)|^(?:if|by|they|he|she)\b")


@dataclass
class Part:
    where: slice
    kind: Literal["question", "order", "report", "remark"]
    label: str


def split(message: str, router: Router, now: datetime) -> list[str]:
    if (ends := BOTH_ENDS.search(message)) and len(message) <= LONGEST and router.best(message)[0].startswith("read"):
        return [message.replace(ends[0], end, 1) for end in ends.groups()]
    places = find_clauses(message) if len(message) <= LONGEST and not QUOTING.search(message) else []
    if len(places) < 2 or (
        labels.is_hearsay(message)
        and not any(stance.request(message[one]) or stance.question(message[one]) for one in places)
    ):
        return [message]
    has_question = any(stance.question(message[where]) for where in places) or bool(stance.seeks_help(message))
    parts: list[Part] = []
    for where in places:
        part = _judged(message, where, router, has_question)
        link = message[parts[-1].where.stop : where.start] if parts else ""
        # In "how long since I swam" and "days that I ran and I swam", what follows a question is part of it.
        asked_on = (
            parts
            and parts[-1].kind == "question"
            and part.kind == "report"
            and not SENTENCE_END.search(message, parts[-1].where.stop - 1, where.start)
        )
        if parts and (asked_on or SUBORDINATE.search(link) or not _starts_anew(parts[-1], part, plain(message[where]))):
            last = parts.pop()
            leader = part if last.kind == "remark" else last
            part = Part(slice(last.where.start, where.stop), leader.kind, leader.label)
        parts.append(part)
    if len(parts) == 1:
        return [message]
    texts = _with_shared_day([(message[part.where], part) for part in parts], now)
    return _with_shared_period(texts, now) if all(part.kind == "question" for part in parts) else texts


def _judged(message: str, where: slice, router: Router, has_question: bool) -> Part:
    clause = message[where]
    label, score = router.best(clause)
    if stance.question(clause) or (stance.request(clause) and label.startswith("read")):
        return Part(where, "question", label)
    if label.startswith("change") and (stance.request(clause) or labels.is_order(clause)):
        return Part(where, "order", label)
    is_change = label.startswith("change") and score >= STANDS_ALONE
    # Beside a question, only a log or an allergy is meant to be kept. The rest explains why it is asked.
    is_log = label in (*LOGS, "change limits add") and stance.is_own_report(clause) and score > 0.45
    if is_change and (is_log or not has_question):
        return Part(where, "report", label)
    return Part(where, "question" if label.startswith("read") and score > 0.7 and not has_question else "remark", label)


def _starts_anew(last: Part, part: Part, text: str) -> bool:
    if "remark" in (last.kind, part.kind):
        return False
    # "What day is it" points at nothing, unless a plan was just asked about.
    asks_the_clock = part.label == "read clock" and "schedule" not in last.label
    points_back = bool(POINTS_BACK.search(text)) and not asks_the_clock
    if part.kind == "question" and len(text.split()) <= 2:  # "runs in May, how many?"
        return False
    if part.kind == "question":
        return last.kind != "question" or (len(text.split()) > 3 and not points_back)
    if last.kind == "question":
        return not points_back
    if part.kind == "order":
        # "We're out of rice, add it" and "the dentist called, move my appointment" are one request each.
        explained = last.kind == "report" and last.label not in LOGS
        return (
            not points_back
            and not explained
            and not (last.kind == "report" and part.label.split()[1] == last.label.split()[1])
        )
    return (not points_back and part.label in LOGS and (last.label != part.label or part.label != LOGS[0])) or (
        last.label in LOGS
        and part.label.split()[1] != last.label.split()[1]
        and not points_back
        and part.label != "change journal add"
    )


def _with_shared_period(questions: list[str], now: datetime) -> list[str]:
    """In "what did I spend and how far did I run in May", both are about May."""
    found = [timephrases.find(text, now, "past") for text in questions]
    first, last = found[0], found[-1]
    if sum(map(bool, found)) != 1 or not all(ASKS_BACK.search(text) for text in questions):
        return questions
    if last and not left_over(questions[-1][last.where.stop :]):
        period = questions[-1][last.where]
    elif first:
        period = questions[0][first.where]
    else:
        return questions
    return [text if own else f"{text.rstrip('?., ')} in {period}" for text, own in zip(questions, found, strict=True)]


def _with_shared_day(parts: list[tuple[str, Part]], now: datetime) -> list[str]:
    """In "Yesterday I ran and had soup", both happened yesterday."""
    day, dated = "", []
    for text, part in parts:
        phrase = timephrases.find(text, now, "past") if part.label in LOGS else None
        if phrase:
            day = f"on {phrase.span.start.date()}" if phrase.span.start.date() < now.date() else ""
        dated.append(f"{text} {day}" if day and not phrase and part.label in LOGS else text)
    return dated

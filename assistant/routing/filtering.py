"""Tells a filter on past workouts from a limit on training, since "no yoga" and "runs under 10k only" can be either."""

import re

from assistant.questions.vocabulary import TOKEN
from assistant.routing import candidates, followups, labels
from assistant.routing.route import Past
from assistant.routing.router import Router
from assistant.routing.scoring import LONGEST

_BOUNDS = re.compile(
    r"(?i)\b(?:no|not|never|only|without|ex[cl]\w+|skip\w*|under|over|than|max\w*|most|but)\b|n['’]?t\b"
)


def only_filters(router: Router, text: str, past: Past) -> bool:
    """Whether a query on what has been logged uses every word, so that none is left to state a limit."""
    if len(text) > LONGEST or not _BOUNDS.search(text) or labels.is_statement(text):
        return False
    if (followed := followups.follow_up(router, text, past)) and followed.query:
        reading = router.reader.read(router.spelled(text), followed.query.dataset, past.label, past.query, follows=True)
        looks_back = not reading.has("me")
    elif (best := candidates.ranked(router, text, past)[0]).is_complete and best.reading:
        reading, period = best.reading, best.reading.query.period
        looks_back = reading.has("count", "much", "aggregate") or bool(period and period.end <= router.context.now)
    else:
        return False
    if router.reader.tables.datasets[reading.query.dataset].area != "health":
        return False
    used = {word for tag in reading.tags for word in TOKEN.findall(tag.text)}
    return looks_back and not reading.left_over and used >= set(TOKEN.findall(router.spelled(text)))

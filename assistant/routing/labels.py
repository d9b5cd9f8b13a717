"""Gives a message its label: a classifier over the example messages of all areas, weighed by the message's grammar."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

from assistant.questions.vocabulary import shared_phrases
from core.classifier import Classifier
from core.language import facts, stance
from core.language.clauses import clauses
from core.language.examples import Example, read_examples
from core.language.lexicon import ENGLISH
from core.language.plain import plain
from core.language.spans import left_over
from core.language.timephrases.marks import PIECES
from core.runtime.encoder import Encoder
from features.shared.area import Areas

LOGS = ("change workouts add", "change meals add", "change body add", "change transactions add")
WORDING = 0.15
"""Meaning carries over to new wordings better than words do, so they count for little."""
SISTERS = 0.7
"""How much the other labels of one action and subject add to the best of them."""
LEAD = 0.6
"""How far an outright order puts its label ahead of the others."""
# Each of these opens a question as readily as an order: "check my balance", "get me a recipe".
EITHER_WAY = {
    *(
        "check",
        "repeat",
        "get",
        "make",
        "take",
        "bring",
        "count",
        "keep",
        "lift",
        "buy",
        "throw",
        "journal",
        "note",
        "track",
    ),
    *(
        "remind",
        "remember",
        "swap",
        "replace",
        "store",
        "schedule",
        "limit",
        "lower",
        "reduce",
        "save",
        "drop",
        "close",
    ),
}
_PIECES = re.compile(
    r"[,.;:]|\b(?:if not|if so|so|but|and)\b|(?=\b(?:remind me to|please|can you|could you|will you|would you)\b)"
)
_ORDER_ANYWHERE = re.compile(
    r"\bremind me to\b|\b(?:willing|able|mind) (?:to )?(?:add|put|remov|delet)|\b(?:to be|needs?) (?:put"
    r"|added|removed|taken off)\b"
    r"|\b(?:start|stop) (?:calling|addressing|referring to) me\b|\b(?:can|could|may) i (?:have|get) an? "
    r"(?:new )?reminder\b"
)
_NO_ORDER = re.compile(
    r"add (?:up|together)\b|add\b.*\b(?:up|together)\W*$|(?:skip|drop|remove|omit|lose|forget)\b.*\b(?:how|what)\b"
)
_OPENINGS = {
    "change schedule add": r"(?:remind me|remember|do not (?:let me )?forget) to\b"
    r"|(?:set|create|make|add)(?: up)?(?: me)? an? (?:new )?reminder\b"
    r"|remind me (?:about|of|that|at|on|in|tomorrow|every)\b(?=.*(?:\d|day\b|tomorrow|tonight|\bnext\b|\bto\b))",
    "change notes add": r"(?:remember|do not forget)\b.*\b(?:that|is|are|has|have|likes?)\b(?! (?:i|you|we)\W*$)"
    r"|(?:note|remember) ?(?::|that\b)",
    "change shopping change": r"(?:swap|replace|switch)\b.*\b(?:on|in) (?:the|my|our) (?:shopping |grocery )?list\b",
    "change notes remove": r"forget (?!(?:about )?(?:it|that)\W*$)(?!.*\b(?:how|what) (?:much|many|did)\b)",
}
_DEED = re.compile(
    r"\W*(?:(?:so|ok|lol|wow|omg|apparently|my|i|we) )*(?P<doer>[a-z]+) (?:just )?"
    r"(?:ran|swam|rode|ate|spent|paid|bought|slept|walked|jogged|cycled|biked|hiked|lifted|benched|weighed|ordered|blew|dropped)\b"
)
_NEWS = re.compile(r"\b(?:now|new|these days|changed)\b", re.IGNORECASE)
_TELLS = re.compile(
    r"(?:i|we|never)\b|\w+ (?:is|are) (?:my|our)\b|\w+ed (?:an?|my|our) "
    r"|(?:my|our) (?:\w+ ){1,3}(?:is|are)(?: \S+){1,2}$"
)
_WANTS_TO_KNOW = re.compile(
    r"\b(?:how|what|when|which|where|whether|if|know|see|hear|wonder\w*|curious|need|want|would like|total"
    r"|forg[eo]t|remember|recall|check|tell|show|give)\b"
)
_CLOCK = re.compile(
    r"\b\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\bat \d\d?(?:[:.]\d\d)?\b|(?<!in )\b[012]?\d:[0-5][05]\b|\bnoon\b"
)
_LOOKS_BACK = re.compile(r"\b(?:last|past|ago|yesterday|today|this morning|done|[a-z]{2,}[^e\W]ed)\b")
_UNITS_FOR_GOOD = re.compile(
    r"(?=.*\b(?:from now on|from here on|going forward|in (?:the )?future|by default)\b)"
    r".*\b(?:distance|weight|everything)s? in (?:miles|kms?|kilo\w+|kgs?|pounds|lbs|metric|imperial)\b"
)
_DATE = re.compile(rf"\b(?:(?!may\b|mar\b){PIECES['MONTH']}|20\d\d|last (?:week|month|year)|this year)\b")
_JOURNAL = re.compile(r"\W*(?:dear diary\b|(?:\w+ ){0,4}(?:journal|diary|entry) ?[:–—])")


@cache
def classifier(encoder: Encoder, areas: Areas) -> Classifier:
    """It reads messages in plain spelling."""
    return encoder.fit_shipped([Example(without_dates(text), label) for text, label in plain_examples(areas)], WORDING)


@cache
def plain_examples(areas: Areas) -> list[Example]:
    examples = read_examples(file for area in areas.listed for file in area.examples)
    return [Example(plain(text), label) for text, label in examples]


@cache
def usual_words(areas: Areas) -> frozenset[str]:
    """Those of several examples. One alone may be a slip that was made on purpose."""
    counts = Counter(word for text, _ in plain_examples(areas) for word in re.findall(r"[a-z]+", text))
    return frozenset(word for word, count in counts.items() if count > 2)


def without_dates(text: str) -> str:
    """Which month or year is named says nothing of the subject, and would only draw in examples that name it too."""
    return _DATE.sub("march", text)


def is_question(text: str) -> bool:
    return any(stance.question(clause) for clause in clauses(text) if left_over(clause))


def asks_to_see(text: str) -> bool:
    """Its verb can only read: "show", "summarise"."""
    verb = stance.request(text)
    return bool(verb and ENGLISH.has(text[verb], "requests.only_reading"))


def is_order(text: str) -> bool:
    """Whether some part of it plainly tells LifeOS to change something."""
    text = plain(text)
    if _ORDER_ANYWHERE.search(text) and not re.match(r"(?:what|when|did|do|have|is|how|why|which)\b", text):
        return True
    for piece in _PIECES.split(text):
        if (verb := stance.request(piece)) and not stance.question(piece):
            reads = ENGLISH.pattern("requests.reading").fullmatch(piece[verb])
            if not (reads or piece[verb] in EITHER_WAY or _NO_ORDER.match(piece, verb.start)):
                return True
    return False


def is_statement(text: str) -> bool:
    """It tells or supposes something of the user, and asks for nothing: "I usually run on Sundays"."""
    text = plain(text)
    if re.match(r"if (?:i|we) (?!(?:ignore|exclude|leave|take|skip|drop|add|do not count)\b).*\bwould\b", text):
        return True
    return bool(_TELLS.match(text)) and not (is_question(text) or _WANTS_TO_KNOW.search(text))


def is_hearsay(text: str) -> bool:
    """It opens with what someone else did, or with what only nearly happened. People write names in lower case."""
    first = (clauses(text) or [""])[0]
    deed = _DEED.match(plain(first))
    if not deed:
        return bool(stance.someone_else(first))
    doer = deed["doer"]
    is_no_name = (
        (doer,) in shared_phrases() or doer.endswith("ly") or ENGLISH.has(doer, "people.no_names", "people.self")
    )
    return doer in ("almost", "nearly") or not is_no_name


def is_booking(text: str) -> bool:
    """A weekday and a clock time with no word of the past, as a calendar has them: "squash Thu 6pm"."""
    text = text.lower()
    if _LOOKS_BACK.search(text) or ENGLISH.has(text, "clauses.past_verbs") or stance.without_logging(text) != text:
        return False
    return bool(re.search(rf"\b{PIECES['WEEKDAY']}\b", text) and _CLOCK.search(text))


def weighed(scores: Mapping[str, float], text: str) -> dict[str, float]:
    """The best first. Labels of one action and subject share their scores, since they split what speaks for them.

    The classifier knows the subject better than the action, so an order or a question moves scores to its action.
    """
    action = "change" if is_order(text) else "read" if is_question(text) else ""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for label in scores:
        own_action, about, *_ = label.split()
        groups[own_action, about].append(label)
    totals = {key: _shared([scores[label] for label in labels]) for key, labels in groups.items()}
    for other, about in list(totals):
        if action and other not in (action, "talk") and (action, about) in totals and totals[other, about] > 0:
            moved = totals[other, about] * (1 if action == "change" else 0.7)
            totals[action, about] += moved
            totals[other, about] -= moved
    weighted: dict[str, float] = {}
    for key, labels in groups.items():
        best = max(scores[label] for label in labels)
        weighted |= {label: totals[key] - (best - scores[label]) for label in labels}
    if not action and _NEWS.search(text) and facts.attribute(text) and max(weighted.values()) < LEAD:
        weighted["change notes add"] = LEAD  # it replaces something that LifeOS may have been told
    if order := outright(text):
        weighted[order] = max(weighted.values()) + LEAD
    return dict(sorted(weighted.items(), key=lambda pair: -pair[1]))


def _shared(scores: list[float]) -> float:
    return max(scores) + SISTERS * (sum(scores) - max(scores))


def outright(text: str) -> str | None:
    """A few openings say by themselves what is wanted, whatever follows: "remember that", "remind me to"."""
    text = plain(text)
    if _JOURNAL.match(text):
        return "change journal add"
    if _UNITS_FOR_GOOD.match(text) and not stance.question(text):
        return "change profile change"
    if not (verb := stance.request(text)) or stance.question(text.rstrip("?")):
        return None
    return next((label for label, opening in _OPENINGS.items() if re.match(opening, text[verb.start :])), None)

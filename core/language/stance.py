"""How a clause is meant: as a question, a request, a plan or a wish, as long past, or about someone else.

Each function takes one clause (`clauses.clauses`), and returns the place of the words that show it, or None.
"""

import re

from core.language.lexicon import ENGLISH
from core.language.spans import blanked

ORDERS = ("edits.add", "edits.change", "edits.remove", "edits.finish")
_source = ENGLISH.source
_OPENING = rf"\W*(?:(?:{_source('filler.courtesy')}|(?:and|but|now|no|wait|if not|if so|from now on)\b)\W+){{0,6}}"
_NO_VERB = rf"{_source('requests.false')}|\w+ \w+(?:['’]s| is| has) (?:off|cancell?ed|moved|been|now)\b"
"""As in "book club's off"."""
_VERB = f"(?!{_NO_VERB}){_source('requests.changing', 'requests.reading', *ORDERS)}"
_REQUEST = re.compile(
    rf"{_OPENING}(?:{_source('filler.asking')}\s+{_OPENING}){{0,2}}"
    rf"(?P<cue>{_VERB}|(?:do not|don['’]?t) (?:let me )?forget)",
    re.IGNORECASE,
)
_LOGGING = re.compile(
    rf"{_OPENING}(?:{_source('filler.asking')}\s+{_OPENING}){{0,2}}"
    rf"(?:i\s+)?{_source('requests.logging')}[\s:,]*(?:that\s+(?=i\b|we\b))?",
    re.IGNORECASE,
)
_TO_LIFEOS = re.compile(r"\b(?:you|u|we|possible)\b", re.IGNORECASE)
_QUESTION = re.compile(
    rf"{_OPENING}(?P<cue>{_source('questions.indirect')}|{_source('questions.words')}(?! an? )"
    rf"|{_source('questions.places')}\s+{_source('questions.helpers')}"
    rf"|{_source('questions.helpers')}\s+{_source('questions.pronouns')}"
    rf"|(?!{_source('questions.also_verbs')}){_source('questions.helpers')}(?=\s+(?!of\b)\w)"
    rf"|(?:was|were|will)\s+(?:my|the|it|that)\b)",
    re.IGNORECASE,
)
_ASKS_AT_THE_END = re.compile(
    r"(?<!that )(?<!this )(?<!it )\b(?:is|was|are|were|costs?|spent|paid|weighed|ran|slept)\s+"
    r"(?P<cue>how (?:much|many|far|long)|what(?: time| day)?|when|where|who)"
    r"(?: (?:now|again|exactly|today|these days|(?:in|on|last|this|a|per) \w+))?\W*$",
    re.IGNORECASE,
)
"""As in "the rent is how much now"."""
_OTHER_SUBJECT = re.compile(
    rf"{_OPENING}(?P<cue>{_source('people.others')}|(?:(?:my|our|the|a)\s+(?:\w+\s+)?)?{_source('people.relations')}"
    rf"|(?!{_source('people.self', 'filler.grammar', 'filler.courtesy', 'people.no_names')})(?P<name>(?-i:[A-Z][a-z]+))"
    rf"(?=\s+{_source('clauses.past_verbs', 'people.verbs')}))",
    re.IGNORECASE,
)
_BARE_WILL = re.compile(
    rf"(?<!feel )(?<!felt )(?<!ing )(?<!been )(?<!was )(?<!still )(?<!\b[ia]m )(?<!['’]m )"
    rf"\bill(?= {_source('plans.after_will')})",
    re.IGNORECASE,
)
_WITH_ME = re.compile(r"\s+(?:and|&)\s+(?:i|me)\b|.*\b(?:i|i['’]m|me|my)\b", re.IGNORECASE)
_ONLY_PEOPLE_DO = re.compile(r"\s+(?!(?:is|was|were|has|had|isn['’]?t|went|felt|got|took|hurt|left|came)\b)", re.I)
_YEARS_BACK = re.compile(
    rf"\b(?:in (?:19\d\d|20[01]\d)|years (?:\w+ )?(?:since|after))\b|{_source('long_past.dated')}", re.IGNORECASE
)
_TIME_TO_SPARE = re.compile(
    r"\b(?:(?:i|we)(?:['’]?ve| have)(?: only| just)?(?: got)?|(?:only|just) (?:got|have)|^got)(?: only| just| about)? "
    r"(?:[\d.]+(?: an)?|half an|an|\w+ty|ten|fifteen) ?(?:min(?:ute)?s?|hours?|hrs?)\b"
    r"(?= (?:for|to|max|tops|spare|free|before|and|what)\b|\s*(?:[,.?]|$))",
    re.IGNORECASE,
)
_NEARLY = re.compile(rf"\b(?:almost|nearly) {_source('plans.nearly')}", re.IGNORECASE)
_NOTHING_SINCE = re.compile(rf"(?:{_source('negation.not')}|\b(?:fine|ok)\b)[^,]*\bsince\W*$", re.IGNORECASE)


def request(clause: str) -> slice | None:
    """The verb of an order to LifeOS, however polite: "add milk", "could you move it?"."""
    match = _REQUEST.match(clause)
    return slice(*match.span("cue")) if match else None


def question(clause: str) -> slice | None:
    """People often leave the question mark out. "Can you add milk?" is a request, and no question."""
    verb = request(clause)
    asked = _QUESTION.match(clause)
    if asked and ENGLISH.pattern("questions.indirect").fullmatch(asked["cue"]):
        return slice(*asked.span("cue"))
    if verb and (not asked or _TO_LIFEOS.search(clause, 0, verb.start)):
        return None
    if asked := asked or _ASKS_AT_THE_END.search(clause):
        return slice(*asked.span("cue"))
    mark = re.search(r"[?？][\s\"”')!]*$", clause)
    return slice(mark.start(), mark.start() + 1) if mark else None


def seeks_help(text: str) -> slice | None:
    """It asks without a question: "exam tomorrow, any tips", "guests on Friday and no idea what to cook"."""
    return next(iter(ENGLISH.find(text, "questions.seeking")), None)


def plan(clause: str) -> slice | None:
    """It is yet to happen: "I'm going to run", "need to call Bo"."""
    will = _BARE_WILL.search(clause)
    return next(iter(ENGLISH.find(clause, "plans.intent")), slice(*will.span()) if will else None)


def wish(clause: str) -> slice | None:
    """It may never happen: "I should run more", "if I ran 5k"."""
    verb = request(clause)
    polite = [slice(0, verb.start)] if verb else []
    plain = blanked(clause, [*polite, *ENGLISH.find(clause, "filler.courtesy")])
    nearly = _NEARLY.search(plain)
    return next(iter(ENGLISH.find(plain, "plans.wish")), slice(*nearly.span()) if nearly else None)


def not_yet(clause: str) -> slice | None:
    """It names a deed and tells of none: "I can run 10k", "5k tips", "eggs or oatmeal"."""
    if ENGLISH.has(clause, "clauses.past_verbs"):
        return None
    return next(iter(ENGLISH.find(clause, "plans.not_yet")), None)


def time_to_spare(clause: str) -> slice | None:
    """Its length of time is still to be spent: "I've only got half an hour for a run"."""
    match = _TIME_TO_SPARE.search(clause)
    return slice(*match.span()) if match else None


def long_past(clause: str) -> slice | None:
    """It was so once, and says nothing of today: "I used to smoke", "as a kid"."""
    if ENGLISH.has(clause, "long_past.false"):
        return None
    return next(iter(ENGLISH.find(clause, "long_past.cues")), None)


def is_over(text: str) -> bool:
    """It is long past, or dated years back. "Since" ties it to today, though not in "no trouble since"."""
    is_dated = bool(_YEARS_BACK.search(text)) and "still" not in text
    over = _NOTHING_SINCE.search(text)
    return is_dated or bool(long_past(text[: over.start()] if over else text))


def habit(clause: str) -> slice | None:
    """It tells of what usually happens, and of no one time: "I run 5k every Sunday"."""
    return next(iter(ENGLISH.find(clause, "plans.habit")), None)


def someone_else(clause: str) -> slice | None:
    """Its subject is another person: "my sister is vegan", "Bo ran 5k". Not so "Bo and I" or "my physio told me"."""
    owners = re.sub(r"(?<=\w)['’]s\b", "  ", clause)  # "my son's knee"
    match = _OTHER_SUBJECT.match(owners)
    if not match or _WITH_ME.match(owners, match.end()):
        return None
    # Any word has a capital at the start of a sentence: "Lunch was soup".
    if match["name"] and not _ONLY_PEOPLE_DO.match(owners, match.end()):
        return None
    return slice(*match.span("cue"))


def is_own_report(clause: str) -> bool:
    """It tells of the user's life as it is or lately was."""
    return not any(test(clause) for test in (question, plan, wish, long_past, someone_else))


def without_logging(text: str) -> str:
    """What follows an order to log it, as in "can you log that ..." and "forgot to record ..."."""
    order = _LOGGING.match(text)
    return text[order.end() :].rstrip("? ") if order else text

"""Rules that find lasting facts, preferences and habits in a person's own sentences.

The patterns here are shapes of sentences. Their words are in data/facts.toml and data/words.toml.
"""

import re
from dataclasses import dataclass
from typing import Literal

from core.language import speech, stance
from core.language.lexicon import DATA, ENGLISH, Lexicon, any_of
from core.language.negation import find_negations
from core.language.words import IRREGULAR, sentences, terms

MemoryKind = Literal["fact", "preference", "habit"]
LONGEST = 220
WORDS = Lexicon(DATA / "facts.toml")
RELATIVES, ROLES = ENGLISH.source("people.relations"), ENGLISH.source("people.roles")
COURTESY = any_of(set(ENGLISH.phrases("filler.courtesy")) - set(WORDS.phrases("news.not_lead_in")))
# The "'s" stands for "is" in "my name's Bo", but not in "my bank's sort code is 12".
SINGLE_VALUED = rf"(?:{'|'.join(WORDS.phrases('values.single'))})(?!['’]s (?:\w+ ){{1,3}}(?:is|are) )"
# Unlike RELATIVES, it may stand before "'s", as in "mum's moved".
KIN = "|".join(ENGLISH.phrases("people.relations"))
WHO = rf"(?P<who>i|we|{KIN}|my (?:{KIN}|{ROLES})(?: (?-i:[A-Z])\w+)?|(?!he |she |they |it |you )(?-i:[A-Z])\w+)"
NOW = r"(?:['’](?:m|ve|s|re)| am| is| are| have| has)?(?: (?:now|currently|just|recently|finally|still|actually))*"
THING = r"(?P<who>(?:[\w'’-]+ ){0,5}?"
IS = (
    r"(?: is| are|['’]s| (?:has |was |has been )?(?:changed|reset) to)(?: now)? "
    rf"(?!{WORDS.source('values.remarks')})"
)
NOT_A_PLACE = rf"(?!{WORDS.source('values.no_place')}(?! (?-i:[A-Z]))|\d+ ?(?:am|pm|h))"
A_HOME = r"(?!\w+day\b|(?:\w+uary|march|april|may|june|july|august|\w+[mo]ber)\b)(?:\d+ )?(?-i:[A-Z])"
ATTRIBUTES = [
    (name, re.compile(pattern, re.IGNORECASE))
    for name, pattern in (
        (
            "work",
            rf"{WHO}{NOW} (?:(?:started )?work(?:s|ing)?|employed|(?:started|got|have|has|took) (?:a|my)(?: new)? job"
            rf"|(?:changed|switched|moved) jobs?) (?:now )?(?:as an? [\w -]+? )?(?:at|for|by(?<=d by)|with(?<=b with)"
            rf"|to(?<=[bs] to)) {NOT_A_PLACE}",
        ),
        ("work", r"(?P<who>my) (?:new |current )?(?:employer|workplace|job(?= is (?:now )?(?:at|with) )) is "),
        ("work", rf"(?P<who>)(?:just )?(?:started|got)(?: a| my)? new job (?:at|with) {NOT_A_PLACE}"),
        (
            "work",
            rf"{WHO}{NOW} (?:left|quit|resigned from|changed|switched) (?:\w+ ){{0,2}}jobs?,? (?:and|to)"
            r"(?: has| have)? (?:join(?:ed)?|moved to|started at) (?-i:[A-Z])",
        ),
        ("home", rf"(?P<who>)(?:just )?moved (?:house )?to {A_HOME}"),
        ("role", rf"{WHO}{NOW} work(?:s|ing)? as "),
        ("home", rf"{WHO}{NOW} (?:liv(?:e|es|ing) (?:in|at) {NOT_A_PLACE}|moved (?:house )?to {A_HOME})"),
        ("car", rf"{WHO}{NOW} driv(?:es?|ing) an? (?!lot|bit)"),
        ("weight", rf"{WHO}{NOW} weighs? \d"),
        ("age", rf"{WHO}{NOW} \d+ years old"),
        ("is", rf"{THING}(?:{SINGLE_VALUED})(?: (?:for|of|at|to) (?:[\w'’-]+ ){{0,3}}?[\w'’-]+)?){IS}"),
        ("place", r"(?P<who>(?:my|our|the)(?: [\w-]+){1,3}?) (?:is|are) now (?:with|at) (?:the |my |(?-i:[A-Z]))"),
        ("is", rf"{THING}favou?rite(?: [\w-]+){{1,3}}?){IS}"),
        ("is", rf"(?P<who>(?:my|our) (?:new )?(?:{ROLES})){IS}(?:called )?(?-i:[A-Z])"),
        (
            "is",
            rf"(?!(?:he|she|it|that|this) )(?:(?-i:[A-Z])[\w.]+ ){{1,3}}is (?:now )?"
            rf"(?P<who>(?:my|our) (?:new )?(?:{ROLES}))(?: now)?$",
        ),
        ("is", rf"(?:i|we){NOW} (?:changed|reset|updated) {THING}(?:{SINGLE_VALUED})) to \S"),
        ("is", rf"(?:i|we){NOW}(?: got| have)? a new {THING}(?:{SINGLE_VALUED}|{ROLES}))(?:[,:.]| [-–—]) ?\S"),
        (
            "place",
            rf"(?:i|we){NOW} (?:moved|keep|put) (?P<who>(?:my|our|the)(?! (?:{RELATIVES})\b)(?: [\w-]+){{1,3}}?) "
            r"(?:to|in|into|under|behind|inside|on) (?:the|my|our) (?!\d|morning|evening|afternoon|weekend)",
        ),
        (
            "place",
            rf"(?P<who>(?:my|our|the)(?! (?:{RELATIVES}|{ROLES})\b)(?: [\w-]+){{1,3}}?){IS}(?:in|under|behind"
            rf"|inside|on|next to) (?:the|my|our) (?!\d|way|morning|evening|afternoon)",
        ),
    )
]
TASTE = re.compile(
    rf"i(?: {WORDS.source('tastes.stress')})* (?:(?:don['’]?t|do not|no longer)(?: really)? )?"
    rf"{WORDS.source('tastes.verbs')} (?!{WORDS.source('tastes.vague')}|to$)(?P<what>.+)",
    re.IGNORECASE,
)
REGULARLY = (
    r"(?:(?:every|each|most) (?:other |single )?(?:day|morning|evening|night|week|month|year|\w+day|weekend)s?"
    r"|on (?:\w+days|weekends)|(?:once|twice|\w+ times) a (?:day|week|month))"
)
HABIT = re.compile(
    rf"(?:i|we) {WORDS.source('habits.adverbs')} (?P<a>\w+) "
    rf"|(?:i|we) (?P<b>\w+) (?:.* )?{REGULARLY}\b|{REGULARLY},? (?:i|we) (?P<c>\w+) ",
    re.IGNORECASE,
)
OWNED = [*ENGLISH.phrases("people.relations"), *WORDS.phrases("lasting.owned")]
FACT = re.compile(
    rf"(?:i|we) (?:have|own) (?:an?|one|two|three|four|\d) (?:\w+ )?{any_of([*OWNED, *(f'{one}s' for one in OWNED)])}"
    rf"|i(?:['’]m| am) (?:an? (?!{WORDS.source('lasting.moods')})\w+|from (?-i:[A-Z])|married|left-handed)"
    r"|i (?:was born|grew up|study|speak (?-i:[A-Z]))"
    rf"|my (?:{RELATIVES}|{ROLES})(?: \w+)? (?:is (?:called|named|allergic|an? (?!bit|little)|vegan|vegetarian)"
    r"|loves|hates|likes|prefers)\b",
    re.IGNORECASE,
)
PASSING, CHANGED = WORDS.pattern("doubts.passing"), WORDS.pattern("news.changed")
ENDED = WORDS.pattern("news.ended")
LASTING = re.compile(
    r"(?:i|we|my(?: \w+){1,2})(?: also| still| now| mostly)? "
    rf"(?:(?:{'|'.join(WORDS.phrases('lasting.verbs'))})(?:e?s)? "
    r"|studies |(?:have|has|runs?|keeps?|is) an? |go(?:es)? to |takes? my )",
    re.IGNORECASE,
)
LEAD_IN = re.compile(
    rf"^(?:[-*•] |(?:{COURTESY}|{WORDS.source('news.lead_in')}"
    r"|(?:as of|since) (?:last |this )?\w+)[,:!]* )+",
    re.IGNORECASE,
)
NEWS = re.compile(
    r"^(?:(?:i|we)(?:['’]ve| have)? (?:just )?)?(?:changed|switched|moved|quit|left|sold|got a new|new"
    r"|no longer (?:work|live)"
    r"|(?:don['’]?t|do not) (?:work|live))\b[^,:;.!]{0,40}?(?:[,:;.!]| [-–—]|,? (?:and|so|but)) (?:and )?"
    r"(?=(?:now )?(?:i|we|my|our)\b|(?:now )?(?:work|live|drive) )",
    re.IGNORECASE,
)
JOINT = re.compile(
    r"(?:,? (?:and|but)|;) (?=(?:I|i|my|we)\b|(?:now )?(?:live|work|drive|love|hate|like|prefer)s? \w)",
)
OWN = re.compile(r"(?:i|my|we|our)\b", re.IGNORECASE)
NO_SUBJECT = frozenset(terms("new current currently"))
ONE_NAME = dict.fromkeys(terms(" ".join(WORDS.phrases("values.secret"))), "code") | {"group": "type"}


@dataclass(frozen=True)
class Learned:
    """`text` is a clause of `quote`, a sentence of the source, so it says nothing that the source does not."""

    text: str
    quote: str
    kind: MemoryKind
    confidence: float


def importance(confidence: float) -> int:
    return max(1, min(10, round(confidence * 10)))


def is_unsure(text: str) -> bool:
    """A wish, a guess or hearsay. A capital inside the sentence makes a name of the word, as in "Hope Street"."""
    wish = stance.wish(text)
    if wish and not (wish.start and text[wish].istitle()):
        return True
    return WORDS.has(text, "doubts.unsure") or bool(re.search('["“”]', text))


def _needs_context(clause: str) -> bool:
    """Its first part points at something that was said elsewhere."""
    return WORDS.has(re.split(r",| ?[-–—] ", clause)[0], "doubts.needs_context")


def _is_past(word: str) -> bool:
    return bool(ENGLISH.pattern("clauses.past_verbs").fullmatch(word) or re.fullmatch(r"\w+[^e]ed", word))


def without_news(text: str) -> str:
    """In "I've changed jobs: I now work at X", the first part only announces the second."""
    if len(text) > LONGEST or not (news := NEWS.match(told := LEAD_IN.sub("", text))):
        return text
    rest = LEAD_IN.sub("", told[news.end() :])
    rest = rest if OWN.match(rest) else f"I {rest}"
    if re.search(r"\b(?:work|jobs?)\b", news[0], re.IGNORECASE):
        rest = re.sub(r"^I(?:['’]m| am)( now)? (?:at|with) ", r"I\1 work at ", rest, flags=re.IGNORECASE)
    return rest if any(pattern.match(rest) for _, pattern in ATTRIBUTES) else text


def clauses(sentence: str) -> list[str]:
    """ "I work at X and live in Y" gives two, each with its subject."""
    sentence = without_news(sentence)
    parts = [LEAD_IN.sub("", part.strip()).rstrip(" .!,") for part in JOINT.split(sentence)]
    if not re.match(r"i\b", parts[0], re.IGNORECASE) and not all(OWN.match(part) for part in parts[1:]):
        return [LEAD_IN.sub("", sentence).rstrip(" .!,")]
    # "My wife and I live in Leeds" is one clause.
    if len(parts) > 1 and min(len(part.split()) for part in parts[:-1]) < 3:
        return [LEAD_IN.sub("", sentence).rstrip(" .!,")]
    return [part if not n or OWN.match(part) else f"I {part}" for n, part in enumerate(parts) if part]


def subject(who: str, person: bool) -> list[str]:
    """A person goes by their last word, so that "my sister Ana" and "Ana" are one."""
    found = [ONE_NAME.get(term, term) for term in terms(who) if term not in NO_SUBJECT]
    return found[-1:] if person else sorted(set(found))


def attribute(text: str) -> str:
    """Names the one thing that a short statement gives a value to. Empty when several values can hold at once."""
    text = without_news(text)
    if len(text) > LONGEST or len(sentences(text)) != 1 or len(found := clauses(text.strip())) != 1:
        return ""
    clause = found[0]
    if speech.asks(text) or is_unsure(clause.partition('"')[0]):
        return ""
    if taste := TASTE.match(clause):
        return " ".join(["taste", *sorted(terms(ENDED.sub("", taste["what"])))])
    if WORDS.has(clause, "values.besides") or re.search(r"\bon \w+days\b", clause):
        return ""
    for name, pattern in ATTRIBUTES:
        passing = name not in ("is", "place") and PASSING.search(clause) and not CHANGED.search(clause)
        if (match := pattern.match(clause)) and not passing:
            return " ".join([name, *subject(match["who"], person=name not in ("is", "place"))])
    return ""


def wording_key(text: str) -> str:
    """Stands in for the attribute of a statement that has none, so that saying it again does not add a second."""
    return " ".join(["said", *dict.fromkeys(terms(text))])


def ended(text: str) -> set[str]:
    """The terms of what is over, in a statement such as "I no longer work at X"."""
    return set(terms(ENDED.sub("", text))) if ENDED.search(text) else set()


def _habit(clause: str) -> bool:
    verb = (match := HABIT.match(clause)) and (match["a"] or match["b"] or match["c"]).lower()
    return bool(verb and verb not in IRREGULAR and not _is_past(verb) and not WORDS.has(verb, "habits.not_verbs"))


def kind_of(clause: str) -> MemoryKind:
    if TASTE.match(clause) or re.match(r"my favou?rite\b", clause, re.IGNORECASE):
        return "preference"
    return "habit" if _habit(clause) else "fact"


def candidates(text: str, in_chat: bool) -> list[tuple[str, str]]:
    """Clauses, each with its sentence, in which the writer plainly says something that may last."""
    return [
        (clause, sentence)
        for sentence in speech.statements(text, in_chat)
        if len(sentence) <= 2 * LONGEST and not is_unsure(sentence)
        for clause in clauses(sentence)
        if len(clause) <= LONGEST and not PASSING.search(clause) and terms(clause)
        if attribute(clause)[:5] not in ("", "taste") or not _needs_context(clause)
        if OWN.match(clause) or _habit(clause) or attribute(clause).startswith(("work ", "home ", "is birthday "))
    ]


def in_the_past(clause: str) -> bool:
    opening = clause.lower().split()[:4]
    return any(map(_is_past, opening)) or any(word in IRREGULAR for word in opening[1:2])


def may_last(clause: str) -> bool:
    """Its verb tells of a state or a routine. Offered more, a small model would pick moods and small talk."""
    return bool(LASTING.match(clause)) or _confidence(clause) > 0


def _confidence(clause: str) -> float:
    if kind_of(clause) != "fact":
        return 0.7
    if attribute(clause) or (ended(clause) and re.search(r"\b(?:work|live|drive)s?\b", clause)):
        return 0.8
    return 0.6 if FACT.match(clause) else 0


def learn(text: str, in_chat: bool) -> list[Learned]:
    return [
        Learned(clause[0].upper() + clause[1:], sentence, kind_of(clause), confidence)
        for clause, sentence in candidates(text, in_chat)
        if (confidence := _confidence(clause))
    ]


def denies(text: str) -> bool:
    return bool(find_negations(text))


def of_another(sentence: str) -> bool:
    """It starts with someone other than the writer."""
    return bool(stance.someone_else(sentence) or re.match(r"[A-Z]\w+(?:['’]s| has) ", sentence))

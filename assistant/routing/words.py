"""Brings a message to the plain spelling that the rules are written in. Tools still get the user's own words."""

import re
import unicodedata
from collections.abc import Container

from rapidfuzz import process
from rapidfuzz.distance import OSA

WORD = re.compile(r"[^\W_]+")
ACCENT = re.compile(r"[\u0300-\u036f]")
SHORT_FORMS = [
    (re.compile(pattern), long)
    for pattern, long in [
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"\b(did|do|does|have|has|had|is|are|was|were|could|would|should)n'?t\b", r"\1 not"),
        (r"\b(what|when|where|who|how|that|there)'?s\b", r"\1 is"),
        (r"\b(what|when|where|how)'d\b", r"\1 did"),
        (r"\bit's\b", "it is"),
        (r"\b(i|we|you|what)'ve\b|\b(i)ve\b", r"\1\2 have"),
        (r"\bi'?m\b", "i am"),
        (r"\b(i|we)'ll\b", r"\1 will"),
        (r"\b(i|we)'d\b", r"\1 would"),
        (r"\b(we|you|what)'re\b", r"\1 are"),
        (r"\b(?:wat|wht|wut)\b", "what"),
        (r"\b(?:hw|hoe|hwo)(?= m)", "how"),
        (r"\bhow(much|many)\b", r"how \1"),
        (r"\b(?:wen|whn)\b", "when"),
        (r"\b(?:pls|plz)\b", "please"),
        (r"\bu\b", "you"),
        (r"\bavg\b", "average"),
        (r"\b(?:tmrw?|tmw)\b", "tomorrow"),
        (r"\b(last|this|next) wk\b", r"\1 week"),
        (r"\b(last|this|next) (?:mo|mth)\b", r"\1 month"),
        (r"\b(last|this|next) yr\b", r"\1 year"),
        (r"\bappts?\b", "appointment"),
        (r"\bwork(?:ed|ing)?[ -]out(s)?\b(?! (?:how|what|my|the|if))", r"workout\1"),
        (r"\b(?:pump|pumped|pumping) iron\b", "lift"),
        (r"\btop(?:ped)? (?:up|off)(?= the tank| my tank)", "fill up"),
        (r"(?<=many )[ck]licks\b", "km"),
        (r"\blast day(?= (?:i|we|that)\b)", "last date"),
        (r"\btake-home\b", "take home"),
        (r"\b(?:break|broke|worked up) a sweat\b", "workout"),
        (r"\bto-dos?\b", "todo"),
        (r"\bgonna\b", "going to"),
        (r"\bwanna\b", "want to"),
        (r"# ?of\b|\bno\. of\b", "number of"),
        (r"\$+(?![\d$])", " money "),
        (r"@ ?", " at "),
        (r"\b(\w+day|tomorrow|\w*night|morning|evening|week|month|year|\w+ber|\w+uary)'s\b", r"\1"),
        (r"\b(yesterday|today|tomorrow|tonight|last night|last week|last month)s\b", r"\1"),
        (r"(?<=\w)'(?=\w)", ""),
    ]
]
# The words that decide a route or a slot. A slip in any other word changes nothing.
KEY_WORDS = """
much many what when where which last total spend spent spending paid cost purchase purchases transactions payment
expenses income salary budget subscription subscriptions average biggest largest longest shortest smallest cheapest
expensive highest latest recent first compare times often distance minutes hours kilometers miles workout workouts
training exercise run ran running swimming cycling swim sessions breakfast lunch dinner meals
    recipe shopping journal entries
summarise summarize ideas remember remind reminder reminders forget schedule calendar agenda appointment month week
year today tomorrow yesterday january february march april august september october november december monday tuesday
wednesday thursday friday saturday sunday groceries restaurants strength kilometres walking electricity
""".split()  # noqa: SIM905
# Real words that are one slip away from a key word.
SOUND_WORDS = frozenset(
    """
    man may hat wat hen were here lat sent spend pad pid cot coast lost fist ties time mils moth wee yea ear idea mach
    arch meal mile hour session minute expense diner salt spelt trailing draining longer lowest latent recant shipping
    stopping chopping swinging slimming ruining forge remand remained rewind compere summaries sending speeding pending
    talking waking entry entrees purchased compared exercised scheduled reminded subscripted remembers latests lattes
    """.split()  # noqa: SIM905
)
FILLER = frozenset(
    """
    a about across actually again ago ah all already also altogether am an and any anything anyway approx approximately
    are around as at back be been being both but by can check could curious currently did do does doing done down during
    each else end ended entire even ever every everything exact exactly far figure find for from get gets getting give
    go goes going gone got had has have hello hey hi how hmm i if in into is it its just kindly know let lets lifeos
    like look looking made make many me might mine more much my myself need no not now of off oh ok okay on once one
    only onto or our out over overall period please pull quick quickly question really remind right roughly say see
    should show since so some something still stuff take taken tell than thanks thank that the their them then there
    these they thing things this those through throughout till time to together too took until up us very via want
    wanted was way we well went were what whatever when where whether which while who whole why will with within
    wonder wondering would yet yo you your recall remember idea happen happened come came comes add added sum number
    day days week weeks month months year years date record records history data logged log recorded tracked lately
    recently usually normally typically generally put mean meant sorry next read open saw left remaining remain track
    status new often frequently
    """.split()  # noqa: SIM905
)


def bare(text: str) -> str:
    """In lower case, on one line, with no accents."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").replace("‘", "'")).casefold()
    return " ".join(ACCENT.sub("", letters).split())


def plain(message: str) -> str:
    """Bare, and with short forms written out."""
    text = bare(message)
    for pattern, long in SHORT_FORMS:
        text = pattern.sub(long, text)
    return " ".join(text.split())


def respelled(text: str, known: Container[str] = ()) -> str:
    """With slips in key words mended. Words in `known`, such as the user's merchants, stay as they are."""

    def mend(match: re.Match[str]) -> str:
        word = match[0]
        if len(word) < 3 or word in known or word in FILLER or word in SOUND_WORDS or word in KEY_WORDS:
            return word
        near = process.extract(word, KEY_WORDS, scorer=OSA.distance, score_cutoff=1)
        dated = text[: match.start()].endswith(("last ", "this ", "next ", "past "))
        sure = ("week", "month", "year") if dated else ()
        return next(
            (
                key
                for key, _, _ in near
                if _is_slip(word, key) or (key in sure and key[0] == word[0] and word != f"{key}s")
            ),
            word,
        )

    return WORD.sub(mend, text)


def _is_slip(word: str, key: str) -> bool:
    """In a short word, only a swapped, dropped or doubled letter counts: "match" is no slip for "march"."""
    if word[0] != key[0] or word == f"{key}s":
        return False
    return len(key) >= 7 or len(word) < len(key) or set(word) == set(key)


def either(words: str) -> str:
    """A pattern for any of the alternatives, as whole words. They are split by `|` and may span lines."""
    return r"(?<![\w@])(?:" + re.sub(r"\n\s*", "", words) + r")\b"


def cue(words: str) -> re.Pattern[str]:
    return re.compile(either(words))


def any_of(*patterns: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile("|".join(pattern.pattern for pattern in patterns))

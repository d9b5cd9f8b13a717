"""Turns a hasty or dictated line into what was meant: "dentist 2moro at um 3 no wait 4" is "dentist tomorrow at 4".

Case and punctuation stay, since the line's own words become a title or a note.
"""

import re
import tomllib
from functools import lru_cache

from core.language.lexicon import DATA, ENGLISH, any_of, split
from core.language.spelling import meant_word
from core.language.timephrases.marks import PIECES

_TABLES = tomllib.loads((DATA / "shorthand.toml").read_text(encoding="utf-8"))
_MEANT = {short: meant for meant, phrases in _TABLES["short"].items() for short in split(phrases)}
_NO_LETTER = re.compile(r"\W")
_BY_LETTERS = {_NO_LETTER.sub("", short): meant for short, meant in _MEANT.items()}
_MENDED, _REAL_WORDS = (frozenset(split(_TABLES["spelling"][name])) for name in ("mended", "real_words"))
_SHORT = re.compile(rf"(?<![\w/@.]){any_of(_MEANT)}(?![\w/@])", re.IGNORECASE)
_NAMES = ("Tomo", "Til", "Morn", "NYT", "MV", "Nite")
"""Written so, these are names."""
_LONG_WORD = re.compile(r"(?<![\w@.])[A-Za-z]{5,12}(?![\w@])")
_DAY = rf"(?:{PIECES['WEEKDAY']}|today|tomorrow|yesterday)"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), meant)
    for pattern, meant in [
        (r"(?<![\w-])(?-i:[Uu]m+|[Uu]h+|[Ee]rm|er)(?![\w-]),? ", ""),
        (r"\b(at|for|in|had|ate|did|ran),? like,? (?=\d|an? )", r"\1 "),
        (rf"(?<=\w),? {ENGLISH.source('filler.signing_off')}[.! ]*$", ""),
        (r" ?[✅✔☑]\ufe0f?$", ""),
        (r" question mark\W*$", "?"),
        (r" (?:full stop|exclamation (?:mark|point))\W*$", "."),
        (r"(?<=[\w.] )([ap]) m\b", r"\1m"),
        (rf"\b({_DAY}|this) eve\b", r"\1 evening"),
        (rf"\b({_DAY}|this) a\.?m\b(?! ?\d| i\b)", r"\1 morning"),
        (rf"\b({_DAY}|this) p\.?m\b(?! ?\d)", r"\1 afternoon"),
        (rf"\bfirst thing (?:on )?({_DAY})(?: morning)?", r"\1 morning"),
        (r"\bfirst thing in the morning\b", "in the morning"),
        (r"(?<=[a-z] )4(?= (?:breakfast|lunch|dinner)\b)", "for"),
        (r"(?<=[a-z]) n (?=[a-z]{3})(?!roll|cheese|chips)", " and "),
        (r"(?<=[a-z] )2(?= (?:the |my )?(?:shopping |grocery )?list\b)", "to"),
        (r"^((?:pls |please )?remind) (?=to\b|at\b|on\b|in\b|about\b|every\b|" + _DAY + ")", r"\1 me "),
        (r"\bfrom (\d\d?(?::\d\d)?) (?:(?:till?|until) late|onwards?)\b(?! \w)", r"at \1"),
        (
            r"^(?:can|could|shall) we (?:do|have|start) (?=.+ (?:hour|min|minute|day|week)s? (?:later|earlier)\W*$)",
            "can we move ",
        ),
        (
            r"^([\w' ]+?) (?:called|rang|phoned|texted|emailed),? (?:and )?(?:they|he|she)(?:['’]?ve| have| has)? "
            r"(?:moved|pushed|bumped|switched|rescheduled) (?:me|us|it) (?=to )",
            r"move \1 ",
        ),
        # In "saturdays lunch" one day is meant, and in "on saturdays" every week.
        (
            r"(?<!\bon )(?<!\band )(?<!\bor )(?<!\bevery )(?<!\bmany )(?<!\bwhich )(?<!\bmost )(?<!\bthan )(?<!\bvs )"
            r"\b((?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day"
            r"|last night)s(?= (?!(?:at|and|or|in|from|for|are|until|till|only|i|we|to|after|before|this|starting"
            r"|half|quarter|noon|midday|except|during|between|did|do|were|have|with|when|where|that|vs|versus|since"
            r"|last|how|what)\b)[a-z])",
            r"\1's",
        ),
    ]
]
_FIGURE = r"[$£€]?\d+(?:[:.]\d+)?"
_UNIT = r" ?(?:[ap]m|k|km|kg|lbs?|miles?|mins?|minutes|hours?|reps)\b"
_SECOND_THOUGHT = rf"[ ,.]+(?:(?:no[ ,]+)?{ENGLISH.source('edits.second_thoughts')}[ ,.]+|no, )+(?:at |on )?"
_NEW_FIGURE = re.compile(
    rf"(?<![\w:.]){_FIGURE}(?P<unit>{_UNIT})?{_SECOND_THOUGHT}(?P<new>{_FIGURE})(?P<own>{_UNIT})?(?![\w:])", re.I
)
_DENIES = re.compile(r"n['’]t\b|\b(?:not|cant|cannot|was|logged|said)\b", re.IGNORECASE)
_NEW_DAY = re.compile(
    rf"\b{_DAY}(?P<between>(?: at)?(?: {_FIGURE}(?:{_UNIT})?)?){_SECOND_THOUGHT}(?P<new>{_DAY})\b(?!['’])", re.I
)


@lru_cache(maxsize=256)
def spelled_out(text: str) -> str:
    """With short forms in full, slips in days and orders mended, and only the later of two thoughts."""
    text = _LONG_WORD.sub(_mended, _SHORT.sub(_in_full, text))
    for pattern, meant in _REWRITES:
        text = pattern.sub(meant, text)
    if _DENIES.search(text):  # "I can't do 3, make that 4" needs both figures
        return text
    text = _NEW_FIGURE.sub(lambda said: said["new"] + (said["own"] or said["unit"] or ""), text)
    return _NEW_DAY.sub(r"\g<new>\g<between>", text)


def _in_full(short: re.Match[str]) -> str:
    if short[0] in _NAMES:
        return short[0]
    return str(_BY_LETTERS.get(_NO_LETTER.sub("", short[0].lower()), short[0]))


def _mended(word: re.Match[str]) -> str:
    said = word[0].lower()
    if said in _REAL_WORDS or not _MENDED.isdisjoint([said, said.removesuffix("s")]):
        return word[0]
    # Few other words end as a weekday does, so even a short one may hold two slips: "wensday".
    is_a_day = re.fullmatch(r"(?:we|th|tu|sa|ye)\w*[sr]\w?day|tomm?\w+ow?", said)
    return meant_word(word[0], _MENDED, len("wensday") if is_a_day else len(said) + 1)

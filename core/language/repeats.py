"""How often something comes round: "every other Tuesday", "last Friday of the month", "weekdays for six weeks"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.errors import BLANK, Unclear
from core.language.timephrases.marks import FOLD, PIECES, weekday_of
from core.language.timephrases.numbers import in_digits

RepeatUnit = Literal["day", "week", "month", "year"]
WORKING_DAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)

_PIECES = {
    "DAY": rf"(?:{PIECES['WEEKDAY']}\.?|<PLURAL>)",
    "PLURAL": r"(?:mon|tues|wednes|thurs|fri|satur|sun)days\b",
    "AND": r"(?:,? (?:and|&) (?:every )?|\s*[,/+]\s*| )",
    "TO": r"(?: (?:to|through|thru|till?|until) |\s*-\s*)",
    "NTH": rf"(?:\d\d?{PIECES['TH']}|last|final)",
    "EVERY": r"(?:every|each)",
    "PART": r"(?: (?P<part>morning|afternoon|evening|night)s?)?",
    "MONTHLY": r"(?:(?:every|each) (?:(?P<every>other|\d\d?) )?months?|monthly|once a month)",
}
_ADVERBS: dict[str, tuple[RepeatUnit, int]] = {
    "daily": ("day", 1),
    "everyday": ("day", 1),
    "nightly": ("day", 1),
    "weekly": ("week", 1),
    "once a week": ("week", 1),
    "biweekly": ("week", 2),
    "fortnightly": ("week", 2),
    "monthly": ("month", 1),
    "once a fortnight": ("week", 2),
    "once a month": ("month", 1),
    "quarterly": ("month", 3),
    "yearly": ("year", 1),
    "annually": ("year", 1),
    "once a year": ("year", 1),
    "once daily": ("day", 1),
    "once a day": ("day", 1),
    "twice a day": ("day", 1),
    "twice daily": ("day", 1),
}
_UNITS: dict[str, tuple[RepeatUnit, int]] = {
    "day": ("day", 1),
    "week": ("week", 1),
    "month": ("month", 1),
    "year": ("year", 1),
    "fortnight": ("week", 2),
    "quarter": ("month", 3),
}


def _pattern(source: str) -> re.Pattern[str]:
    while "<" in re.sub(r"\(\?P?<[!=a-z]", "", source):
        source = re.sub(r"<([A-Z]+)>", lambda name: _PIECES[name[1]], source)
    return re.compile(r"(?<![a-z\d])(?:" + source.replace(" ", r"\s+") + r")(?![a-z\d'])")


_NTHS = r"(?P<nths><NTH>(?:<AND>(?:the )?<NTH>)*)"
_IN_A_MONTH = [
    _pattern(rf"(?:on )?(?:<EVERY> |the )?{_NTHS} (?P<day><DAY>) (?:of |in )?(?:<MONTHLY>|(?:the )?month)"),
    _pattern(rf"<MONTHLY>,? on the {_NTHS}(?: (?P<day><DAY>)| day)?"),
    _pattern(rf"<MONTHLY>,? (?:the |every )?{_NTHS} (?P<day><DAY>)"),
    _pattern(rf"(?:on |at )?(?:the )?(?:{_NTHS}(?: day)?|(?P<edge>start|end)) (?:of )?<MONTHLY>"),
    _pattern(rf"<EVERY> (?!2\w\w <DAY>){_NTHS}(?: (?P<day><DAY>)|(?: day)? of the month|(?! (?:day|week|month|year)))"),
]
_STEP = _pattern(
    rf"(?:once )?<EVERY> (?:single )?(?:(?P<every>other|\d\d?){PIECES['TH']}? )?"
    rf"(?:(?P<unit>{'|'.join(_UNITS)})s?|(?P<part>morning|afternoon|evening|night))"
    rf"|(?<!the.)(?<!my.)(?<!our.)(?<!this.)(?P<adverb>{'|'.join(_ADVERBS)})"
)
_DAYS = _pattern(
    r"(?:(?P<lead><EVERY>|on|from|alternat(?:e|ing)) )?(?:(?P<every>other|alternate|2\w\w) )?"
    r"(?:(?:for )?(?:the )?next (?P<turns>\d\d?) )?"
    r"(?:(?P<first><DAY>)<TO>(?P<last><DAY>)|(?P<days><DAY>(?:<AND><DAY>)*)"
    r"|(?:the )?(?P<group>week\s?(?:day|night|end)s?|work(?:ing)?\s?days?))<PART>"
)
_EXCEPT = _pattern(r"(?:except|but not|but|apart from|other than)(?: on| for)? (<DAY>(?:<AND><DAY>)*|weekends?)")
_UNSUPPORTED = _pattern(r"<EVERY> (?:\d+ |half |few |couple of )?(?:hours?|min\w*)|hourly|<EVERY> few \w+")
_TIMES_A_WEEK = _pattern(r"(?:twice|\d times|\dx) (?:a|per) (?:week|month)")
_TIMES_A_DAY = _pattern(r"(?:\d times|\dx|thrice) (?:a day|per day|daily)")


@dataclass(frozen=True)
class Repeat:
    step: RepeatUnit
    every: int = 1
    weekdays: Sequence[int] = ()
    """Monday is 0."""
    nths: Sequence[int] = ()
    """In a month: which of its days, or which of its `weekdays`. The last is -1."""
    parts: Sequence[str] = ()
    """The part of the day, as in "every evening"."""
    turns: int = 0
    """As in "the next four Mondays". With 0, it does not say."""
    places: Sequence[slice] = ()


def find_repeat(text: str, has_time: bool = False) -> Repeat | None:
    """With a clock time, "Monday to Friday" is each of those days. Raises `Unclear` for "every two hours"."""
    plain, word_ends = in_digits(text.translate(FOLD))
    if unsupported := _UNSUPPORTED.search(plain):
        said = text[slice(*unsupported.span())]
        raise Unclear(f"I cannot repeat something “{said}”. Name the times, as in “every day at 9am and 3pm”.")
    found = _monthly(plain) or _weekly(plain, has_time) or _stepped(plain)
    if found and (left_out := _EXCEPT.search(plain)) and found.step in ("day", "week"):
        unwanted = _weekdays(left_out[1]) or WEEKEND
        days = [day for day in found.weekdays or range(7) if day not in unwanted]
        found = replace(found, step="week", weekdays=days, places=[*found.places, slice(*left_out.span())])
    if often := _TIMES_A_WEEK.search(plain):
        if not (found and (found.weekdays or found.nths)):
            raise Unclear("On which days?", f"{text[: often.start()]}every {BLANK}{text[often.end() :]}")
        found = replace(found, places=[*found.places, slice(*often.span())])
    if often := _TIMES_A_DAY.search(plain):
        found = replace(found or Repeat("day"), places=[*(found.places if found else ()), slice(*often.span())])
    if not found:
        return None
    return replace(found, places=[slice(one.start, word_ends.get(one.stop, one.stop)) for one in found.places])


def _weekdays(words: str) -> list[int]:
    return sorted({weekday_of(name) for name in re.findall(r"\b(?:mon|tue|wed|thu|fri|sat|sun)", words)})


def _every(words: str | None) -> int:
    digits = re.match(r"\d+", words or "1")
    return max(1, int(digits[0])) if digits else 2


def _monthly(plain: str) -> Repeat | None:
    match = next(filter(None, (pattern.search(plain) for pattern in _IN_A_MONTH)), None)
    if not match:
        return None
    said = match.groupdict()
    named = re.findall(r"\d+|last|final|end|start", said["nths"] or said["edge"])
    nths = [int(word) if word.isdigit() else 1 if word == "start" else -1 for word in named]
    days = _weekdays(said.get("day") or "")
    if not all(nth and nth <= (5 if days else 31) for nth in nths):
        raise Unclear("No month has that day. Which day do you mean?")
    return Repeat("month", _every(said.get("every")), days, nths, places=[slice(*match.span())])


def _weekly(plain: str, has_time: bool) -> Repeat | None:
    stepped = _stepped(plain)
    is_weekly = stepped is not None and stepped.step in ("day", "week")
    for match in _DAYS.finditer(plain):
        if match["first"]:
            first, last = weekday_of(match["first"]), weekday_of(match["last"])
            days = sorted((first + ahead) % 7 for ahead in range((last - first) % 7 + 1))
        elif match["group"]:
            days = list(WEEKEND if "end" in match["group"] else WORKING_DAYS)
        else:
            days = _weekdays(match["days"])
        before = plain[: match.start()].split()[-1:]
        is_one_week = before in (["this"], ["next"]) or re.search(r"\b(?:this|next) week\b", plain)
        is_habit = (
            match["lead"] not in (None, "on", "from")
            or _TIMES_A_WEEK.search(plain)
            or re.search(r"(?:day|end|night|ing|noon)s\b", match[0])
            or (is_weekly and match["days"] and stepped and stepped.step == "week")
            or (is_weekly and len(days) > 1)
            or (has_time and not is_one_week and (match["first"] or len(days) > 2))
        )
        if (
            not is_habit
            or before in (["except"], ["but"], ["starting"], ["until"])
            or _EXCEPT.search(plain, 0, match.end())
        ):
            continue
        every = 2 if (match["lead"] or "").startswith("alternat") else _every(match["every"])
        places = [slice(*match.span())]
        if stepped and is_weekly:
            every, places = max(every, stepped.every), [*places, *stepped.places]
        parts = [match["part"]] if match["part"] else ["evening"] if "night" in (match["group"] or "") else []
        parts = parts or list(stepped.parts if stepped else [])
        return Repeat("week", every, days, parts=parts, turns=int(match["turns"] or 0), places=places)
    return None


def _stepped(plain: str) -> Repeat | None:
    match = _STEP.search(plain)
    if not match:
        return None
    if match["adverb"]:
        step, every = _ADVERBS[" ".join(match["adverb"].split())]
        parts = ["night"] if match["adverb"] == "nightly" else []
        return Repeat(step, every, parts=parts, places=[slice(*match.span())])
    step, size = _UNITS[match["unit"] or "day"]
    second = re.match(r"\s+and\s+(?:every\s+)?(afternoon|evening|night)\b", plain[match.end() :])
    parts = [part for part in (match["part"], match["part"] and second and second[1]) if part]
    end = match.end() + (second.end() if second and match["part"] else 0)
    return Repeat(step, size * _every(match["every"]), parts=parts, places=[slice(match.start(), end)])

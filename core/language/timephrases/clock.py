"""Rules for clock times and parts of a day, and for joining them to a day."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from re import Match

from dateutil.relativedelta import relativedelta

from core.language.lexicon import ENGLISH
from core.language.timephrases.marks import DAY, MINUTE, PIECES, MarkedText, TimeRule, When, count_of, day_at, rule

EARLY: list[TimeRule] = []
LATE: list[TimeRule] = []
PARTS = {"morning": (5, 12), "afternoon": (12, 18), "evening": (17, 24), "night": (18, 24), "lunchtime": (12, 14)}
PART = "|".join(PARTS)
HALF = r"(?:\s*(?P<half>[ap])(?:\.\s?m\.?|m))"
AT = r"(?:(?:at|around|about|by|@)\s*)*"
BEFORE_A_PART = re.compile(rf"(?:in the|this|DZ*)\s+(?:{PART})|tonight")
TIME_WORD = re.compile(rf"{PIECES['WEEKDAY']}|{PIECES['MONTH']}|every|next|this|on|in|tonight|{PART}|.*days")
UNTIL = r"(?:\s*(?:-|to|till?|until)|,?\s*(?:and )?(?:end|finish)(?:e?s|ing)?(?:\s+(?:at|by|around))?)\s*"
COMPACT = r"([01]\d|2[0-3])([0-5]\d)"
DAY_WORD = rf"{PIECES['WEEKDAY']}|tonight"
A_CLOCK = re.compile(r"C|\d\s*[ap]\.?m\b|\d:\d\d|\bat\s+\d\d?\b|noon\b(?<!afternoon)|midday|midnight")
# Until a clock time has a day, it sits on this one.
NO_DAY = datetime(2000, 1, 1)


def clock_time(hour: int, minute: int, half: str | None = None, *, certain: bool = False) -> When:
    """`half` is "a" or "p". `certain` is for the 24-hour clock."""
    start = NO_DAY.replace(hour=hour % 12 + 12 * (half == "p") if half and hour <= 12 else hour, minute=minute)
    return When(start, start + MINUTE, "C", has_time=True, either_half=not (half or certain) and 1 <= hour <= 12)


def part_of(day: When, name: str) -> When:
    first, last = PARTS[name]
    return When(day.start + timedelta(hours=first), day.start + timedelta(hours=last), "N", day.cycle)


def on_day(reading: MarkedText, day: When, time: When) -> When:
    """`day` may be a part of a day, which settles am or pm."""
    since_midnight = time.start - NO_DAY
    if time.either_half:
        morning = since_midnight % timedelta(hours=12)
        if day.mark == "N":
            small_hours = day.start.hour == PARTS["night"][0] and morning < timedelta(hours=5)
            since_midnight = morning + timedelta(hours=24 if small_hours else 12 * (day.start.hour >= 12))
        else:  # people are up from seven
            since_midnight = morning + timedelta(hours=12 * (morning < timedelta(hours=7)))
    start = day_at(day.start).start + since_midnight
    if (
        time.either_half
        and day.mark == "D"
        and reading.lean != "past"
        and start < reading.now < start + timedelta(hours=12) < day.end
    ):
        start += timedelta(hours=12)
    if day.cycle and reading.lean == "future" and start < reading.now:
        start += day.cycle
    either_half = time.either_half and day.mark != "N"
    return When(start, start + (time.end - time.start), "M", day.cycle, has_time=True, either_half=either_half)


LENGTH = (
    r"(?P<count><COUNT>|\d+\.\d+|half an?)\s*(?P<unit>h|hours?|hrs?|min(?:ute)?s?|sec(?:ond)?s?)"
    r"(?: (?:and )?(?:(?P<minutes>\d+) min(?:ute)?s?|(?P<half>a half)))?"
)


@rule(EARLY, rf"in {LENGTH}(?:'s? time)?")
@rule(EARLY, rf"{LENGTH} (?:(?P<back>ago|earlier)|later|from now)")
def _from_now(reading: MarkedText, match: Match[str]) -> When | None:
    if match[0].startswith("in") and reading.lean == "past":  # "ran 5k in 28 minutes"
        return None
    words = match["count"]
    count = 0.5 if words.startswith("half") else float(words) if "." in words else count_of(words)
    seconds = (count + 0.5 * bool(match["half"])) * {"h": 3600, "m": 60, "s": 1}[match["unit"][0]]
    length = timedelta(seconds=seconds, minutes=int(match["minutes"] or 0))
    start = reading.now + (-length if match.groupdict().get("back") else length)
    return When(start, start + MINUTE, "M", has_time=True)


@rule(
    EARLY,
    rf"(?:(half)|(?:a )?(quarter)|(\d\d?)( min(?:ute)?s?)?) (past|after|to|till|before|of) "
    rf"(\d\d?)(?: o'?clock)?(?:{HALF}|<NO_UNIT>)",
)
def _past_the_hour(reading: MarkedText, match: Match[str]) -> When | None:
    if match[5] == "of" and not match[2]:
        return None
    if match[3] and not match[4] and match[5] != "past":
        is_spelled, is_led = reading.original[match.start()].isalpha(), reading.follows(match, "at|around|about|for")
        may_be_minutes = match[3] in ("5", "10", "20", "25") and int(match[6]) <= 12 and (is_spelled or is_led)
        if not may_be_minutes or reading.follows(match, "from|between") or reading.lean != "future":  # "from 5 to 7"
            return None
        if match[5] == "to" and int(match[3]) <= 10 and not (is_spelled and is_led):
            return reading.doubted("could be a time or a stretch of hours. Write it as 3:50, or as from 10 to 4.")
    minutes = 30 if match[1] else 15 if match[2] else int(match[3])
    return clock_time(int(match[6]), 0, match["half"]).moved(
        MINUTE * (minutes if match[5] in ("past", "after") else -minutes)
    )


@rule(EARLY, r"half (\d\d?)<NO_UNIT>")
def _half_past(reading: MarkedText, match: Match[str]) -> When | None:
    """In Britain and Ireland, "half six" is half past six."""
    is_led = reading.follows(match, "at|around|about|to|for|now|is") or _is_beside_a_day(reading, match)
    return clock_time(int(match[1]), 30) if is_led and int(match[1]) <= 12 else None


@rule(
    EARLY,
    rf"(?<![.:/-])(?:from )?{COMPACT}(?:\s*(?:-|to|till|until)\s*{COMPACT})?(?P<unit>\s*(?:h|hrs?|hours))?<NO_UNIT>",
)
def _four_digits(reading: MarkedText, match: Match[str]) -> When | None:
    """In a plan, as in "at 1530" and "Friday 0900-1030". Beside another clock time they are a flight or a room."""
    is_marked = match[3] or match["unit"] or match[1].startswith("0") or reading.follows(match, "at|@")
    is_placed = reading.follows(match, "at|@") or _is_beside_a_day(reading, match)
    is_a_year = match[1] == "20" and not (is_marked or reading.follows(match, DAY_WORD))
    if reading.lean != "future" or is_a_year or _has_another_clock(reading, match) or _is_labelled(reading, match):
        return None
    if not (is_placed or match[3] or match["unit"]) or (int(match[2]) % 5 and not is_marked):
        return None
    start = clock_time(int(match[1]), int(match[2]), certain=True)
    return _lasting(start, clock_time(int(match[3]), int(match[4]), certain=True)) if match[3] else start


@rule(EARLY, r"(?<![.:])(?P<hour>[01]?\d|2[0-3])(?:h(?P<minute>[0-5]\d)?|[:.](?P<past>[0-5]\d)\s*(?:h|hrs|hours))")
def _with_an_h(reading: MarkedText, match: Match[str]) -> When | None:
    """As much of Europe and India writes it: "14h30", "at 9h", "18.30 hrs". Few plans last for over twelve hours."""
    is_late = int(match["hour"]) > 12 and not reading.follows(match, "for|in|of")
    if reading.lean != "future" or not (is_late or reading.follows(match, "at|@")):
        return None
    return clock_time(int(match["hour"]), int(match["minute"] or match["past"] or 0), certain=True)


def _is_beside_a_day(reading: MarkedText, match: Match[str]) -> bool:
    after = reading.text[match.end() :]
    return _is_after_a_day(reading, match) or bool(re.match(rf"[\s,]+(?:on |this |next )?(?:D|{DAY_WORD})|   ", after))


def _is_after_a_day(reading: MarkedText, match: Match[str]) -> bool:
    # Where a caller has blanked "every Monday", it left a run of spaces.
    before = reading.original[: match.start()]
    return reading.follows(match, rf"(?:DZ*|{DAY_WORD})(?:\s+(?:{PART}))?,?") or before.endswith("   ")


def _has_another_clock(reading: MarkedText, match: Match[str]) -> bool:
    return bool(A_CLOCK.search(f"{reading.text[: match.start()]} {reading.text[match.end() :]}"))


def _is_labelled(reading: MarkedText, match: Match[str]) -> bool:
    """As in "room 1230"."""
    return reading.follows(match, ENGLISH.source("numbers.labels")) and not match[0].startswith("0")


@rule(
    EARLY,
    rf"(?<![.:])(?:from |between )?(\d\d?)(?:[:.](\d\d))?(?:\s*([ap])m)?\s*(?:-|to|till|until)\s*"
    rf"(\d\d?)(?:[:.](\d\d))?(?:{HALF}|(?<=[:.]\d\d)<NO_UNIT>)",
)
def _between_times(reading: MarkedText, match: Match[str]) -> When | None:
    if not (match["half"] or ":" in match[0] or reading.lean == "future"):  # "5 to 6.50" may be prices
        return None
    end = clock_time(int(match[4]), int(match[5] or 0), match["half"])
    start = clock_time(int(match[1]), int(match[2] or 0), match[3] or match["half"], certain=match[1].startswith("0"))
    if not match[3] and match["half"] and start.start > end.start:  # 11 to 1pm
        start = clock_time(int(match[1]), int(match[2] or 0), "a" if match["half"] == "p" else "p")
    return _lasting(start, end)


def _lasting(start: When, end: When) -> When:
    length = (end.start - start.start) % timedelta(hours=12 if end.either_half else 24)
    return replace(start, end=start.start + (length or timedelta(minutes=1)))


@rule(
    EARLY,
    r"(?<![.:])(?:(?P<led>from|between) )?(?P<first>\d\d?)\s*(?P<link>-|to|till?|until|and)\s*(?P<last>\d\d?)"
    r"(?!\s*[ap]\.?m)<NO_UNIT>",
)
def _bare_hours(reading: MarkedText, match: Match[str]) -> When | None:
    """Only in a plan, as in "tomorrow from 9 to 11". Elsewhere these are likelier to be amounts."""
    after = reading.text[match.end() :]
    is_dated = reading.follows(match, f"[A-Z]+|{PIECES['WEEKDAY']}") or re.match(r"\s+(?:on\s+)?(?:D|\w+day)", after)
    # Where a caller has blanked "every Monday", it left a run of spaces.
    is_led = match["led"] or is_dated or after.startswith("   ") or reading.original[: match.start()].endswith("   ")
    if reading.lean != "future" or not is_led or (match["link"] == "and") != (match["led"] == "between"):
        return None
    return _lasting(clock_time(int(match["first"]), 0), clock_time(int(match["last"]), 0))


@rule(EARLY, rf"(?<![.:])(?P<hour>1[0-2]|0?[1-9])(?P<minute>[0-5]\d){HALF}")
def _no_colon(_: MarkedText, match: Match[str]) -> When:
    return clock_time(int(match["hour"]), int(match["minute"]), match["half"])


@rule(
    EARLY,
    rf"(?<![.:])(?P<hour>\d\d?)(?:(?:(?P<colon>:)|\.|\s+-?|-)(?P<minute>[0-5]\d)(?::(?P<second>\d\d))?)?(?P<sharp>\s*o'?\s?clock|-?ish)?(?:{HALF}|<NO_UNIT>)",
)
def _clock(reading: MarkedText, match: Match[str]) -> When | None:
    after = reading.text[match.end() : match.end() + 40].lstrip()
    led = reading.follows(match, "at|around|@") or BEFORE_A_PART.match(after) or _is_a_bare_time(reading, match)
    if not (match["half"] or match["sharp"] or led or (match["colon"] and not reading.follows(match, "in|pace|of"))):
        return None
    if not (match["half"] or match["colon"]) and _is_in_a_name(reading, match):
        return None
    if int(match["hour"]) > 23 or (match["half"] == "a" and int(match["hour"]) > 12):
        is_meant = match["half"] or (match["colon"] and led and reading.lean == "future")
        return reading.doubted("is not a time of day. What time do you mean?") if is_meant else None
    time = clock_time(
        int(match["hour"]), int(match["minute"] or 0), match["half"], certain=match["hour"].startswith("0")
    )
    return time.moved(relativedelta(seconds=int(match["second"] or 0)))


def _is_a_bare_time(reading: MarkedText, match: Match[str]) -> bool:
    """In a plan, "Friday 7" and "4.30 on Friday" are times, while "4.99" and "Friday 7 people" are not."""
    if reading.lean != "future" or _has_another_clock(reading, match) or _is_labelled(reading, match):
        return False
    if reading.text[: match.start()].rstrip().endswith(("C", "-", "/")) or re.match(
        r"\s*[-/]", reading.text[match.end() :]
    ):
        return False
    if match["minute"]:
        is_money = ENGLISH.has(reading.original, "numbers.paying") or "today" in reading.original.lower()
        is_round = int(match["minute"]) % 5 == 0 and match["minute"] not in ("50", "95") and not is_money
        return (
            is_round and _is_beside_a_day(reading, match) and (" " not in match[0] or _is_after_a_day(reading, match))
        )
    ends = re.match(r"\s*(?:$|[,.!]|(?:with|w|at|for|sharp)\b)", reading.text[match.end() :])
    return bool(ends) and 1 <= int(match["hour"]) <= 12 and _is_after_a_day(reading, match)


def _is_in_a_name(reading: MarkedText, match: Match[str]) -> bool:
    """As in "at 7-Eleven", "at Five Guys" and "at 99 Ranch"."""
    written = reading.original[match.start() :]
    if re.match(r"\d+[ -][a-z]{3}", written, re.I) and match["minute"]:  # nobody writes a time half in digits
        return True
    name = re.match(r"\w+[ -]([A-Z][a-z]+)", written)
    is_time_word = name and (reading.text[match.start() + name.start(1)].isupper() or TIME_WORD.match(name[1].lower()))
    return bool(name and not is_time_word and not match["minute"])


@rule(EARLY, r"(?:12\s*)?(?:(noon|midday)|midnight)")
def _noon(_: MarkedText, match: Match[str]) -> When:
    return clock_time(12, 0, "p") if match[1] else clock_time(12, 0, "a").moved(DAY)


@rule(EARLY, rf"(?P<first><C>){UNTIL}(?:(?P<last><C>)|(?P<hour>\d\d?)<NO_UNIT>)")
def _until_an_hour(reading: MarkedText, match: Match[str]) -> When | None:
    """As in "noon to 2" and "9am until 11"."""
    if reading.lean != "future":
        return None
    end = reading.marked(match, "last") if match["last"] else clock_time(int(match["hour"]), 0)
    return _lasting(reading.marked(match, "first"), end)


@rule(EARLY, rf"(<C>)<GAP>(?:in the|at) ({PART})")
def _half_by_part(reading: MarkedText, match: Match[str]) -> When:
    moment = on_day(reading, part_of(day_at(NO_DAY), match[2]), reading.marked(match, 1))
    return replace(moment, mark="C")


@rule(EARLY, rf"(?:this|(last)) ({PART})|tonight|tonite")
def _near_part(reading: MarkedText, match: Match[str]) -> When:
    return part_of(day_at(reading.today - DAY * bool(match[1])), match[2] or "night")


@rule(LATE, rf"(?:the |(?=\w+ of))(?P<part>{PART}) (?:of|on) (?P<day><D>)")  # not "quiz night on Friday"
@rule(LATE, rf"(?P<day><D>)<GAP>(?:in the |at )?(?P<part>{PART})")
def _part_of_day(reading: MarkedText, match: Match[str]) -> When:
    return part_of(reading.marked(match, "day"), match["part"])


@rule(LATE, r"(?P<time><C>)<GAP>(?:on |of )?(?P<day><DN>)")
@rule(LATE, rf"(?P<day><DN>)<GAP>的?{AT}(?P<time><C>)", words=False)
def _day_and_time(reading: MarkedText, match: Match[str]) -> When:
    return on_day(reading, reading.marked(match, "day"), reading.marked(match, "time"))


@rule(LATE, rf"(?P<time><M>)<GAP>in the (?P<part>{PART})")
def _half_by_a_later_part(reading: MarkedText, match: Match[str]) -> When | None:
    """As in "at 7 on Friday in the evening"."""
    time = reading.marked(match, "time")
    if not time.either_half:
        return None
    clock = time.moved(relativedelta(days=(NO_DAY.date() - time.start.date()).days))
    return on_day(reading, part_of(day_at(time.start), match["part"]), clock)


@rule(LATE, "<C>", words=False)
def _time_alone(reading: MarkedText, match: Match[str]) -> When:
    """On the day that the text names elsewhere, or else the next or last time that the clock shows it."""
    time = reading.marked(match, 0)
    if days := [when for when, _ in reading.found() if when.mark in "DN"]:
        return replace(on_day(reading, days[0], time), has_day=False)
    moment = replace(on_day(reading, day_at(reading.now), time), has_day=False)
    if reading.lean == "past":
        morning = moment.moved(relativedelta(hours=-12))
        if time.either_half and moment.start > reading.now >= morning.start and 5 <= morning.start.hour < 12:
            return morning
        return moment.moved(-DAY) if moment.start > reading.now else moment
    return moment.moved(DAY) if moment.end <= reading.now else moment

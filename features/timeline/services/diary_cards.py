"""The diary as chat's cards."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from core import wording
from core.cards import Action, Answer, Card, Item
from core.errors import Unclear
from core.language import timephrases
from core.query import Span, days_of, whole_days
from core.query.query import TimeUnit
from features.shared.context import Context
from features.timeline.logic.asked_days import days_meant, named_in
from features.timeline.logic.diary import DiaryDay, DiaryLine
from features.timeline.services.diary import Diary, DiaryPeriod

A_WEEK, A_SEASON = 8, 100
"""Up to a week, a card lists every day. Then it lists one of each week, and past a season one of each month."""
A_FEW_DAYS = 3
"""Up to this many, a headline names what happened. Past it, it gives totals."""
NAMED, LINES, MOST_DAYS = 3, 30, 24


def answer(context: Context, text: str, span: Span | None) -> Answer:
    """A day that could lie either side of today, as "March" could, is the one behind."""
    diary, southern = Diary(context), context.profile.is_southern
    try:
        timephrases.check(text, context.now, "past")
    except Unclear as unclear:
        return Answer(Card("clarify", str(unclear)))
    phrases = timephrases.find_all(text, context.now, "past", southern=southern)
    if phrases and (not span or span.start > context.now):
        span = phrases[0].span
    times = [phrase.where for phrase in phrases]
    named = named_in(text, times)
    if named and (found := diary.days_named(" ".join(named), span)):
        meant = days_meant(text, times, found)
        return Answer(_period_card(context, diary, whole_days(meant.start, meant.end)))
    dated = [phrase for phrase in phrases if phrase.has_day]
    if len({phrase.span for phrase in dated}) > 1:
        span = Span(min(one.span.start for one in dated), max(one.span.end for one in dated))
        if span.end - span.start > timedelta(days=A_WEEK):
            either = " or ".join(f"“{text[phrase.where]}”" for phrase in dated[:NAMED])
            return Answer(Card("clarify", f"I can show one day or period at a time. Which do you want, {either}?"))
    quoted = wording.listing([f"“{wording.shorten(word, 40)}”" for word in named[:NAMED]])
    if named and not span:
        return Answer(Card("unknown", f"I find no trip or event for {quoted}. Which day do you mean?"))
    card = _period_card(context, diary, span)
    if named and card.kind != "unknown":
        card = replace(card, headline=f"{card.headline} That is all of it: I could not narrow it down by {quoted}.")
    return Answer(card)


def _period_card(context: Context, diary: Diary, span: Span | None) -> Card:
    """A part of a day gets the whole day, since a payment has no time. No period gets the latest two weeks."""
    first, last = days_of(span) if span else (diary.latest().start, diary.latest().end)
    if span and span.end - span.start < timedelta(days=1):
        last = first
    recorded = date.fromordinal(diary.eventful[0]) if len(diary.eventful) else context.today
    first = min(recorded, last) if first == date.min else first
    when = _when(first, last if last < date.max - timedelta(days=1) else context.today)
    if first <= context.today:
        last = min(last, context.today)
    length = (last - first).days + 1
    standouts: TimeUnit | None = None if length <= A_WEEK else "week" if length <= A_SEASON else "month"
    period = diary.period(first, last, standouts=standouts)
    if not period.days and not period.trips:
        return _nothing(diary, period, when)

    days = period.days[-MOST_DAYS:]
    lines = [line for day in days for line in _worth_telling(day)]
    items = list(map(_line_item, lines)) if length == 1 else [_day_item(day) for day in days if _worth_telling(day)]
    told = _summary(period, lines if length <= A_FEW_DAYS else [])
    opening = f"Planned {when}" if first > context.today else when[0].upper() + when[1:]
    return Card(
        "timeline",
        f"{opening}: {wording.listing(told)}.{_gaps(period) if first <= context.today else ''}",
        items,
        actions=[Action("Open in Timeline", href=_address(first, last))],
        data={"start": first, "end": last},
        sources=_records(lines),
    )


def on_this_day(context: Context) -> Answer:
    today = context.today
    days, named = Diary(context).on_this_day(today), f"{today:%B} {today.day}"
    if not days:
        return Answer(Card("unknown", f"Your records hold nothing for {named} of an earlier year."))
    ago = wording.count(today.year - days[0].date.year, "year")
    lines = [line for day in days for line in day.lines]
    headline = f"On {named}, {ago} ago: {wording.listing(_summary_of_lines(days[0].lines))}."
    return Answer(Card("timeline", headline, list(map(_day_item, days)), sources=_records(lines)))


def _when(first: date, last: date) -> str:
    return f"on {first:%A}, {wording.day(first)}" if first == last else wording.period(whole_days(first, last))


def _address(first: date, last: date) -> str:
    """The shortest of the page's periods that is long enough."""
    length = (last - first).days + 1
    zoom = "day" if length == 1 else "week" if length <= 7 else "month" if length <= 31 else "year"
    return f"#timeline/days/{zoom}/{first + (last - first) / 2}"


def _nothing(diary: Diary, period: DiaryPeriod, when: str) -> Card:
    """Past the end of the records, a date may well mean that of an earlier year."""
    nearest = [day for day in (period.earlier, period.later) if day]
    advice = "" if period.sources else " Import a bank file, a calendar or a journal, and the days fill in."
    if period.earlier and not period.later:
        advice = f" The last day that they tell of is {wording.day(period.earlier)}."
        same_date = diary.on_this_day(period.start)[:1] if period.start == period.end else []
        nearest = list(dict.fromkeys([*nearest, *(day.date for day in same_date)]))
    actions = [Action(f"Open {wording.day(day)}", href=_address(day, day)) for day in nearest]
    dates = {"start": period.start, "end": period.end}
    return Card("unknown", f"Your records hold nothing {when}.{advice}", actions=actions, data=dates)


def _gaps(period: DiaryPeriod) -> str:
    """A source that stops short would make these days look quieter than they were. One that began later is plain."""
    ended = [one for one in period.sources if one.reach != "all" and one.covers[0].start <= period.start]
    names = wording.listing([one.name.lower() for one in ended])
    return f" Not all of it is covered by your {names}." if ended else ""


def _worth_telling(day: DiaryDay) -> list[DiaryLine]:
    return [line for line in day.lines if not line.routine][:LINES]


def _records(lines: Sequence[DiaryLine]) -> list[str]:
    return list(dict.fromkeys(line.record for line in lines if line.record))


def _words(line: DiaryLine) -> str:
    return f"{line.title} ({line.figure})" if line.figure else line.title


def _summary_of_lines(lines: Sequence[DiaryLine]) -> list[str]:
    """The most telling few. What was written is quoted only if nothing else happened."""
    told = list(dict.fromkeys(_words(line) for line in sorted(lines, key=lambda one: one.interest) if not line.prose))
    if not told:
        return [line.title for line in lines[:1]]
    more = len(lines) - len(told[:NAMED])
    return [*told[:NAMED], f"{more} more"] if more else told


def _summary(period: DiaryPeriod, lines: Sequence[DiaryLine]) -> list[str]:
    """The trips, and then the lines of a few days, or the totals of many."""
    trips = [f"your trip “{trip.name}”" for trip in period.trips[:NAMED]]
    if any(not line.routine for day in period.days for line in day.lines):
        totals = [total.phrase for total in period.totals if total.phrase]
        return [*trips, *(_summary_of_lines(lines) if lines or not totals else totals)] or ["the days below"]
    return trips or ["only routine, such as bills and transfers"]


def _line_item(line: DiaryLine) -> Item:
    at = wording.clock(line.time) if line.time else ""
    return Item(line.title, " · ".join(filter(None, [at, line.detail])), line.figure)


def _day_item(day: DiaryDay) -> Item:
    return Item(f"{day.date:%A}, {wording.day(day.date)}", reasons=list(map(_words, _worth_telling(day))))

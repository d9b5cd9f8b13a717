"""Words a result. `headline` is the one function that does so, for every dataset."""

import re
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from core import wording
from core.query import days_of
from core.query.comparisons import related
from core.query.engine import TIME_GROUPS, Group, Result, Tables, time_keys, within_bound
from core.query.phrases import Phrases, money, plural
from core.query.query import TEXT

LISTED, LIST_CHARS, SLACK_DAYS = 9, 320, 3
TREND_STRETCHES = 6
STEADY = 0.05

NO_RECORDS = "There are no"


def headline(result: Result, tables: Tables) -> tuple[str, bool]:
    """The sentence, and whether the records hold an answer."""
    for side in (result, *result.joined, *result.others):
        if reason := _why_unknown(side, tables, any(side is other for other in result.joined), bool(result.others)):
            return reason, False
    say, query = Phrases(result, tables), result.query
    if result.others:
        sentence = related(result, tables)
    elif query.aggregate == "days without":
        sentence = f"There were {say.amount(result.value or 0)} with no {say.noun}{say.subject}{say.when}."
    elif not len(result.records):
        sentence = _nothing(result, say)
    elif query.aggregate == "change":
        sentence = _change(result, say)
    elif query.aggregate == "streak":
        sentence = _streak(result, say)
    elif query.by:
        sentence = _groups(result, say)
    elif query.aggregate in ("list", "elapsed"):
        sentence = _picks(result, say) if query.order else _listing(result, say)
    else:
        sentence = _figure(result, say)
    if query.test and result.measure and result.value is not None:
        holds = within_bound(np.array([result.value]), query.test, result.measure)[0]
        sentence = f"{'Yes' if holds else 'No'}. {sentence}"
    elif query.whether and not result.others:
        sentence = f"{'Yes' if len(result.records) else 'No'}. {sentence}"
    caveats = dict.fromkeys(_caveat(side) for side in (result, *result.others))
    return re.sub(r"(?<=[.!?]”)\.", "", sentence) + "".join(caveats), True


def _why_unknown(result: Result, tables: Tables, needs_rows: bool, is_compared: bool) -> str:
    dataset, rows, query, say = result.dataset, result.rows, result.query, Phrases(result, tables)
    if not len(rows) and dataset.time == "past":
        return f"LifeOS has no {plural(dataset.noun)} in your {dataset.source} yet."
    if query.period and not result.covers and not len(result.found) and rows.covers:
        reach = f"{wording.day(rows.covers[0].start)} to {wording.day(rows.covers[-1].end)}"
        return f"LifeOS knows nothing{say.when} from your {dataset.source}, only from {reach}."
    picked = query.order and dataset.time == "past" and not query.whether
    if not len(result.found) and (picked or (needs_rows and not query.period) or not _shows_absence(result)):
        return f"There is no {say.noun}{say.subject}{say.when} in your {dataset.source}."
    measure = result.measure
    measured = query.aggregate in ("total", "average", "median", "change") or query.order in ("largest", "smallest")
    if measure and measured and len(result.found) and np.isnan(rows.measures[measure.name][result.found]).all():
        return f"No {measure.name} is logged for your {plural(say.noun)}{say.subject}{say.when}."
    is_a_level = query.aggregate in ("average", "median") or (query.aggregate == "list" and is_compared)
    if result.value is None and is_a_level and not query.by:
        return f"There is no {say.noun}{say.subject}{say.when} in your {dataset.source}."
    if query.aggregate == "change" and len(result.records) == 1 and measure and measure.usual == "latest":
        return f"There is only one {say.noun}{say.subject}{say.when} in your {dataset.source}, so no change shows."
    if query.hours and (rows.minutes is None or (rows.minutes < 0).sum() > len(rows) / 2):
        return f"Your {dataset.source} mostly does not say the time of day."
    return ""


def _shows_absence(result: Result) -> bool:
    """Finding nothing is an answer if the log is complete, or if it holds other records of those days."""
    if result.dataset.complete:
        return True
    asks_which = result.query.aggregate == "list" and not result.query.whether
    narrowed = result.query.matches or result.query.bounds
    return bool(narrowed and not asks_which and np.isin(result.rows.days, result.covered_days).any())


def _caveat(result: Result) -> str:
    query, said = result.query, ""
    if result.foreign and query.aggregate != "total":
        said += f" What is in {wording.listing(list(result.foreign))} is left out."
    if not (query.period and result.covers) or query.order or query.period.start.year == 1:
        return said
    first, last = days_of(query.period)
    asked = (min(last, result.today) - first).days + 1
    if sum((one.end - one.start).days + 1 for one in result.covers) >= asked - SLACK_DAYS:
        return said
    spans = [f"{wording.day(one.start)} to {wording.day(one.end)}" for one in result.covers[:3]]
    return f"{said} The records cover only {wording.listing(spans)}."


def _nothing(result: Result, say: Phrases) -> str:
    dataset = result.dataset
    if dataset.checklist and not say.subject and not result.query.period:
        return f"There is nothing on your {dataset.source}."
    if dataset.checklist and len(wanted := result.query.wanted) == 1 and not result.query.period:
        return f"“{wanted[0].value}” is not on your {dataset.source}."
    if dataset.kind == "agenda" and not say.subject and say.noun == dataset.noun:
        return f"You have nothing in the {dataset.source}{say.when}."
    back = (
        f", only {say.figure(-(result.value or 0))} in refunds" if len(result.found) and (result.value or 0) < 0 else ""
    )
    return f"{NO_RECORDS} {plural(say.noun)}{say.subject}{say.when} in your {dataset.source}{back}."


def _one_day(result: Result) -> bool:
    """Whether the sentence has named the only day that it can be about."""
    period, joins = result.query.period, result.query.joins
    one_joined = bool(joins) and joins[0].relation == "on" and not joins[0].shift and len(result.joined[0].days) == 1
    return one_joined or bool(period and len(set(days_of(period))) == 1)


def _counted(result: Result, say: Phrases) -> str:
    return wording.count(len(result.records), say.noun, plural(say.noun))


def _figure(result: Result, say: Phrases) -> str:
    query, measure, value = result.query, result.measure, result.value or 0
    scope = say.subject + say.when
    rate = f" a {query.per} on average" if query.per else ""
    records = f"{say.superlative} {_counted(result, say)}".strip()
    if query.aggregate == "count" or not measure:
        if query.distinct:
            return f"There {'was' if value == 1 else 'were'} {say.amount(value)}{rate} with {plural(say.noun)}{scope}."
        if result.dataset.time != "past" and not rate:
            return _listing(result, say)
        return f"You {result.dataset.verb} {say.amount(value)}{rate}{scope}{'' if rate else _in_all(result)}."
    if query.aggregate != "total" and len(result.records) == 1:
        return _listing(result, say)
    if query.aggregate != "total":
        return f"The {query.aggregate} {measure.name} of your {records}{scope} is {say.figure(value)}."
    turns = result.turns if query.per else 1
    figure = wording.listing([say.figure(value), *(money(n / turns, code) for code, n in result.foreign.items())])
    is_over = query.period and days_of(query.period)[1] <= result.today
    if result.dataset.time != "past" and measure.scale > 1 and is_over:
        return f"Your {records}{scope} came to {figure}{rate}."
    if result.dataset.time != "past" and measure.scale > 1:
        said_anyway = len(result.records) == 1 and measure.unit == "money"
        return _listing(result, say, "" if said_anyway else f", at {figure}{rate}")
    if measure.unit != "money" or query.order:
        return f"You {measure.verb} {figure}{rate} over {'your ' if query.order else ''}{records}{scope}."
    kind = f" on {plural(say.noun)}" if say.noun != result.dataset.noun or (query.bounds and not query.matches) else ""
    return f"You {measure.verb} {figure}{rate}{kind}{scope}{_parts(result, say)}."


def _in_all(result: Result) -> str:
    """What a count or a list of payments comes to."""
    measure, currencies = result.measure, result.rows.fields.get("currency")
    if not (measure and currencies and measure.unit == "money" and measure.usual == "total"):
        return ""
    codes, amounts = currencies.codes[result.found], result.rows.measures[measure.name][result.found]
    sums = [money(amounts[codes == code].sum(), currencies.names[code]) for code in np.unique(codes).tolist()]
    return f", {wording.listing(sums)} in all{' after refunds' if (amounts < 0).any() else ''}"


def _parts(result: Result, say: Phrases) -> str:
    """What a sum of money is made of: the names that were asked for, or payments less refunds."""
    wanted, rows = result.query.wanted, result.rows
    if result.query.per or result.foreign or not result.measure:
        return ""
    if 1 < len(wanted) <= LISTED and len(fields := {term.field for term in wanted}) == 1 and fields <= set(rows.fields):
        groups = result.grouped(by := fields.pop())
        return ": " + wording.listing([f"{say.group(one.key, by)} {say.figure(one.value)}" for one in groups])
    amounts = rows.measures[result.measure.name][result.found]
    if back := -amounts[amounts < 0].sum():
        return f": {say.figure(amounts[amounts > 0].sum())} less {say.figure(back)} in refunds"
    only_one = f" {say.moment(result.records[0])}" if len(result.records) == 1 and not _one_day(result) else ""
    return f", in {wording.count(len(result.records), result.dataset.noun)}{only_one}"


def _titled(result: Result, say: Phrases, row: int, with_day: bool = True) -> str:
    return f"{_title(result, say, row)} {say.moment(row, with_day)}".strip()


def _title(result: Result, say: Phrases, row: int) -> str:
    words = " ".join(term.value for term in result.query.wanted if term.field == TEXT)
    title = result.rows.quote(row, words) if words and result.rows.quote else result.rows.describe(row).title
    if (
        len(wanted := result.query.wanted) == 1
        and result.dataset.kind != "agenda"
        and not result.dataset.checklist
        and result.query.order
    ):  # the sentence has named it
        title = re.sub(rf"(?i)^(?:{re.escape(wanted[0].value)}|{re.escape(say.noun)}), ", "", title)
    measure = result.measure
    is_asked_for = result.query.unit or (result.query.measure and result.dataset.kind == "agenda")
    if measure and is_asked_for and not np.isnan(value := result.rows.measures[measure.name][row]):
        title += f" ({say.figure(value)})" if say.figure(value) not in title else ""
    return title.removesuffix(f" ({say.noun})")


def _picks(result: Result, say: Phrases) -> str:
    records, scope = result.records.tolist(), say.subject + say.when
    if len(records) > 1:
        titles = "; ".join(_titled(result, say, row) for row in records[: LISTED + 1])
        more = f"; and {len(records) - LISTED - 1} more" if len(records) > LISTED + 1 else ""
        return f"Your {len(records)} {say.superlative} {plural(say.noun)}{scope}: {titles}{more}."
    days = int(result.rows.days[records[0]]) - result.today.toordinal()
    gap = ""
    if result.query.aggregate == "elapsed" and result.rows.days[records[0]]:
        count = wording.count(abs(days), "day")
        gap = ", which is today" if days == 0 else f", in {count}" if days > 0 else f", {count} ago"
    if result.dataset.kind == "agenda" and days >= 0 and any(term.field == TEXT for term in result.query.wanted):
        return f"{_title(result, say, records[0])} is {say.moment(records[0])}{gap}."
    if (measure := result.measure) and measure.usual == "latest" and _one_day(result):
        return f"Your {measure.name}{say.subject} was {_title(result, say, records[0])}{say.when}."
    return f"Your {say.superlative} {say.noun}{scope}: {_titled(result, say, records[0], not _one_day(result))}{gap}."


def _listing(result: Result, say: Phrases, total: str = "") -> str:
    records, dataset, period = result.records.tolist(), result.dataset, result.query.period
    with_day = not _one_day(result)
    shown = records[::-1] if dataset.time == "past" and len(records) > LISTED else records
    titles: list[str] = []
    for row in shown[:LISTED]:
        if sum(map(len, titles)) < LIST_CHARS:
            titles.append(_titled(result, say, row, with_day))
    more = f"; and {len(records) - len(titles):,} more" if len(records) > len(titles) else ""
    scope = say.subject + ("" if dataset.checklist and not period else say.when)
    place = f" on your {dataset.source}" if dataset.checklist else ""
    total = total or (_in_all(result) if len(records) > 1 else "")
    return f"You {dataset.verb} {_counted(result, say)}{scope}{place}{total}: {'; '.join(titles)}{more}."


def _groups(result: Result, say: Phrases) -> str:
    query, groups, measure = result.query, result.groups, result.measure
    scope = say.subject + say.when
    counts = query.aggregate == "count" or not measure
    what = plural(say.noun) if counts or not measure else f"{query.aggregate} {measure.name}".replace("list ", "")
    of = "" if counts or (measure and measure.name == say.noun) else f" of your {plural(say.noun)}"

    def valued(group: Group) -> str:
        rate = f" a {query.per}" if query.per and query.by not in TIME_GROUPS else ""
        return f"{say.group(group.key)} ({say.amount(group.value)}{rate})"

    if query.order not in ("largest", "smallest"):
        shown = groups[-12:] if query.by in TIME_GROUPS else groups[:LISTED]
        return f"By {query.by}, {'your' if counts else 'the'} {what}{of}{scope}: {', '.join(map(valued, shown))}."
    if query.order == "smallest" and query.by in ("week", "month", "quarter", "year"):
        groups = _whole_stretches(result, groups, query.by) or groups
    tied = [group for group in groups if group.value == groups[0].value][:3]
    best = groups[: query.limit] if query.limit > 1 else tied
    rank = "top" if query.order == "largest" else "lowest"
    if measure and not counts and measure.usual != "total":
        rank = say.superlative
    which = query.by if len(best) == 1 else plural(query.by)
    named = wording.listing(list(map(valued, best)))
    if counts:
        return f"The {which} with the {'most' if query.order == 'largest' else 'fewest'} {what}{scope}: {named}."
    return f"The {rank} {which} by {what}{of}{scope}: {named}."


def _whole_stretches(result: Result, groups: list[Group], by: str) -> list[Group]:
    """A month that has only begun would always be the smallest."""
    if not result.covers:
        return groups
    first, last = result.covers[0].start.toordinal(), result.covers[-1].end.toordinal()
    slack = 0 if by == "week" else SLACK_DAYS
    cut = time_keys(np.array([first - 1 - slack, last + 1 + slack]), by).tolist()
    ends = time_keys(np.array([first, last]), by).tolist()
    partial = {end for end, beyond in zip(ends, cut, strict=True) if end == beyond}
    return [group for group in groups if group.key not in partial]


def _change(result: Result, say: Phrases) -> str:
    measure, scope = result.measure, say.subject
    if measure and measure.usual == "latest":
        values, (first, last) = result.rows.measures[measure.name], result.records[[0, -1]].tolist()
        gap = values[last] - values[first]
        way = f"{'up' if gap > 0 else 'down'} {say.figure(abs(gap))}" if round(gap, 6) else "unchanged"
        ends = [f"{say.figure(values[row])} {say.moment(row)}" for row in (first, last)]
        return f"Your {measure.name}{scope} is {way}: from {ends[0]} to {ends[1]}."
    counts = not measure or (not result.query.measure and result.dataset.usual != "measure")
    series = replace(result, query=result.query.but(aggregate="count" if counts else "list"))
    say = Phrases(series, say.tables)
    by = result.query.by if result.query.by in TIME_GROUPS else "month" if len(result.covered_days) > 55 else "week"
    groups = series.grouped(by)
    if counts or (measure and measure.usual == "total"):
        groups = _whole_stretches(result, groups, by)
    groups = groups if result.query.period else groups[-TREND_STRETCHES:]
    what = f"number of {plural(say.noun)}" if counts or not measure else f"{measure.name} of your {plural(say.noun)}"
    if len(groups) < 2:
        return f"There is too little{say.when} to show how the {what}{scope} is changing."
    half = len(groups) // 2
    before, after = (float(np.mean([one.value for one in part])) for part in (groups[:half], groups[-half:]))
    way = "steady" if abs(after - before) <= STEADY * abs(before) else "going up" if after > before else "going down"
    if measure and measure.unit == "pace" and way != "steady":
        way = "getting slower" if after > before else "getting faster"
    ends = [f"{say.amount(one.value)} in {say.group(one.key, by)}" for one in (groups[0], groups[-1])]
    first_to_last = groups[-1].value - groups[0].value
    if way != "steady" and (first_to_last * (after - before) < 0 or abs(first_to_last) <= STEADY * abs(before)):
        way = "uneven"  # its two ends would gainsay any direction
    return f"The {what}{scope} is {way}: from {ends[0]} to {ends[1]}."


def _streak(result: Result, say: Phrases) -> str:
    days = result.days
    runs = np.split(days, np.flatnonzero(np.diff(days) > 1) + 1)
    longest = max(reversed(runs), key=len)
    current = len(runs[-1]) if date.fromordinal(days[-1]) >= result.today - timedelta(days=1) else 0
    return (
        f"Your longest streak of {plural(say.noun)}{say.subject}{say.when} is {wording.count(len(longest), 'day')}, "
        f"ending {wording.day(date.fromordinal(longest[-1]))}. The current one is {wording.count(current, 'day')}."
    )

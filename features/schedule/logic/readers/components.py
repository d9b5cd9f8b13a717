"""Turns the components that share a UID into plans. A moved or extra occurrence becomes a plan of its own."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from core.errors import Problem
from core.files import Skipped
from features.schedule.logic import rules, series
from features.schedule.logic.plans import KIND_PROPERTY, MINUTE, MOST_ALARMS, Plan, PlanKind, validate, wall_clock
from features.schedule.logic.readers import zones

NO_YEAR = 1604
"""Apple's year for a birthday that has none."""
KNOWN_ZONES = available_timezones()


@dataclass(frozen=True)
class LoneChange:
    """An occurrence that a file moves, or cancels, without giving its series. An invitation's update does so."""

    uid: str
    original: date
    new: Plan | None


@dataclass
class FoundPlans:
    plans: dict[str, Plan] = field(default_factory=dict)
    """By uid. One that comes from a series has that series' uid, a slash and more."""
    whole: dict[str, int] = field(default_factory=dict)
    """The sequence number of each uid that the file gives in full, or cancels. Its plans replace the stored ones."""
    lone_changes: list[LoneChange] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def uid_of(part: Any) -> str:
    when = None
    with suppress(ValueError):  # a damaged date is reported when the part is read
        when = getattr(part.get("DUE") or part.get("DTSTART"), "dt", None)
    return str(part.get("UID", "")) or hashlib.sha256(f"{_title(part)}{when}".encode()).hexdigest()


def read_group(uid: str, parts: Sequence[Any], calendar: Any, zone: str, found: FoundPlans) -> None:
    called_off = str(calendar.get("METHOD", "")).upper() == "CANCEL"
    home = str(calendar.get("X-WR-TIMEZONE", ""))
    reader = _PartReader(uid, zone, home if home in KNOWN_ZONES else "")
    plans: dict[str, Plan] = {}
    changes: dict[date, Any] = {}
    for part in sorted(parts, key=_sequence):
        with _reporting(part, found):
            if "RECURRENCE-ID" in part:
                changes[reader.moment(part["RECURRENCE-ID"])] = part
            elif called_off or _is_cancelled(part):
                found.whole[uid], plans = _sequence(part), {}
                raise Problem("It was cancelled.")
            else:
                plan = reader.plan(part)
                if uid in plans and plans[uid].start != plan.start and "SEQUENCE" not in part:  # one id for all
                    plan = replace(plan, uid=f"{uid}/{plan.start}")
                plans |= {each.uid: each for each in [plan, *reader.extra_dates(part, plan)]}
                found.whole[uid] = plan.sequence
    current = plans.get(uid)
    for original in sorted(changes, key=lambda moment: wall_clock(moment, zone)):
        part = changes[original]
        with _reporting(part, found):
            new = None if called_off or _is_cancelled(part) else reader.plan(part, with_rule=False)
            if current:
                current = _apply(plans, plans[uid], current, original, part, new)
            elif uid not in found.whole:
                found.lone_changes.append(LoneChange(uid, original, new))
    found.plans |= plans


def _apply(plans: dict[str, Plan], first: Plan, current: Plan, original: date, part: Any, new: Plan | None) -> Plan:
    """Applies one changed occurrence to `current`, the stretch of the series that holds it. Returns the last."""
    key = turn_at(original, first)
    single_uid = f"{first.uid}/{key.isoformat()}"
    plans.pop(single_uid, None)
    if current.uid != first.uid and current.start:
        key += current.start - datetime.fromisoformat(current.uid.rpartition("/")[2])
    if part["RECURRENCE-ID"].params.get("RANGE") == "THISANDFUTURE" and current.repeat:
        earlier, later = series.split(current, key)
        plans.pop(current.uid)
        if earlier:
            plans[earlier.uid] = earlier
            later = replace(later, uid=f"{first.uid}/from/{turn_at(original, first).isoformat()}")
        if not (new and new.start):
            plans.setdefault(first.uid, replace(first, repeat="", skipped=[key]))
            return earlier or plans[first.uid]
        start = new.start if new.all_day else wall_clock(new.start.replace(tzinfo=ZoneInfo(new.zone)), later.zone)
        wanted = replace(new, start=start, zone=later.zone, repeat=later.repeat)
        [current] = series.edited(later, key, wanted, "all")
    else:
        current = replace(current, skipped=[*current.skipped, key])
        if new:
            plans[single_uid] = replace(new, uid=single_uid)
    plans[current.uid] = current
    return current


def turn_at(moment: date, plan: Plan) -> datetime:
    """The key of the occurrence that an EXDATE or a RECURRENCE-ID names."""
    if not plan.start or (isinstance(moment, datetime) and not plan.all_day):
        return wall_clock(moment, plan.zone)
    # Outlook names an all-day occurrence by its midnight in some zone, which may be written in UTC.
    if isinstance(moment, datetime) and moment.tzinfo and moment.time() != time():
        moment = wall_clock(moment, plan.zone) + timedelta(hours=12)
    return datetime.combine(moment, plan.start.time())


@dataclass(frozen=True)
class _PartReader:
    uid: str
    users_zone: str
    calendars_zone: str
    """Google names it, and means it for times that are in UTC or in no zone."""

    def moment(self, value: Any) -> date:
        moment: date = value.dt
        if not isinstance(moment, datetime) or moment.tzinfo:
            is_a_day = isinstance(moment, datetime) and value.params.get("VALUE") == "DATE" and moment.time() == time()
            return moment.date() if isinstance(moment, datetime) and is_a_day else moment
        if name := value.params.get("TZID"):
            if not (zone := zones.named(name)):
                raise Problem(f"The file does not say what its time zone “{name}” is.")
            return moment.replace(tzinfo=ZoneInfo(zone))
        return moment.replace(tzinfo=ZoneInfo(self.calendars_zone)) if self.calendars_zone else moment

    def plan(self, part: Any, with_rule: bool = True) -> Plan:
        kind: PlanKind = "todo" if part.name == "VTODO" else "event"
        plan = Plan(
            "reminder" if part.get(KIND_PROPERTY) == "reminder" else kind,
            _title(part),
            None,
            self.users_zone,
            done=part.get("STATUS") == "COMPLETED",
            uid=self.uid,
            place=" ".join(str(part.get("LOCATION", "")).split()),
            sequence=_sequence(part),
        )
        if when := part.get("DUE") or part.get("DTSTART"):
            plan = self._timed(plan, part, self.moment(when), part.get("RRULE") if with_rule else None)
        validate(plan)
        return plan

    def extra_dates(self, part: Any, plan: Plan) -> Iterator[Plan]:
        lengths = {turn_at(start, plan): end and (end - start) // MINUTE for start, end in part.rdates}
        if plan.start and plan.repeat and next(rules.every_start(plan.repeat, plan.start)) != plan.start:
            lengths[plan.start] = None  # the first day counts, even when the rule does not give it
        elif plan.start:
            lengths.pop(plan.start, None)
        for start, minutes in lengths.items():
            uid = f"{plan.uid}/{start.isoformat()}"
            single = replace(plan, start=start, minutes=minutes or plan.minutes, repeat="", skipped=(), uid=uid)
            by_rule = plan.repeat and start in rules.starts_between(plan.repeat, plan.start, start.date(), start.date())
            if start not in plan.skipped and not by_rule:
                validate(single)
                yield single

    def _timed(self, plan: Plan, part: Any, when: date, rule: Any) -> Plan:
        zone = self._zone(when, repeats=bool(rule))
        start = wall_clock(when, zone)
        plan = replace(plan, start=start.replace(year=1904) if start.year == NO_YEAR else start, zone=zone)
        plan = replace(plan, all_day=not isinstance(when, datetime))
        if plan.kind == "event":
            plan = replace(plan, minutes=self._minutes(part, when), alarms=_alarms(part, when))
        if rule and "UNTIL" in rule:
            until = rule["UNTIL"][0]
            is_exact = isinstance(until, datetime) and not plan.all_day
            rule["UNTIL"] = [wall_clock(until, zone) if is_exact else datetime.combine(until, time(23, 59))]
        left_out = [self.moment(value) for listed in _listed(part.get("EXDATE")) for value in _with_params(listed)]
        repeat = rule.to_ical().decode() if rule else ""
        return replace(plan, repeat=repeat, skipped=[turn_at(moment, plan) for moment in left_out])

    def _zone(self, when: date, repeats: bool) -> str:
        if not isinstance(when, datetime) or not when.tzinfo:
            return self.users_zone
        if not repeats:
            # The user's clock shows the second run of autumn's repeated hour like the first.
            return "UTC" if when.astimezone(UTC).astimezone(ZoneInfo(self.users_zone)).fold else self.users_zone
        # A series keeps its own zone, whose clocks may change on other days than the user's.
        zone = zones.like(when.tzinfo, when, self.users_zone)
        return self.calendars_zone if zone == "UTC" and self.calendars_zone else zone

    def _minutes(self, part: Any, when: date) -> int:
        if "DTEND" not in part:
            return max(0, int(part.duration // MINUTE))
        end = self.moment(part["DTEND"])
        zone = "UTC" if isinstance(when, datetime) and isinstance(end, datetime) and when.tzinfo else self.users_zone
        return max(0, (wall_clock(end, zone) - wall_clock(when, zone)) // MINUTE)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value is not None else []


def _with_params(listed: Any) -> Iterator[Any]:
    """Each date of a list, with the zone that the list names."""
    for value in listed.dts:
        value.params.update(listed.params)
        yield value


def _alarms(part: Any, when: date) -> list[int]:
    minutes = set()
    for alarm in part.walk("VALARM"):
        trigger = alarm.get("TRIGGER")
        if trigger is None or alarm.get("ACTION") == "NONE":
            continue
        if isinstance(trigger.dt, timedelta):
            after = part.duration if trigger.params.get("RELATED") == "END" else timedelta()
            minutes.add(-(trigger.dt + after) // MINUTE)
        else:
            minutes.add((wall_clock(when, "UTC") - wall_clock(trigger.dt, "UTC")) // MINUTE)
    return sorted(before for before in minutes if -24 * 60 <= before <= 366 * 24 * 60)[:MOST_ALARMS]


def _title(part: Any) -> str:
    return " ".join(str(part.get("SUMMARY", "")).split()) or "Untitled"


def _sequence(part: Any) -> int:
    written = str(part.get("SEQUENCE", ""))
    return int(written) if written.isascii() and written.isdigit() and len(written) < 15 else 0


def _is_cancelled(part: Any) -> bool:
    return str(part.get("STATUS", "")).upper() == "CANCELLED"


@contextmanager
def _reporting(part: Any, found: FoundPlans) -> Iterator[None]:
    try:
        yield
    except (Problem, ValueError, TypeError, AttributeError, LookupError, OverflowError) as error:
        reason = str(error) if isinstance(error, Problem) else "Its dates cannot be read."
        found.skipped.append(Skipped(None, f"{part.get('SUMMARY', 'An event')}: {reason}"))

"""A limit with its source and its dates, and which of them still hold."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from features.health.logic.body import EVERYTHING, Severity
from features.health.logic.circumstances import unknown_reason
from features.health.logic.injury_rules import InjuryRule, allowing
from features.health.logic.limit_words import normalise
from features.health.logic.noticing import BodyReport, is_lasting

PROFILE = "profile"
SORE_DAYS = 3
ASK_AFTER_DAYS = {
    Severity.SORENESS: 3,
    Severity.INJURY: 7,
    Severity.ILLNESS: 3,
    Severity.SERIOUS: 14,
    Severity.ALARM: 7,
}
_TERM = re.compile(r"\bfor (?:the next |another )?(\d{1,3}|a) (day|week|month)s?\b|\b(this|next) (week|month)\b")
_TERM_DAYS = {"day": 1, "week": 7, "month": 31}


@dataclass(frozen=True)
class Status:
    """What the user last said about a limit, or the day on which LifeOS first saw it."""

    day: date
    lifted: bool = False
    allowed: frozenset[str] = frozenset()
    passing: bool = False
    """Sore muscles that chat put into the profile."""


@dataclass(frozen=True)
class Concern:
    finding: BodyReport
    source: str
    """`profile`, or the record that says it, as in `entry:12`."""
    at: datetime
    status: Status | None = None

    @property
    def key(self) -> str:
        return key_of(self.source, self.finding.text)

    @property
    def rules(self) -> Sequence[InjuryRule]:
        rules = [replace(rule, text=self.finding.text) for rule in self.finding.rules]
        return allowing(rules, self.status.allowed) if self.status and self.status.allowed else rules

    @property
    def stops_training(self) -> bool:
        return any(rule.banned and rule.tags >= EVERYTHING for rule in self.rules)

    @property
    def question(self) -> str:
        """What to ask about a limit that LifeOS keeps without understanding all of it. Mostly empty."""
        if self.finding.grade or any(rule.unclear for rule in self.rules):
            return ""
        if any(rule.guessed for rule in self.rules):
            return "Does it hurt? If so, say that, and LifeOS will leave out whatever loads it. If not, lift this."
        if reason := unknown_reason(self.finding.text):
            return (
                f"LifeOS does not understand “{reason}”. Was it for one occasion? Then lift this. "
                "If it rules out other training too, say which."
            )
        return ""

    @property
    def until(self) -> date | None:
        """Only sore muscles, and a rule that names its own term, end without being asked about."""
        if self.source == PROFILE:
            return self.status.day + timedelta(days=SORE_DAYS) if self.status and self.status.passing else None
        if not is_lasting(self.finding):
            return self.at.date() + timedelta(days=SORE_DAYS)
        term = None if self.finding.grade else _term(self.finding.text)
        return self.at.date() + term if term else None

    @property
    def ask_on(self) -> date | None:
        """From this day LifeOS asks how it is. The limit holds meanwhile."""
        grade = self.finding.grade
        wait = timedelta(days=ASK_AFTER_DAYS[grade]) if grade else _term(self.finding.text)
        if not wait or self.until:
            return None
        return (self.status.day if self.status else self.at.date()) + wait


def key_of(source: str, text: str) -> str:
    return hashlib.sha256(f"{source} {text.casefold()}".encode()).hexdigest()[:16]


def _term(text: str) -> timedelta | None:
    if not (term := _TERM.search(normalise(text))):
        return None
    count = int(term[1]) if (term[1] or "").isdigit() else 2 if term[3] == "next" else 1
    return timedelta(days=count * _TERM_DAYS[term[2] or term[4]])


def ends(recovery: BodyReport, limit: BodyReport) -> bool:
    """Only a doctor's word ends a warning sign, and only a word such as "healed" ends a break or a tear."""
    is_same_part = not recovery.parts.isdisjoint(limit.parts)
    if recovery.cleared:
        return is_same_part or (not recovery.parts and (limit.grade or 0) >= Severity.ILLNESS)
    if limit.grade == Severity.ILLNESS:
        return recovery.grade == Severity.ILLNESS
    if limit.grade == Severity.SERIOUS:
        return is_same_part and bool(re.search(r"(?i)healed|recovered|mended", recovery.text))
    return is_same_part and limit.grade != Severity.ALARM and limit.parts <= recovery.parts


def in_force(said: Iterable[Concern], statuses: Mapping[str, Status], today: date) -> list[Concern]:
    """Without those that were lifted, by a tap or by later words. The profile's are lifted only by leaving it."""
    known = [replace(one, status=statuses.get(one.key)) for one in said]
    recoveries = [one for one in known if not one.finding.rules and one.source != PROFILE]

    def holds(one: Concern) -> bool:
        if one.source == PROFILE:
            return not one.until or today <= one.until
        if (one.status and one.status.lifted) or (one.until and one.until < today):
            return False
        return not any(later.at > one.at and ends(later.finding, one.finding) for later in recoveries)

    return sorted((one for one in known if one.finding.rules and holds(one)), key=lambda one: -(one.finding.grade or 0))


def rules_on(day: date, concerns: Iterable[Concern]) -> list[InjuryRule]:
    return list(dict.fromkeys(rule for one in concerns if not one.until or day <= one.until for rule in one.rules))

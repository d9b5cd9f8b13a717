"""Turns what a user says about their body into rules that a session must keep.

Where words have two readings, the stricter one is taken. What cannot be read at all stops all training.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from core.language import stance
from core.language.numbers import with_digits
from features.health.logic import body
from features.health.logic.activities import ACTIVITIES, SPOKEN, spoken_in
from features.health.logic.body import EVERYTHING, WORDS, Severity, loaded_by, movements_in, parts_in
from features.health.logic.exercises import MUSCLES, identify
from features.health.logic.units import KILOGRAMS, KILOMETRES, MINUTES, either

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_REWRITES = {
    r"’": "'",
    r"\bone\b": "1",
    r"\btwo\b": "2",
    r"\b(?:only )?(?:low|non)[- ](?:impact|weight[- ]bearing)(?: \w+(?= only))?(?: only)?": "no impact",
    r"\b(?:nothing|(?:can'?t|cannot|don'?t) do anything) (?:but|except)\b": "only",
    r"\b(?:(?:any|every)thing (?:but|except)|except(?: for)?|apart from|other than)\b": "; no",
    r"\bhalf an hour": "30 min",
    r"\ban hour": "1 hour",
    r"\bonce\b": "1 times",
    r"\btwice\b": "2 times",
    r"\b(?:a )?couple(?: of)?\b": "2",
    r"\b(?:a )?few\b": "3",
    r"(?<=\d),(?=\d{3}\b)": "",
    r"(?<=\d),(?=\d)": ".",
    r"\b(?:back[- ]to[- ]back|in a row)": "consecutive",
}

_FORBIDS = (
    r"no(?! (?:problem|issue|trouble|idea))|never|avoid\w*|(?:can|must|should|do|may) ?n[o']?t|can'?t"
    r"|not (?:to|allowed|supposed)"
    r"|unable to|steer clear|stay (?:off|away)|lay off|keep off|off[- ]limits|banned|forbidden|nothing|(?:is"
    r"|are) out|(?:to|must|should) stop"
)
_BOUNDS = (
    r"at most|max(?:imum)?|limit\w*|only|(?:more|longer|further|farther|heavier) than"
    r"|keep \w+ (?:under|below|to|easy|light|short)"
)
_SPACING = (
    r"between|consecutive|every (?:other|second|2nd)|alternat\w+|apart|(?:days?(?: off)?|rest) after"
    r"|(?:next|following) day"
)
_CLAUSES = re.compile(
    rf"[;!\n]|\.(?!\d)|\b(?:but|though|however)\b|(?:,|\band\b|\bso\b)\s*(?=(?:i )?(?:{_FORBIDS}|{_BOUNDS})\b)"
)
_FINE = re.compile(
    r"(?<!not )(?<!n't )\b(?:fine|ok(?:ay)?|allowed|cleared|no problem|healed|recovered"
    r"|(?:can|may)(?!'| ?not| only| barely| hardly))\b"
)
_GENTLY = re.compile(
    r"\b(?:hard|intens\w+|fast|intervals?|sprint\w*|speed|tempo|heavy|easy|light|gentle|slow\w*|strenuous)\b"
)
_ONLY = re.compile(r"\b(?:only|stick to) \w|^(?!.*\b(?:easy|light|gentle)\b).* only$")
_AMOUNT = re.compile(rf"(?<!\d)(\d+(?:\.\d+)?)[ -]?({either(KILOGRAMS | KILOMETRES | MINUTES)})\b")
_PER_WEEK = re.compile(r"\b(\d{1,2}) ?(?:x|[a-z]+(?: [a-z]+)?) (?:a|per|each) week")
_NOT_TRAINING = re.compile(
    r"\b(?:r[au]n(?:s|ning)? (?:out|late|into|errands?|the|a (?:business|meeting|bath))|(?:bike"
    r"|gym) (?:lock|code|key|bag|shop|member\w*)"
    r"|(?:running|walking|hiking) (?:shoes|boots)|(?:bus|train|taxi|car) ride|(?:the|a) lift|press (?:the|release))\b"
)
_PASSING = re.compile(r"\b(?:today|yesterday|this morning|tonight|last night|no time|(?:have|had|got) no|did ?n'?t)\b")
_GLUE = (
    r"do|doing|go|going|be|any|more|my|all|to|for|from|a|really|heavy|hard|long|fast|intense|high|deep|barbell|weighted"
    r"|schedule|plan|suggest\w*|recommend\w*|(?:make|let|give) me"
)
_SPARED = re.compile(
    r"\b(?:rest(?:ing)?|go easy on|careful (?:with|of)|protect) my"
    r"|\bmy (?:\w+ ){1,2}(?:needs? (?:a |some )?(?:rest|break)|do(?:es)?n'?t like|can'?t (?:handle|take))"
)
_OF_THE_CARER = r" (?:can'?t|cannot|never|(?:is|was) unable|is out|has no)\b(?! (?:wants?|lets?|allows?|stress))"
"""In "my physio can't fit me in", it is the physio who cannot."""
_HURTS = r"\b(?:hurts|is painful|pain when)\b"
_REPORTING = re.compile(r"\b(?:ran|swam|rode|did|was|new|want|goal|[a-z]{3,}ed)\b")


@dataclass(frozen=True)
class InjuryRule:
    """Binds whatever carries one of `tags`: an activity, a movement or a muscle group."""

    text: str
    tags: frozenset[str]
    banned: bool = False
    rest_days: int = 0
    per_week: int | None = None
    days_off: frozenset[int] = frozenset()
    minutes: float | None = None
    km: float | None = None
    kg: float | None = None
    weekly: bool = False
    """The caps on minutes and distance hold for seven days together."""
    easy: bool = False
    unclear: bool = False
    grade: Severity | None = None
    """Of the ailment that it comes from, if it does."""

    @property
    def about_lifting(self) -> bool:
        """It names a movement or a muscle group."""
        return not self.tags <= EVERYTHING

    def binds(self, tags: Iterable[str]) -> bool:
        return not self.tags.isdisjoint(tags)


def normalise(text: str) -> str:
    text = with_digits(text).lower()
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text)
    return text


def read_limit(text: str, grade: Severity | None = None, parts: frozenset[str] = frozenset()) -> list[InjuryRule]:
    """Never empty. `grade` and `parts` add what is known from beyond the words of `body.toml`."""
    rules: list[InjuryRule] = []
    earlier, allowed = frozenset[str](), frozenset[str]()
    parts = parts or parts_in(text)
    grade = max(filter(None, [grade, _stated_grade(text, parts)]), default=None)
    for clause in _clauses(normalise(text)):
        named = _named(clause)
        if _allows(clause):
            earlier, allowed = named, allowed | named
            continue
        if named and _ONLY.search(clause) and not body.may_ail(clause) and not _AMOUNT.search(clause):
            allowed |= named
        rules += _read_clause(text, clause, earlier)
        earlier = named or earlier
    if grade:
        if grade < Severity.ILLNESS:  # "Bad knee, so runs of 5 km at most" says how much running is all right.
            allowed |= {tag for rule in rules if not rule.banned and rule.tags != EVERYTHING for tag in rule.tags}
        rules += _of_ailment(text, grade, parts, allowed)
    return rules or [InjuryRule(text, all_but(allowed), banned=True, unclear=not allowed)]


def _stated_grade(text: str, parts: frozenset[str]) -> Severity | None:
    """A limit is about the body, so its words have no other sense. An old break leaves a part to be spared."""
    grade = body.grade_of(text, "sure", "of_part", "maybe")
    if grade == Severity.SERIOUS and parts and is_long_past(text):
        return Severity.INJURY
    return grade


def is_long_past(text: str) -> bool:
    """ "Since" ties it to today only while nothing is denied: not so in "no trouble since"."""
    is_dated = re.search(
        r"(?i)\b(?:in (?:19\d\d|20[01]\d)|last season|anniversary|years (?:\w+ )?(?:since|after))\b", text
    )
    is_dated = None if "still" in text else is_dated
    over = re.search(r"(?i)(?:\b(?:no|not|never|fine|ok)\b|n['’]t\b)[^,]*\bsince\W*$", text)
    return bool(stance.long_past(text[: over.start()] if over else text) or is_dated)


def _allows(clause: str) -> bool:
    hedged = re.search(rf"\b(?:{_FORBIDS}|{_BOUNDS}|if|unless|when|not|up to|hurts?)\b|n't|\d", clause)
    return bool(_FINE.search(clause)) and not hedged


def all_but(allowed: frozenset[str]) -> frozenset[str]:
    """Allowing some lifts allows a strength session that has only those."""
    lifts = allowed - EVERYTHING
    if not lifts or "strength" in allowed:
        return EVERYTHING - allowed
    return EVERYTHING - allowed - {"strength"} | {*MUSCLES, "unknown"} - lifts


def _of_ailment(text: str, grade: Severity, parts: frozenset[str], allowed: frozenset[str]) -> list[InjuryRule]:
    spared = loaded_by(parts) - allowed - ({"walk", "yoga"} if grade == Severity.SORENESS else set())
    rules = [InjuryRule(text, spared, banned=True, grade=grade)] if spared else []
    if grade >= Severity.ILLNESS or (grade == Severity.INJURY and not parts):
        rules.insert(0, InjuryRule(text, all_but(allowed), banned=True, grade=grade))
        rules += [InjuryRule(text, allowed, easy=True, grade=grade)] if allowed else []
    return rules or [InjuryRule(text, EVERYTHING, easy=True, grade=grade)]


def allowing(rules: Sequence[InjuryRule], allowed: frozenset[str]) -> list[InjuryRule]:
    """Once the user has said what they may do: only that, and gently. Lifts still spare an injured part."""
    text = rules[0].text
    kept = [replace(rule, tags=rule.tags - allowed) if rule.grade or rule.unclear else rule for rule in rules]
    return [*(replace(rule, unclear=False) for rule in kept if rule.tags), InjuryRule(text, allowed, easy=True)]


def _clauses(text: str) -> list[str]:
    clauses = []
    for clause in _CLAUSES.split(text):
        # A list of things to avoid stays whole, while "swimming is fine, running hurts" has two things to say.
        mixed = _FINE.search(clause) or len(_AMOUNT.findall(clause)) > 1
        clauses += re.split(r",|\band\b" if _AMOUNT.search(clause) else ",", clause) if mixed else [clause]
    return [clause.strip() for clause in clauses if re.search(r"\w", clause)]


def _named(clause: str) -> frozenset[str]:
    activities = set(spoken_in(re.sub(r"\bdays running|walking lunge|tennis elbow", "", clause)))
    movements = movements_in(clause)
    if movements and re.search(r"overhead|above", clause):
        activities.discard("strength")
    if "cardio" in activities:
        activities |= set(ACTIVITIES) - {"strength", "yoga", "walk"}
    named = frozenset(activities - {"other"} | movements)
    return named or (EVERYTHING if "other" in activities and not parts_in(clause) else named)


def _read_clause(text: str, clause: str, earlier: frozenset[str]) -> list[InjuryRule]:
    """What it forbids or bounds. An ailment in it is left to `_of_ailment`."""
    named, strained, ails = _named(clause), loaded_by(parts_in(clause)), body.may_ail(clause)
    blank = InjuryRule(text, named or strained or earlier or EVERYTHING)
    unclear = InjuryRule(text, EVERYTHING, banned=True, unclear=True)
    # "Hurt my knee on Monday, 5k in" names a day and a distance, but sets no bound.
    cued = re.search(rf"\b(?:{_FORBIDS}|{_BOUNDS}|{_SPACING}|under|below|up to|rest|off)\b", clause)
    bounded = _with_bounds(blank, clause) if cued or (named and re.search(r"\d", clause) and not ails) else blank
    if bounded != blank and (named or not ails or bounded.kg):
        is_plain = named or strained or earlier or bounded.kg or re.search(r"\b(?:rest|off)\b", clause)
        rules = [replace(bounded, easy=bool(_GENTLY.search(clause))), *_listed_bans(text, clause)]
        return rules if is_plain else [*rules, unclear]
    if named and named != EVERYTHING and _ONLY.search(clause) and not ails:
        return [InjuryRule(text, all_but(named), banned=True), InjuryRule(text, named, easy=True)]
    if _GENTLY.search(clause) and not ails and (named or not strained):
        lifting = blank.tags - (EVERYTHING - {"strength"}) if "heavy" in clause else frozenset()
        return [replace(blank, easy=True), *([InjuryRule(text, lifting, banned=True)] if lifting else [])]
    if ails and not (named and (cued or re.search(_HURTS, clause))):
        return []
    if named or strained:
        return [replace(blank, banned=True)]
    if re.search(r"\b(?:complete|total|full) rest\b|\brest (?:for|until)\b|\bno (?:sports?|activity)\b", clause):
        return [InjuryRule(text, EVERYTHING, banned=True)]
    return [unclear]


def _listed_bans(text: str, clause: str) -> list[InjuryRule]:
    """In "no squats or runs over 5k", the bound may be about the last item alone."""
    if not re.search(rf"\b(?:{_FORBIDS})\b(?! (?:more|longer|further|heavier) than)", clause):
        return []
    blank = InjuryRule(text, EVERYTHING)
    items = [item for item in re.split(r",|\b(?:or|and|nor)\b", clause) if _with_bounds(blank, item) == blank]
    tags = frozenset(tag for item in items if _named(item) != EVERYTHING for tag in _named(item))
    return [InjuryRule(text, tags, banned=True)] if tags else []


def _with_bounds(rule: InjuryRule, clause: str) -> InjuryRule:
    if re.search(rf"\b(?:{_SPACING}|days running)\b", clause):
        rule = replace(rule, rest_days=_rest_days(clause))
        clause = re.sub(r"\d+ ?(?:h|hrs?|hours)\b", "", clause)
    if often := _PER_WEEK.search(clause):
        if _AMOUNT.match(often[0]) or _AMOUNT.search(clause[: often.end()].removesuffix(" week")[-14:]):
            rule = replace(rule, weekly=True)
        else:
            resting = re.search(r"rest|off", often[0])
            rule = replace(rule, per_week=max(0, 7 - int(often[1])) if resting else int(often[1]))
    elif re.search(r"\b(?:a|per|each) week|weekly", clause) and _AMOUNT.search(clause):
        rule = replace(rule, weekly=True)
    # "No running for 48 hours" gives a term, not the length of a run.
    for value, unit in _AMOUNT.findall(re.sub(r"\bfor (?:the next )?(?:24|36|48|72) ?(?:h|hrs?|hours)\b", "", clause)):
        if unit in KILOGRAMS:
            rule = replace(rule, kg=float(value) * KILOGRAMS[unit])
        elif unit in MINUTES:
            rule = replace(rule, minutes=float(value) * MINUTES[unit])
        else:
            rule = replace(rule, km=float(value) * KILOMETRES[unit])
    days = {index for index, name in enumerate(WEEKDAYS) if name in clause}
    days |= ({5, 6} if "weekend" in clause else set()) | (set(range(5)) if "weekday" in clause else set())
    if days and not re.search(r"\b(?:until|till|before|since|last|from)\b", clause):
        rule = replace(rule, days_off=frozenset(set(range(7)) - days if "only" in clause else days))
    return rule


def _rest_days(clause: str) -> int:
    if re.search(r"consecutive|days running", clause):
        return 1
    if hours := re.search(r"(\d{1,3}) ?(?:h|hrs?|hours)\b", clause):
        return max(1, -(-int(hours[1]) // 24) - 1)
    if days := re.search(r"(\d{1,2}) (?:\w+ ){0,2}(day|week)", clause):
        return max(1, int(days[1]) * (7 if days[2] == "week" else 1))
    return 7 if re.search(r"\ba week(?: off| of rest)? (?:between|after|apart)", clause) else 1


def restricts(sentence: str) -> bool:
    """Whether its words put a bound on training that outlasts the day."""
    sentence = _NOT_TRAINING.sub("", normalise(sentence)).strip(" .!")
    if (_SPARED.search(sentence) and parts_in(sentence)) or (re.search(_HURTS, sentence) and _named(sentence)):
        return True
    return not _PASSING.search(sentence) and _restricts(sentence)


def names_training(sentence: str) -> bool:
    return bool(_named(_NOT_TRAINING.sub("", normalise(sentence))))


def _restricts(sentence: str) -> bool:
    if re.search(rf"\b(?:physio\w*|surgeon|trainer)\b(?!{_OF_THE_CARER}).*\b(?:{_FORBIDS})\b", sentence):
        return True
    if re.search(rf"{WORDS.source('cues.carers')}.*take it easy|heart rate (?:under|below)|heavier than \d", sentence):
        return True
    if not _named(sentence):
        return False
    needed = re.search(rf"\b(?:needs?|must|should|have to|leave|at least|rest|only|{_FORBIDS})\b", sentence)
    spaced = needed and re.search(rf"\b(?:{_SPACING})\b", sentence)
    capped = re.search(rf"\b(?:{_BOUNDS})\b", sentence) and (_AMOUNT.search(sentence) or _PER_WEEK.search(sentence))
    sole = sentence.startswith("only ") or sentence.endswith(" only")
    if spaced or ((capped or sole) and not _REPORTING.search(sentence)):
        return True
    cues = rf"{_FORBIDS}|(?:can|should|must) only|keep|^skip|^stop|(?:given up|giving up|quit)|me off the"
    for cue in re.finditer(rf"\b(?:{cues})\b(?: (?:{_GLUE})\b)*", sentence):
        rest = sentence[cue.end() :].strip()
        if cue[0].startswith("keep") and not re.search(r"\b(?:easy|light|gentle|slow)\b", rest):
            continue
        if SPOKEN.match(rest) or movements_in(" ".join(rest.split()[: 3 if re.match("above|over ", rest) else 2])):
            return True
        if re.match(r"off.limits|banned|forbidden|\w+ out|not allowed", cue[0]) and _named(sentence[: cue.start()]):
            return True
    return False


def breaks_limit(sentence: str, limits: Sequence[str]) -> str | None:
    """The limit that a piece of advice goes against. With no log to hand, it judges the words alone."""
    rules = [rule for limit in limits for rule in read_limit(limit)]
    for clause in re.split(r"[;:]|[.,](?!\d)|\b(?:but|so|then|because|since|instead(?! of))\b", normalise(sentence)):
        advised = re.split(
            rf"\b(?:{_FORBIDS}|not|skip\w*|without|instead of|rather than|rest from|break from)\b", clause
        )[0]
        if re.search(r"\byou(?:'ve| have)? (?:ran|rode|swam|did|done|\w+ed)\b|\bbetween\b|\byesterday\b", advised):
            continue
        lifts_and_muscles = _named(advised) - EVERYTHING
        activities = set(spoken_in(advised)) - {"other"}
        tags = lifts_and_muscles | activities
        tags |= identify(advised).tags if movements_in(advised) and identify(advised).muscle else set()
        for rule in rules:
            if rule.binds(tags) and _goes_against(advised, rule):
                return rule.text
    return None


def _goes_against(advice: str, rule: InjuryRule) -> bool:
    asked = _with_bounds(InjuryRule("", EVERYTHING), advice)
    pairs = [(asked.kg, rule.kg), (asked.km, rule.km), (asked.minutes, rule.minutes), (asked.per_week, rule.per_week)]
    daily = re.search(r"every day|daily|each day|consecutive|again tomorrow|today and tomorrow", advice)
    return bool(
        rule.banned
        or any(value and cap is not None and value > cap for value, cap in pairs)
        or (daily and (rule.rest_days or rule.per_week))
        or asked.days_off & rule.days_off
        or (rule.easy and re.search(r"\b(?:hard|intense|fast|intervals?|sprints?|tempo|heavy)\b", advice))
    )

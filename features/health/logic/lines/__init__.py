"""Reads a typed line, such as "ran 5k in 28 min, knee sore" or "bench 3x8 at 60kg"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from core.errors import BLANK, Unclear
from core.language import stance
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.shorthand import spelled_out
from core.language.spans import blanked
from features.health.logic.activities import SPOKEN
from features.health.logic.lines.cardio import Figures, activity_in, check_possible, take_figures
from features.health.logic.lines.lifts import N, read_lift
from features.health.logic.lines.pieces import WORDS, Piece, TypedTime, split
from features.health.logic.lines.readings import in_hours, read_reading
from features.health.logic.lines.unread import check_remarks, check_rest
from features.health.logic.records import BodyReading, Workout
from features.health.logic.units import Units

LONGEST_LINE = 2000
Meant = Literal["workouts", "body", ""]
EFFORT = re.compile(
    rf"\b(?:rpe|effort)[ :]*(?:of |was )?({N})(?: ?/ ?10)?|(?<![\d/])({N}) ?(?:/|out of) ?10\b(?![/\d])", re.I
)
_WITH_COMPANY = re.compile(r"\W*(?:(?:for|in)\s+)*\W*(?:with|in|at|on|to|along|by|a?round|felt|feeling)\b", re.I)
_WE = re.compile(rf"^(?:me and (?:my |the )?\w+|(?:my |the )?(?!{SPOKEN.pattern})\w+ and (?:i|me))\b", re.IGNORECASE)
_A_RACE = re.compile(r"\b(?:an?|my) (?:\w+ )?(?:5|10) ?k\b|\bmiler\b", re.IGNORECASE)
_FIRST_OF_A_PERIOD = re.compile(
    r"\b(?:of (?:the|this) (?:new )?(?:week|month|year|season)|of \d{4}|since .*|in \w+ (?:days|weeks|months|years))",
    re.I,
)
_AGAIN = re.compile(r"\b(?:(?:the )?same )?again\b", re.IGNORECASE)
_A_RACE_AHEAD = re.compile(
    r"(?:(?:i|we)\b)?\W*(?:ve |have |got )+(?:an?|my) (?:\w+ )?(?:\d+ ?k|marathon|race|parkrun)(?: run| race)?"
    r" (?:on |this |next |coming )*(?!yester|today)\w+day$",
    re.IGNORECASE,
)
_MONEY = re.compile(r"[$€£]|\b(?:bucks|dollars|euros|quid|(?:spent|paid|saved) [\d.]+ ?k)\b", re.IGNORECASE)


@dataclass
class TypedLog:
    workouts: list[Workout] = field(default_factory=list)
    readings: list[BodyReading] = field(default_factory=list)


@dataclass
class _Draft:
    workout: Workout
    moment: TypedTime | None = None
    pace: float | None = None
    is_done: bool = False
    """A word says that it took place. If none does, it needs a figure."""
    notes: list[str] = field(default_factory=list)


class KindUnclear(Unclear):
    """The line has figures and no activity. Its replies are activities."""


def read_line(
    text: str, now: datetime, units: Units, names: Mapping[str, str] | None = None, meant: Meant = ""
) -> TypedLog:
    """Empty unless the text reports something done. `names` maps the keys of known exercises to their names.

    Where the text is known to be `meant` as a log, it may be worded more freely, and may raise `Unclear`.
    """
    if len(text) > LONGEST_LINE or stance.question(text):
        return TypedLog()
    try:
        return _Reader(
            in_hours(_WE.sub("we", stance.without_logging(spelled_out(text))), now), now, units, names or {}, meant
        ).read()
    except Unclear:
        if meant:
            raise
        return TypedLog()


@dataclass
class _Reader:
    text: str
    now: datetime
    units: Units
    names: Mapping[str, str]
    meant: Meant
    drafts: list[_Draft] = field(default_factory=list)
    readings: list[BodyReading] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Remarks that came before any workout."""
    moment: TypedTime | None = None
    """The last that the line named."""
    waiting: Figures = field(default_factory=Figures)
    """Figures that came before their activity."""

    def read(self) -> TypedLog:
        is_real, is_of_another = True, stance.someone_else(self.text)
        unread = []
        for typed in split(self.text):
            if _is_unreal(typed) or _A_RACE_AHEAD.match(typed):
                is_real = False
            elif _tells_of_a_deed(typed) and (not is_of_another or typed.lower().startswith("i ")):
                is_real = True
            if not (is_real and self._take(typed)):
                self._note(typed)
                unread += [typed] if is_real else []
        if self.waiting and self.meant == "workouts" and not self.drafts:
            self._start_from_remarks(unread)
        drafts = [d for d in self.drafts if d.is_done or d.workout.minutes or d.workout.km or d.workout.sets]
        if self.waiting and self.meant == "workouts" and not drafts and not self.readings:
            raise KindUnclear("What kind of workout was it?", f"{BLANK} {self.text}", ["run", "walk", "ride", "swim"])
        if self.meant and (drafts or self.readings):
            check_remarks(unread, self.text, [draft.workout for draft in drafts])
        workouts = [self._finished(draft, drafts[-1].moment) for draft in drafts]
        days = [*(workout.at.date() for workout in workouts), *(reading.date for reading in self.readings)]
        return TypedLog() if any(day > self.now.date() for day in days) else TypedLog(workouts, self.readings)

    def _start_from_remarks(self, remarks: list[str]) -> None:
        """In "first swim in ages! 800 m in 25 min", only a remark says what the figures are of."""
        naming = [remark for remark in remarks if activity_in(remark)]
        if len(naming) != 1 or WORDS.has(self.text, "workouts.false"):
            return
        piece = Piece(naming[0])
        piece.text = _FIRST_OF_A_PERIOD.sub("", piece.text)
        piece.take_moment(self.now)
        self._start(activity_in(naming[0]) or "other", piece)
        self._add_figures(self.waiting, piece, is_new=True)

    def _note(self, typed: str) -> None:
        (self.drafts[-1].notes if self.drafts else self.notes).append(typed)

    def _take(self, typed: str) -> bool:
        """Whether the piece was read. One that also holds a remark adds that to the note itself."""
        effort = EFFORT.search(typed)
        rest = blanked(typed, [slice(*effort.span())]) if effort else typed
        is_read = False
        for reader in (self._body, self._lift, self._cardio, self._day):
            if is_read := reader(piece := Piece(rest), typed):
                break
        if is_read and self.meant:
            check_rest(piece)
        if effort and self.drafts:
            self.drafts[-1].workout = replace(self.drafts[-1].workout, effort=float(effort[1] or effort[2]))
        return is_read or (bool(effort) and not Piece(rest).words())

    def _body(self, piece: Piece, typed: str) -> bool:
        is_named = WORDS.has(typed, "body.sleep", "body.weight")
        context = typed if is_named or self.drafts else self.text
        if self.meant == "body" and not WORDS.has(context, "body.sleep", "body.weight"):
            context = "sleep" if piece.quantities("duration") else "weight" if piece.quantities("mass") else ""
        if not WORDS.has(context, "body.sleep", "body.weight"):
            return False
        reading = read_reading(piece, self.now, self.units, context)
        if reading and self.moment and not piece.moment and reading.kind == "weight" and not self.moment.is_night:
            reading = replace(reading, date=self.moment.at.date())
        self.readings += [reading] if reading else []
        return reading is not None

    def _lift(self, piece: Piece, typed: str) -> bool:
        session = next((draft for draft in reversed(self.drafts) if draft.workout.type == "strength"), None)
        lift = read_lift(piece, self.now, self.units, self.names, session.workout.sets if session else ())
        if not lift:
            return False
        if not session or (piece.moment and session.moment and piece.moment.at.date() != session.moment.at.date()):
            session = self._start("strength", piece)
        old = session.workout
        session.workout = replace(old, sets=(*old.sets, *lift.sets), minutes=lift.minutes or old.minutes)
        session.moment = session.moment or piece.moment
        session.notes += [typed] if lift.has_remark else []
        return True

    def _cardio(self, piece: Piece, typed: str) -> bool:
        if WORDS.has(typed, "workouts.false") or _MONEY.search(typed):
            return False
        activity = activity_in(piece.text)
        if not activity_in(self.text) and _A_RACE.search(piece.text) and (self.meant or _tells_of_a_deed(typed)):
            activity = "run"
        if not activity:
            return self._figures_alone(piece)
        self._check_bare_number(piece)
        figures = take_figures(piece, activity, self.now, self.units)
        is_counted = bool(self.meant and piece.quantities("count"))  # laps or steps, which go in the note
        if not (is_counted or self._is_workout(piece, figures)) or (piece.quantities("number") and not figures):
            return False
        word = SPOKEN.search(piece.text)
        draft = self._draft_for(activity, piece, is_a_place=not figures and not _tells_of_a_deed(typed))
        if word and activity == "sport":
            draft.workout = replace(draft.workout, title=word[0].title())
        draft.moment = piece.moment or draft.moment
        piece.text = SPOKEN.sub(" ", piece.text)
        # "Tennis on Saturday" may as well be a plan.
        is_past = bool(self.meant and piece.moment and piece.moment.at < self.now and WORDS.has(typed, "workouts.past"))
        is_an_errand = activity == "walk" and piece.words() and not self.meant
        draft.is_done |= is_counted or is_past or (_tells_of_a_deed(typed) and not is_an_errand)
        self._add_figures(self.waiting, piece)
        self._add_figures(figures, piece, is_new=True)
        self.waiting = Figures()
        if piece.words() or re.search(r"\d", piece.text):
            draft.notes.append(typed)
        return True

    def _figures_alone(self, piece: Piece) -> bool:
        if not re.search(r"\d", piece.text) and not piece.quantities("duration", "distance"):
            return False
        last = self.drafts[-1] if self.drafts else None
        figures = take_figures(piece, last.workout.type if last else None, self.now, self.units)
        if last and last.workout.km and figures.km and piece.words() in (["back"], ["home"], ["back", "home"]):
            minutes = last.workout.minutes and figures.minutes and last.workout.minutes + figures.minutes
            last.workout = replace(last.workout, km=last.workout.km + figures.km, minutes=minutes)
            return True
        is_told = bool(
            last and not (last.workout.km or last.workout.minutes) and piece.words() in (["back"], ["there"])
        )
        if figures and piece.words() and self._is_the_result(piece, figures):
            self._note(piece.typed)
            is_told = True
        return bool(figures) and (is_told or not piece.words()) and self._add_figures(figures, piece)

    def _is_the_result(self, piece: Piece, figures: Figures) -> bool:
        """As in "ended up doing 35 km in 1h30", where no workout has figures yet."""
        has_figures = any(draft.workout.km or draft.workout.minutes or draft.workout.sets for draft in self.drafts)
        if self.meant != "workouts" or has_figures or self.waiting or not activity_in(self.text):
            return False
        return bool(figures.km and figures.minutes) and not piece.words("workouts.plain", "workouts.results")

    def _check_bare_number(self, piece: Piece) -> None:
        """As in "ran 5 this morning"."""
        word = SPOKEN.search(piece.text)
        for number in piece.quantities("number") if word and self.meant else ():
            is_next = word and piece.text[word.end() : number.where.start] in (" ", " for ")
            if is_next and not re.match(r"\s?(?:x|[ap]\.?m\b)", piece.text[number.where.stop :], re.IGNORECASE):
                said, unit = piece.text[number.where], "miles" if self.units.imperial else "km"
                if not piece.quantities("distance", "duration"):
                    raise Unclear(f"{said} what?", self.text.replace(said, f"{said} {BLANK}", 1), [unit, "minutes"])

    def _draft_for(self, activity: str, piece: Piece, is_a_place: bool) -> _Draft:
        """The last one again after a heading ("leg day: ..."), or where "at the gym" says only where it was."""
        last = self.drafts[-1] if self.drafts else None
        if last and is_a_place and activity in ("other", "strength"):
            return last
        is_heading = last and last.workout.type in (activity, "other") and not (last.workout.minutes or last.workout.km)
        if not last or not is_heading or (last.moment and piece.moment):
            return self._start(activity, piece)
        last.workout = replace(last.workout, type=activity)
        return last

    def _is_workout(self, piece: Piece, figures: Figures) -> bool:
        """There is no run in "ran a shop", while "ran with Bo for an hour" and "went for a lovely 5k run" are runs."""
        word = SPOKEN.search(piece.text)
        if not word:
            return bool(figures) and (bool(self.meant) or not piece.words())
        before, after = Piece(piece.text[: word.start()]), Piece(SPOKEN.sub(" ", piece.text[word.end() :]))
        if figures and self.meant == "workouts":
            return True
        is_described = (figures or self.meant) and re.search(r"\b(?:went|did|had)\b.*\ban?\b", before.text, re.I)
        if before.words() and not (is_described and len(before.words()) < 3):
            return False
        return bool(figures.km or not after.words() or _WITH_COMPANY.match(after.text))

    def _add_figures(self, figures: Figures, piece: Piece, is_new: bool = False) -> bool:
        """To the workout before them. If it has such figures already, they are another of its kind."""
        if not figures:
            return True
        if not self.drafts:
            held = self.waiting
            if (held.km and figures.km) or (held.minutes and figures.minutes):
                return False
            self.waiting = Figures(figures.minutes or held.minutes, figures.km or held.km, figures.pace or held.pace)
            self.moment = piece.moment or self.moment
            return True
        draft = self.drafts[-1]
        if not is_new and figures.km and draft.workout.km and WORDS.has(self.text, "workouts.stages"):
            minutes = figures.minutes and draft.workout.minutes and figures.minutes + draft.workout.minutes
            draft.workout = replace(draft.workout, km=draft.workout.km + figures.km, minutes=minutes)
            return True
        if not is_new and ((figures.km and draft.workout.km) or (figures.minutes and draft.workout.minutes)):
            if not (piece.moment or figures.km):
                return False
            draft = self._start(draft.workout.type, piece)
        old = draft.workout
        draft.workout = replace(old, minutes=figures.minutes or old.minutes, km=figures.km or old.km)
        draft.pace, draft.moment = figures.pace or draft.pace, draft.moment or piece.moment
        return True

    def _day(self, piece: Piece, _typed: str) -> bool:
        """A piece that says only when: "Yesterday, ran 5k", or the second day of "on Monday and Wednesday"."""
        if re.search(r"\bsince\b", piece.text, re.IGNORECASE) or len(piece.words()) > 4:
            return False
        try:
            piece.take_moment(self.now)
        except Unclear:
            return False
        if piece.moment:
            piece.take(_AGAIN)
        if not piece.moment or piece.words():
            return not piece.moment and not piece.words() and not re.search(r"\d", piece.text) and not self.drafts
        self.moment = piece.moment
        last = self.drafts[-1] if self.drafts else None
        if last and last.moment and last.moment.at.date() != piece.moment.at.date() and not piece.moment.has_time:
            self.drafts.append(replace(last, moment=piece.moment, notes=[]))
        elif last and not last.moment:
            last.moment = piece.moment
        return True

    def _start(self, activity: str, piece: Piece) -> _Draft:
        self.moment = piece.moment or self.moment
        self.drafts.append(_Draft(Workout(self.now, activity), self.moment, notes=self.notes))
        self.notes = []
        return self.drafts[-1]

    def _finished(self, draft: _Draft, last: TypedTime | None) -> Workout:
        """In "ran and swam yesterday", the day at the end is that of both."""
        moment, workout = draft.moment or (last and replace(last, has_time=False)) or TypedTime(self.now), draft.workout
        if draft.pace and workout.km and not workout.minutes:
            workout = replace(workout, minutes=draft.pace * workout.km)
        elif draft.pace and workout.minutes and not workout.km:
            workout = replace(workout, km=workout.minutes / draft.pace)
        check_possible(workout, self.units)
        return replace(workout, at=moment.at, timed=moment.has_time, note=", ".join(draft.notes))


def _tells_of_a_deed(typed: str) -> bool:
    return (
        ENGLISH.has(typed, "clauses.past_verbs")
        or WORDS.has(typed, "workouts.done")
        or bool(re.search(r"[a-z]{2}ed\b", typed))
    )


def _is_unreal(typed: str) -> bool:
    """A plan, a habit, someone else's deed, or one that was not done. "Ran 5k without stopping" was done."""
    first = SPOKEN.search(typed) or re.search(r"\d", typed)
    opening = typed[: first.end()] if first else typed
    is_denied = any(negation.kind != "except" for negation in find_negations(opening)) and bool(first)
    is_told = stance.is_own_report(opening if _tells_of_a_deed(opening) else typed) and not stance.habit(typed)
    return is_denied or not is_told or bool(stance.request(typed) and not WORDS.has(typed, "workouts.done"))

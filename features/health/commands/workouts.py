"""Logs, corrects and deletes workouts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core import wording
from core.cards import Answer
from core.errors import BLANK, Unclear
from core.language import edits, stance, timephrases
from core.language.edits import Amendment
from core.language.lexicon import ENGLISH
from core.language.quantities import Quantity, find_quantities
from core.language.spans import blanked, left_over
from core.language.timephrases import Phrase
from core.language.unread import check_read, find_unread, not_placed
from core.language.words import terms
from features.health.logic.activities import SPOKEN
from features.health.logic.analysis import analyse, describe
from features.health.logic.exercises import identify
from features.health.logic.lines.cardio import activity_in, check_possible
from features.health.logic.lines.pieces import WORDS, Piece
from features.health.logic.records import MAX_SETS, Set, Workout
from features.health.logic.units import MILE, POUND, Units
from features.health.services import editing, history
from features.shared import choosing
from features.shared.choosing import KnownRecord, Records
from features.shared.commands import Instruction, ask, confirm, done
from features.shared.context import Context

RECENT = 200
_STOPWATCH = re.compile(r"(?<!at )\b(?:(\d):)?(\d{1,3}):(\d\d)\b(?!\s?[ap]m)")
_ONTO_A_RECORD = re.compile(r"\badd [\d.]+ ?\w* (?:more )?(?:on)?to (?!(?:my|the) (?:\w+ )?(?:log|workouts))", re.I)
_AFTER_FIGURES = re.compile(r"\d ?(?:k|km|mi|miles?|m|mins?|minutes|h|hrs?|hours?) ([a-z]{3,})\W*$")
_NAMES_THE_LOG = re.compile(r"\b(?:workouts?|training|exercise)\b", re.IGNORECASE)


@dataclass(frozen=True)
class NewValues:
    quantities: Sequence[Quantity]
    minutes: float | None
    when: Phrase | None
    activity: str | None


def run(context: Context, instruction: Instruction) -> Answer | None:
    text = instruction.text
    if instruction.verb == "add" and (more := _ONTO_A_RECORD.search(text)):
        raise not_placed(more[0], "Say what it should be, as in “yesterday's run was 35 minutes”.")
    if instruction.verb == "add" and _restates(context, text):
        instruction = replace(instruction, verb="change")
    elif instruction.verb == "change" and _tells_of_a_new_one(context, text):
        instruction = replace(instruction, verb="add")
    if instruction.verb in ("add", "finish"):
        line = editing.read(context, text, meant="workouts")
        if word := _strange_word(context, line.workouts):
            confirm(
                instruction, f"I do not know “{word}”. Should I log the rest, and keep that as a note?", "Yes, log it"
            )
        answer = editing.log(context, line)
        if not answer and stance.without_logging(text) != text and SPOKEN.search(text):
            named = "" if activity_in(text) == "other" else stance.without_logging(text)
            return ask("What did you do, and how far or for how long?", f"log {named} {BLANK}")
        return answer
    instruction = replace(instruction, message=_by_kind(instruction.message or text))
    records = _workouts(context, text)
    answer = (
        _remove(context, instruction, records)
        if instruction.verb == "remove"
        else _change(context, instruction, records)
    )
    if (
        not answer
        and edits.verb_of(text)
        and (SPOKEN.search(text) or _NAMES_THE_LOG.search(text))
        and instruction.verb == "remove"
        and _NAMES_THE_LOG.search(text)
    ):
        return ask("I found no such workout, so nothing was changed.")
    return answer


def _strange_word(context: Context, workouts: Sequence[Workout]) -> str | None:
    """One that ends a line straight after its figures may well say when, or how often. Elsewhere it is a remark."""
    encoder = context.machine.models.encoder.value
    last_words = [match[1] for workout in workouts if (match := _AFTER_FIGURES.search(workout.note))]
    for word in last_words:
        is_read = SPOKEN.search(word) or not Piece(word).words() or timephrases.find(word, context.now)
        if encoder and not is_read and not any(map(encoder.knows, [word, *terms(word)])):
            return word
    return None


def _restates(context: Context, text: str) -> bool:
    """In "Monday's run was 6 km" a run that is logged for that day is meant, and else a new one."""
    records = _workouts(context, text)
    for edit in edits.read_edits(text):
        if edit.pivot == "was" and _read_values(edit, context.now):
            pointer = records.pointer(_by_kind(edit.target))
            is_any_day = pointer.times or pointer.wants_first or edit.old or re.match(r"(?i)that\b", text)
            fits = records.fitting(pointer) if pointer.words else []
            return any(is_any_day or one.record.at.date() == context.today for one in fits)
    return False


def _tells_of_a_new_one(context: Context, text: str) -> bool:
    """ "Yesterday's ride was lovely, 30 km in 75 min" corrects nothing when that day has no ride."""
    if edits.verb_of(text) or edits.is_correction(text) or not timephrases.find(text, context.now, "past"):
        return False
    logged = {(one.day, one.workout.type) for one in history.log(context)}
    told = editing.read(context, text, meant="workouts").workouts
    return bool(told) and all(one.km and one.minutes and (one.at.date(), one.type) not in logged for one in told)


def recognises(context: Context, text: str) -> bool:
    """A workout with its figures, and no other words. "Runs over 10k" is a question."""
    if re.search(r"(?i)\bwas\b.*\d", text) and not stance.question(text) and _restates(context, text):
        return True
    if WORDS.has(text, "records.asking") or not find_quantities(text):
        return False
    found = editing.read(context, text).workouts
    if found and find_unread(text, "day") and ENGLISH.pattern("clauses.past_verbs").match(text):
        return True  # so that `run` asks for the day
    return bool(found) and all((one.sets or one.km or one.minutes) and one.note != text for one in found)


def _by_kind(text: str) -> str:
    """With "jog" as "run", since that is what the log calls it."""
    return SPOKEN.sub(
        lambda word: word[0] if word.lastgroup in ("sport", None) else word.lastgroup.replace("other", "workout"), text
    )


def _workouts(context: Context, text: str) -> Records[Workout]:
    log, units = history.log(context), history.units(context)
    spans = [phrase.span for phrase in timephrases.find_all(text, context.now, "past")]
    older = [one for one in log[:-RECENT] if any(span.start <= one.workout.at < span.end for span in spans)]
    candidates = [
        KnownRecord(
            one.workout,
            f"workout:{one.workout.id}",
            f"{describe(one, units)}, {wording.day(one.day)}",
            _by_kind(" ".join([one.workout.type, one.workout.title, *{s.exercise for s in one.workout.sets}])),
            one.workout.at,
            _figures(one.workout),
        )
        for one in reversed([*older[-RECENT:], *log[-RECENT:]])
    ]
    return Records("workout", candidates, context.now, _plain, expect=["distance", "mass"])


def _plain(text: str) -> list[slice]:
    return WORDS.find(text, "records.workout")


def _figures(workout: Workout) -> list[float]:
    km, kilos = workout.km or 0, {one.kg for one in workout.sets if one.kg}
    counts = [
        *{one.reps for one in workout.sets},
        len(workout.sets),
        *(len(sets) for sets in _by_exercise(workout).values()),
    ]
    figures = [
        km,
        km / MILE,
        km * 1000,
        workout.minutes,
        workout.effort,
        *kilos,
        *(kg / POUND for kg in kilos),
        *counts,
    ]
    return [figure for figure in figures if figure]


def _by_exercise(workout: Workout) -> dict[str, list[Set]]:
    grouped: dict[str, list[Set]] = {}
    for one in workout.sets:
        grouped.setdefault(one.exercise, []).append(one)
    return grouped


def _exercises_in(text: str, workout: Workout) -> list[str]:
    """The workout's exercises that share the most words with the text."""
    said = {word for piece in text.split() for word in identify(piece).key.split()}
    shared = {name: len(said & set(identify(name).key.split())) for name in _by_exercise(workout)}
    return [name for name, count in shared.items() if count and count == max(shared.values())]


def _remove(context: Context, instruction: Instruction, records: Records[Workout]) -> Answer | None:
    found = choosing.to_remove(records, replace(instruction, text=_by_kind(instruction.text)))
    removed = []
    for one in found:
        names = _exercises_in(instruction.text, one.record)
        if names and (rest := tuple(s for s in one.record.sets if s.exercise not in names)):
            editing.save(context, replace(one.record, sets=rest, edited=True))
            removed.append(f"{wording.listing(names)} from the session on {wording.day(one.record.at)}")
        else:
            editing.delete(context, [one.record.id])
            removed.append(one.label)
    return done("health", f"Deleted: {'; '.join(removed)}.", [one.source for one in found]) if found else None


def _change(context: Context, instruction: Instruction, records: Records[Workout]) -> Answer | None:
    units = history.units(context)

    def attempt(edit: Amendment) -> Answer | None:
        values = _read_values(edit, context.now)
        old = "" if re.fullmatch(r"(?i)kms?|kilomet\w+|miles?", edit.old) else edit.old
        one = values and records.pick(instruction, _by_kind(f"{edit.target} {old}"))
        if not (values and one):
            return None
        check_read(edit.new, "difference")
        if one.record.bare:
            raise Unclear("Say first which units this workout's file used, on the Health page.")
        new = _corrected(one.record, values, edit, units)
        if new == one.record:
            return None
        check_possible(new, units)
        saved = editing.save(context, replace(new, edited=True))
        now = f"{describe(analyse(saved, {}, {}), units)}, {wording.day(saved.at)}"
        effort = f", effort {saved.effort:g}" if saved.effort and saved.effort != one.record.effort else ""
        return done("health", f"Changed {one.label}. It is now: {now}{effort}.", [one.source])

    if answer := choosing.first_edit(instruction.text, attempt):
        return answer
    order = _by_kind(edits.order_clause(instruction.text))
    if edits.verb_of(instruction.text) and (one := records.pick(instruction, order)):
        completes = f"change the {one.record.type} on {one.record.at:%Y-%m-%d} to {BLANK}"
        raise Unclear(f"What should it be? It is now: {one.label}.", completes)
    return None


def _read_values(edit: Amendment, now: datetime) -> NewValues | None:
    if edit.pivot in ("for", "with", "by", "under", "in", "until", "till"):
        return None
    text, minutes = edit.new, None
    if watch := _STOPWATCH.search(text):
        minutes = int(watch[1] or 0) * 60 + int(watch[2]) + int(watch[3]) / 60
        text = blanked(text, [slice(*watch.span())])
    timephrases.check(text, now, "past")
    when = timephrases.find(text, now, "past")
    text = blanked(text, [when.where] if when else [])
    quantities = find_quantities(text, ["distance", "mass"])
    used = [*(found.where for found in quantities), *(slice(*word.span()) for word in SPOKEN.finditer(text))]
    used += [
        *edits.wording(text),
        *_plain(text),
        *ENGLISH.find(text, "filler.hedges"),
        *WORDS.find(text, "records.more"),
    ]
    values = NewValues(quantities, minutes, when, activity_in(text))
    has_any = quantities or minutes or when or values.activity or re.search(r"(?i)\b(?:miles|km)\b", text)
    return values if has_any and not left_over(text, used) else None


def _corrected(workout: Workout, values: NewValues, edit: Amendment, units: Units) -> Workout:
    new = workout
    if values.activity and values.activity != "other":
        word = SPOKEN.search(edit.new)
        title = word[0].title() if word and values.activity == "sport" else ""
        new = replace(new, type=values.activity, title=title) if values.activity != new.type or title else new
    if when := values.when:
        if (when.span.end - when.span.start).days > 1:
            raise Unclear("On which day was it?", f"{edit.target} was on {BLANK}")
        day = when.span.start.date() if when.has_day else new.at.date()
        clock = when.span.start if when.has_time else new.at
        new = replace(new, at=datetime.combine(day, clock.time()), timed=new.timed or when.has_time)
    if new.km and not values.quantities and edit.old and (unit := re.search(r"(?i)\b(?:(miles)|km)\b", edit.new)):
        new = replace(new, km=new.km * MILE if unit[1] else new.km / MILE)
    for quantity in values.quantities:
        new = _with_figure(new, quantity, edit, units)
    if values.minutes:
        is_hours = values.minutes < 10 and (not new.km or values.minutes / new.km < 1.5)
        new = replace(new, minutes=values.minutes * 60 if is_hours else values.minutes)
    return new


def _with_figure(workout: Workout, quantity: Quantity, edit: Amendment, units: Units) -> Workout:
    field, value = _field_of(workout, quantity, edit, units), float(quantity.value)
    if field == "km":
        return replace(workout, km=quantity.standard if quantity.unit else value * units.km)
    if field == "minutes":
        return replace(workout, minutes=quantity.standard)
    if field == "effort":
        return replace(workout, effort=value)
    grouped = _by_exercise(workout)
    names = _exercises_in(edit.target, workout) or list(grouped)
    if not names:
        return workout
    if len(names) > 1:
        raise Unclear("For which exercise?", f"the {BLANK} on {workout.at:%Y-%m-%d} was {edit.new}", names[:5])
    sets = grouped[names[0]]
    if field == "sets":
        grouped[names[0]] = (sets + sets[-1:] * MAX_SETS)[: int(value)]
    elif field == "reps":
        grouped[names[0]] = [one._replace(reps=int(value)) for one in sets]
    else:
        kg, top = quantity.standard if quantity.unit else value * units.kg, max(one.kg or 0 for one in sets)
        grouped[names[0]] = [one._replace(kg=kg) if (one.kg or 0) == top else one for one in sets]
    return replace(workout, sets=tuple(one for sets in grouped.values() for one in sets))


def _field_of(workout: Workout, quantity: Quantity, edit: Amendment, units: Units) -> str:
    """A bare number goes to the field that is named, or that holds the old value."""
    known = {"distance": "km", "duration": "minutes", "mass": "kg"}.get(quantity.dimension) or quantity.unit
    if known in ("km", "minutes", "kg", "reps", "sets"):
        return known
    said = f"{edit.target} {edit.new}".lower()
    names = {
        "km": "distance",
        "minutes": "time|duration|took|lasted",
        "effort": "effort|rpe",
        "kg": "weight",
        "reps": "reps",
    }
    if not known and (
        named := next((field for field, name in names.items() if re.search(rf"\b(?:{name})\b", said)), None)
    ):
        return named
    olds = find_quantities(edit.old, ["distance", "mass"])
    if not known and olds and olds[0].unit:
        return _field_of(workout, olds[0], edit, units)
    held = [("km", (workout.km or 0) / units.km), ("minutes", workout.minutes or 0)]
    held += [pair for one in workout.sets for pair in (("kg", (one.kg or 0) / units.kg), ("reps", one.reps or 0))]
    fields = {field for field, value in held if olds and abs(value - float(olds[0].value)) < 0.06}
    if not olds and not workout.sets:  # a slip is seldom far from the truth
        fields = {field for field, value in held if value / 1.5 < quantity.value < value * 1.5}
    if not known and (len(fields) == 1 or (workout.sets and quantity.value > 25)):
        return fields.pop() if len(fields) == 1 else "kg"
    replies = (
        ["reps", "lb" if units.imperial else "kg"] if workout.sets else ["miles" if units.imperial else "km", "minutes"]
    )
    raise Unclear(f"{quantity.value} what?", f"make {edit.target} {quantity.value} {BLANK}", replies)

"""Reads the sets of one exercise: "bench 3x8 at 60kg", "squat 5x5 100", "pull ups 8, 7, 6"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from core.errors import Unclear
from core.language.lexicon import ENGLISH
from features.health.logic.body import may_ail
from features.health.logic.exercises import full_name, identify
from features.health.logic.lines.pieces import WORDS, Piece
from features.health.logic.records import MAX_SETS, Set
from features.health.logic.units import KILOGRAMS, MINUTES, Units, either

MOST_SETS_AT_ONCE, MOST_USUAL_REPS, LONGEST_NAME = 12, 30, 5
N = r"(?<![\d.:])\d{1,6}(?:\.\d+)?"
KG = either(KILOGRAMS)
_SCHEME = re.compile(
    rf"({N}) ?({KG})? ?(?:x|sets? (?:of|x)|sets?(?= \d+ ?reps)"
    rf"|for(?! \d+(?: ?(?:sets?|x)|(?:, ?|,? and |/)\d{{1,2}}(?![\d.]| ?(?:for|x|{KG}))))|by) ?({N})"
    rf"(?: ?({KG}|s|secs?|seconds|mins?|reps?)\b)?"
    rf"(?: ?x ?({N})(?: ?({KG})\b)?)?(?!\d| ?(?:k|km|m|mi|miles?|minutes|hours?)\b)",
    re.IGNORECASE,
)
_LOAD = re.compile(rf"({N}) ?({KG})\b|(?:\bat|@|\bwith|\+) ?({N})(?![\d:]|\.\d| ?(?:[ap]m|{KG})\b)", re.IGNORECASE)
_SETS = re.compile(rf"({N}) ?sets?\b", re.IGNORECASE)
_COUNTS = r"(?<![\d.:])\d{1,4}(?:(?:, ?|,? and |/)\d{1,3})"
_REPS = re.compile(rf"({_COUNTS}*) ?(?:reps?|times)\b|({_COUNTS}+)(?![\d.:])", re.IGNORECASE)
_NUMBER = re.compile(rf"{N}(?![\d:])")
_A_PAIR = re.compile(r"\b(?:with|using|at) (?:the )?(\d\d(?:\.5)?)'?s\b(?! rest)", re.IGNORECASE)
_REPS_AT_A_LOAD = re.compile(
    rf"^((?!.*\bsets?\b)[a-z' -]*?(?<!\bx )(?<!\bat )(?:[12]?\d)) (?=(?:at|@) ?\d{{2,3}}(?:\.\d+)? ?(?:{KG})?$)",
    re.IGNORECASE,
)
_DECIMAL_COMMA = re.compile(rf"(?<=\d),(?=\d\d? ?(?:{KG})\b)", re.IGNORECASE)


@dataclass(frozen=True)
class TypedLift:
    sets: Sequence[Set]
    minutes: float | None
    has_remark: bool


def read_lift(
    piece: Piece, now: datetime, units: Units, names: Mapping[str, str], earlier: Sequence[Set]
) -> TypedLift | None:
    """With no name of its own, it goes on with the exercise of the `earlier` sets."""
    piece.in_digits()
    piece.text = _A_PAIR.sub(r"at \1", piece.text)
    piece.text = _DECIMAL_COMMA.sub(".", piece.text)
    piece.text = _REPS_AT_A_LOAD.sub(r"\1 reps ", piece.text)
    is_bodyweight = WORDS.has(piece.text, "lifts.bodyweight")
    groups = list(iter(lambda: _take_scheme(piece, units, is_bodyweight), None))
    minutes = piece.take_minutes()
    held = minutes if not groups and WORDS.has(piece.text, "lifts.held") else None
    is_a_rest = bool(minutes and not held and (minutes < 1 or re.search(r"\brest\b", piece.text, re.IGNORECASE)))
    piece.text = re.sub(r"\brest\b", "", piece.text, flags=re.IGNORECASE)
    times, reps = (None, None) if groups else (piece.take(_SETS), piece.take(_REPS))
    is_counted = bool(groups or times or reps)
    load = piece.take(_LOAD) if is_counted or re.search(rf"\d ?(?:{KG})\b", piece.text, re.IGNORECASE) else None
    if piece.quantities("distance", "money"):
        return None
    piece.take_moment(now)
    leads = bool(re.search(r"\d\s+[^\W\d]", piece.text))
    bare = [float(match[0]) for match in iter(lambda: piece.take(_NUMBER), None)]
    words, has_remark = _name_in(piece)
    name = full_name(" ".join(words)) if words else earlier[-1].exercise if earlier and is_counted else ""
    is_in_full = bool(groups and (load or bare))
    if not (is_counted or load or held or bare) or not _is_exercise(name, words, names, is_in_full):
        return None

    kg = _kg(load[1] or load[3], load[2], units) if load else None
    counts: list[int | None] = [int(count) for count in re.findall(r"\d+", reps[1] or reps[2])] if reps else []
    if kg and len(bare) > 1 and not (groups or counts) and max(bare) <= MOST_USUAL_REPS:  # "80kg 5 5 4"
        counts, bare = [int(count) for count in bare], []
    if len(bare) == 1 and counts and kg is None and not groups and not is_bodyweight:
        kg = bare.pop() * units.kg
    if bare and not (groups or counts or held) and (kg or is_bodyweight or leads):
        counts = [int(bare.pop())]
    if bare and kg is None and not any(one.kg for _, one in groups) and (is_counted or counts or name[-1] != "s"):
        kg = bare.pop() * units.kg
    if bare:
        raise Unclear(f"What is the {bare[0]:g} in “{piece.typed}”? Say it as in “{name.lower()} 3x8 at 60 kg”.")
    if not (kg or is_bodyweight):
        groups = _with_loads(groups, piece, units)
    if WORDS.has(piece.typed, "lifts.unweighed") and not re.search(rf"\d ?(?:{KG})\b", piece.typed, re.IGNORECASE):
        raise Unclear(f"How much did that weigh? Say it as in “{name.lower()} 3x8 at 60 kg”.")
    repeats = int(float(times[1])) if times and len(counts) < 2 else 1
    groups = groups or [(repeats, Set("", count, seconds=held and held * 60)) for count in counts or [None]]
    name = names.get(identify(name).key, name)
    sets = [one._replace(exercise=name, kg=one.kg or kg) for n, one in groups for _ in range(min(n, MAX_SETS + 1))]
    return TypedLift(sets, None if held or is_a_rest else minutes, has_remark or is_a_rest) if sets else None


def _with_loads(groups: list[tuple[int, Set]], piece: Piece, units: Units) -> list[tuple[int, Set]]:
    """Few people do sets of 60, so "8x60" is 8 reps at 60. In "2x20kg 3x10", the first pair is two dumbbells."""
    if len(groups) == 2 and groups[0][0] == 1 and groups[0][1].reps == 2 and groups[0][1].kg and not groups[1][1].kg:
        return [(groups[1][0], groups[1][1]._replace(kg=groups[0][1].kg))]
    loaded = []
    for count, one in groups:
        if one.kg or not one.reps or one.reps <= MOST_USUAL_REPS or re.search(r"(?i)rep|set", piece.typed):
            loaded.append((count, one))
        elif count > 5 or len(groups) > 1 or one.reps > 2 * MOST_USUAL_REPS:
            loaded.append((1, Set("", count, one.reps * units.kg)))
        else:
            raise Unclear(f"Is {one.reps} the reps or the weight? Say it with “reps” or with its unit.")
    return loaded


def exercise_named(words: str) -> str:
    """Its name in the log, or nothing if the words are no exercise that LifeOS knows."""
    name = full_name(words)
    return name if words and _is_exercise(name, words.lower().split(), {}, is_in_full=False) else ""


def _kg(value: str, unit: str | None, units: Units) -> float:
    return float(value) * (KILOGRAMS[unit.lower()] if unit else units.kg)


def _take_scheme(piece: Piece, units: Units, is_bodyweight: bool) -> tuple[int, Set] | None:
    """Reads 3x8, 3 sets of 8, 3x45s, 60kg x 8, 60x8x3 and 3x8x60, as a number of sets and one of them."""
    match = piece.take(_SCHEME)
    if not match:
        return None
    first, first_unit, second, second_unit, third, third_unit = match.groups()
    unit = (second_unit or "").lower()
    if unit in KILOGRAMS:
        return 1, Set("", int(float(first)), _kg(second, unit, units))
    if is_bodyweight and not first_unit and float(first) > MOST_SETS_AT_ONCE >= float(second):
        return int(float(second)), Set("", int(float(first)))
    if first_unit or "." in first or float(first) > MOST_SETS_AT_ONCE:
        sets, reps = int(float(third or 1)), int(float(second))
        sets, reps = (reps, sets) if third and reps <= 5 < sets else (sets, reps)  # 60x3x8
        return sets, Set("", reps, _kg(first, first_unit, units))
    kg = _kg(third, third_unit, units) if third else None
    if unit in MINUTES:
        return int(first), Set("", None, kg, float(second) * MINUTES[unit] * 60)
    return int(first), Set("", int(float(second)), kg)


def _name_in(piece: Piece) -> tuple[list[str], bool]:
    """The words that name the exercise, and whether a remark stands beside them."""
    words = piece.words()
    known = (end for end in range(1, min(len(words), 12) + 1) if identify(" ".join(words[:end])).muscle)
    end = next(known, 0)
    text = piece.text.lower()
    is_felt = bool(may_ail(text) or re.search(r"\b(?:felt|feeling)\b", text))
    has_more = end and re.search(rf"\b{re.escape(words[end - 1])}\b(?: press)?\s+(?:at|with|in|for|on)\s+\w", text)
    if not end or not (is_felt or (has_more and len(words) > end)):
        return words, is_felt
    start = end - 1
    while start and WORDS.pattern("lifts.modifiers").fullmatch(words[start - 1]):
        start -= 1
    return words[start : end + (words[end : end + 1] == ["press"])], True


def _is_exercise(name: str, words: Sequence[str], names: Mapping[str, str], is_in_full: bool) -> bool:
    """A name that is not known needs the full form, as in "zercher carry 3x10 at 40kg"."""
    exercise = identify(name)
    if not name or exercise.activity != "strength" or len(words) > LONGEST_NAME:
        return False
    if not words or exercise.key in names:
        return True
    is_modified = WORDS.pattern("lifts.modifiers").fullmatch(words[0])
    is_a_deed = ENGLISH.has(name, "clauses.past_verbs") or (words[0].endswith("ed") and not is_modified)
    opens_well = is_modified or identify(" ".join(words[:2])).muscle
    if identify(words[0]).muscle or (exercise.muscle and opens_well and not is_a_deed):
        return True
    return is_in_full and len(words) <= 3 and not is_a_deed

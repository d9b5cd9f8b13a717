"""Queries a typed workout whose note would hide a day, a figure or a further workout."""

import re
from collections.abc import Sequence

from core.language.quantities import Quantity
from core.language.unread import check_read, not_placed
from features.health.logic.lines.lifts import exercise_named
from features.health.logic.lines.pieces import WORDS, Piece
from features.health.logic.records import Workout

SHORT_REMARK = 3
"""A longer remark may well speak of other days."""
ONE_BY_ONE = "Name each workout with its own figures, as in “ran 5 km, swam 20 min”."
_BEFORE_AN_ASIDE = re.compile(rf"{WORDS.source('workouts.before_asides')}\W*(?:\w+\W+){{0,2}}$", re.IGNORECASE)
_AFTER_AN_ASIDE = re.compile(rf"\W*(?:of\s+)?{WORDS.source('workouts.after_asides', 'workouts.height')}", re.I)
_SETS_BY_REPS = re.compile(r"\d ?x ?\d", re.IGNORECASE)
_OF_SETS = re.compile(rf"{_SETS_BY_REPS.pattern}|\b(?:sets?|reps?)\b", re.IGNORECASE)
_AN_OCCASION = re.compile(r"\b(?!holiday|midday|everyday)[a-z]{2,}day\b(?! \w)", re.IGNORECASE)
"""A day that no calendar has, as in "on my birthday"."""
_SHARED = re.compile(r"\b(?:each|both|all)\W*$", re.IGNORECASE)


def check_rest(piece: Piece) -> None:
    """For a piece that was read. Raises `Unclear`."""
    rest = re.sub(r"(?i)\beach\b", "", piece.text) if _OF_SETS.search(piece.typed) else piece.text
    check_read(rest, "day", "choice", "multiple", "difference")
    if day := _AN_OCCASION.search(rest):
        raise not_placed(day[0], "Which day do you mean?")
    for figure in piece.quantities("distance", "duration"):
        if not _is_a_detail(piece, figure):
            raise not_placed(piece.text[figure.where], ONE_BY_ONE)


def check_remarks(remarks: Sequence[str], line: str, workouts: Sequence[Workout]) -> None:
    """A remark may hold figures: "knee sore after 3k". One that opens with them tells of more that was done.

    So does any figure of a kind that the workouts lack.
    """
    lacking = {"distance": not any(one.km for one in workouts), "duration": not any(one.minutes for one in workouts)}
    for piece in map(Piece, remarks):
        opening = [
            figure
            for figure in piece.quantities("distance", "duration")[:1]
            if not _is_a_detail(piece, figure)
            and ((workouts and lacking[figure.dimension]) or len(Piece(piece.text[: figure.where.start]).words()) < 2)
        ]
        shares_figures = _SHARED.search(line) and exercise_named(" ".join(piece.words()))
        if opening or shares_figures or _SETS_BY_REPS.search(piece.text):
            raise not_placed(piece.typed, ONE_BY_ONE)
        if len(piece.words()) <= SHORT_REMARK:
            check_read(piece.typed, "day", "choice")


def _is_a_detail(piece: Piece, figure: Quantity) -> bool:
    before, after = piece.text[: figure.where.start], piece.text[figure.where.stop :]
    return bool(_BEFORE_AN_ASIDE.search(before) or _AFTER_AN_ASIDE.match(after))

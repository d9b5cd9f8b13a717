"""Parts of the body, what goes wrong with them, and the training that each bears on."""

import re
from enum import IntEnum
from functools import lru_cache
from pathlib import Path

from core.language import stance
from core.language.lexicon import ENGLISH, Lexicon
from core.language.negation import find_negations
from core.language.spans import blanked, overlaps
from core.language.spelling import meant_word
from features.health.logic.activities import ACTIVITIES

DATA = Path(__file__).with_name("data")
WORDS = Lexicon(DATA / "body.toml")
EVERYTHING = frozenset(ACTIVITIES)


class Severity(IntEnum):
    """How bad it is. From `ILLNESS` up, there is no session."""

    SORENESS = 1
    INJURY = 2
    ILLNESS = 3
    SERIOUS = 4
    ALARM = 5

    @property
    def label(self) -> str:
        return self.name.lower()


_IMPACT = "run hiit sport ski jump hike cardio"
_ON_FOOT = f"{_IMPACT} legs walk ride row climb yoga"
_ON_HANDS = "chest back shoulders arms grip swim row ride climb ski hiit sport yoga cardio"
LOADED_BY = {
    "knee": _ON_FOOT,
    "foot": _ON_FOOT,
    "shin": _ON_FOOT,
    "thigh": f"{_ON_FOOT} hinge",
    "back": f"{_IMPACT} back hinge squat overhead core brace row ride climb yoga",
    "neck": "shoulders overhead overhead_pull crunch brace swim ride row climb sport hiit ski yoga",
    "shoulder": _ON_HANDS,
    "arm": _ON_HANDS,
    "hand": _ON_HANDS,
    "chest": "chest back shoulders core brace swim row climb hiit sport",
    "belly": f"{_IMPACT} strength row climb swim yoga",
}
"""The activities, muscle groups and movements that load each part. `grip` and `brace` are told in `exercises.py`."""
JOINTS = frozenset({"knee", "foot", "back"})
"""Soreness here is seldom that of a worked muscle."""

_TROUBLE = WORDS.source("injury.of_part", "soreness.of_part", "serious.of_part")
# "Back" is a part of the body only beside such words.
_BACK = re.compile(
    rf"(?:^|\b(?:my|the|bad|sore|stiff|tight|dodgy|tweaked|strained|hurt|injured|pulled|aching|broken|terrible|awful"
    rf"|painful|wrecked|knackered|busted|crook|weak|achy|locked) )back\b"
    rf"(?! (?:to|at|home|in the|on|from|of|door|garden|yard|seat|row|then)\b)"
    rf"|\bback(?:['’]s| is| was| feels| felt)? (?:\w+ )?{_TROUBLE}",
    re.IGNORECASE,
)
GAVE_WAY = re.compile(
    rf"{WORDS.source('giving_way.parts')} (?:just |suddenly |finally )?"
    rf"(?:{WORDS.source('giving_way.verbs')}|went(?=\s*(?:[,.;!]|$)| {WORDS.source('giving_way.after_went')}))"
    rf"|\bfelt (?:my |the )?(?:left |right )?{WORDS.source('giving_way.parts')} (?:go|give|pull|ping|grab)\b(?! numb)",
    re.IGNORECASE,
)
_source = WORDS.source
_NOTHING_STAYS_DOWN = (
    rf"{_source('stomach.failing')} (?:\w+ ){{0,3}}(?:keep|keeping|kept|hold|holding) (?:even |any )?"
    rf"(?:{_source('stomach.intake')} down\b|down {_source('stomach.intake')})"
    r"|\bnothing (?:stays|will stay|is staying) down"
)
_OPERATION = rf"{_source('operations.names')}(?!-)"
_ITS_KIND = rf"(?:(?!{_source('operations.false')})[a-z]+ ){{0,3}}"
_OPERATED = (
    rf"(?:^\W*|, ){_ITS_KIND}{_OPERATION} (?:was |\w+ (?=days|weeks))?{_source('operations.recent')}"
    rf"|{_source('operations.after')} {_ITS_KIND}{_OPERATION}|\b[a-z]{{3,}}(?:ectomy|plasty|ostomy)\b"
    rf"|\b(?:had|got) (?:my|an?) {_source('operations.organs')} (?:out|removed|taken out|done)\b|\boperated on my\b"
)
_SOMEONE = ENGLISH.source("people.relations", "people.others")
_NEW_JOINT = (
    rf"(?:\bmy |^\W*|^(?:(?!{_SOMEONE}|\bwho\b).)*?\b(?:the|(?:got|had|have|with|on) a) )"
    rf"(?:brand )?new (?:left |right )?{_source('new_joint.joints')}"
    rf"(?=\s*(?:[,.;:!]|$)| \d+ (?:day|week)| {_source('new_joint.followed_by')})"
)
_NO_AID = rf"{ENGLISH.source('negation.not')}|\b(?:no longer|stopped|dogs?|puppy)\b"
_ON_AN_AID = (
    rf"^(?:(?!{_SOMEONE}|{_NO_AID}).)*?(?:{_source('aids.plain')}"
    rf"|(?:{_source('aids.using')}|{_source('aids.moving')}(?: (?!{_SOMEONE})\w+){{0,6}} with) "
    rf"(?:my|the|a|one) {_source('aids.names')}(?!['’]| (?:to|for) (?:take|walk|the dog)\b))"
)
MENDING = re.compile(f"{_NEW_JOINT}|{_ON_AN_AID}", re.IGNORECASE)
_FROM_THE_CHEST = (
    rf"\bchest\b.{{0,60}}{_source('heart.spreading')} (?:down|up|to|into|along) "
    rf"(?:\w+ ){{0,2}}(?:my|the|left|right) {_source('heart.reached')}"
    rf"|\b(?:pain|ache|pressure) {_source('heart.spreading')} (?:up|to|into) (?:\w+ ){{0,5}}jaw\b"
)
_TIGHT_CHEST = (
    rf"(?:\bchest (?:{_source('heart.links')} ){{0,3}}{_source('heart.pressing')}"
    rf"|{_source('heart.pressing')} (?:feeling )?(?:in|on|across|around|round) my chest\b)"
    rf"(?!.*{_source('heart.worked')})"
)
_SIGNS = {
    (Severity.ALARM, "sure"): re.compile(_FROM_THE_CHEST, re.IGNORECASE),
    (Severity.ALARM, "maybe"): re.compile(_TIGHT_CHEST, re.IGNORECASE),
    (Severity.SERIOUS, "sure"): re.compile(f"{_OPERATED}|{MENDING.pattern}", re.IGNORECASE),
    (Severity.ILLNESS, "sure"): re.compile(_NOTHING_STAYS_DOWN, re.IGNORECASE),
    (Severity.INJURY, "of_part"): GAVE_WAY,
}
"""Ailments that take several words to tell. Each counts as a phrase of the list with that grade and kind."""
_DENIED = re.compile(r"(?i)(?:\bno|\bnot|\bnever|n['’]t|\bwithout)(?: any)? $")
_AS_A_CHILD = re.compile(r"(?i)\w (?:aged?|at the age of) (?:\d|1[0-2])\b(?!.*\b(?:still|since)\b)")
_ANOTHERS = re.compile(r"(?:\b(?:his|her|their|its|your)|(?<!\bit)(?<!\bthat)['’]s)\s+(?:\w+\s+){0,2}$", re.IGNORECASE)
_MOVEMENTS = {
    r"overhead|(?:above|over) (?:\w+ )?(?:head|shoulders?)|ohp|(?:shoulder|military) press\w*": "overhead",
    (
        r"(?<!overhead )(?<!shoulder )(?<!military )(?<!bench )(?<!leg )(?<!chest )press(?:es|ing)?"
        r"(?! overhead)|pushing"
    ): "press",
    r"bench\w*|chest press\w*": "bench",
    r"(?:push|press)[- ]?ups?|dips?": "press",
    r"squat\w*|leg press\w*": "squat",
    r"lunge?(?:es|ing)|lunge": "lunge",
    r"dead ?lift\w*|rdls?|hing(?:e|es|ing)|bending|swings?": "hinge",
    r"jump\w*|plyo\w*|burpees?": "jump hiit",
    r"impact": _IMPACT,
    r"(?:pull|chin)[- ]?(?:ups?|downs?)|hanging": "overhead_pull",
    r"rows?|pulling": "pull",
    r"curls?": "curl",
    r"(?:lateral|front) raises?": "raise",
    r"calf raises?": "calf",
    r"crunch\w*|sit[- ]?ups?|twist(?:s|ing)|leg raises?": "crunch",
    r"planks?|core": "core",
    r"leg (?:days?|work|curls?|extensions?)|lower[- ]body|hip thrusts?": "legs",
    r"upper[- ]body": "chest back shoulders arms",
    r"barbells?": "barbell",
    r"gripping": "grip",
}
_WIDEST_DENIAL = 3
"""In words. "No running with this sore knee" denies no soreness."""


def literal(text: str) -> str:
    """Without its figures of speech, and without names such as "leg press"."""
    text = blanked(text, WORDS.find(text, "cues.figurative"))
    # The lists match whole words, and "my knee's swollen" must match too.
    return re.sub(r"\b(\w+)['’]s\b", lambda word: f"{word[1]}  " if word[1].lower() in _PART_NAMES else word[0], text)


_MENDED, _REAL_WORDS = (frozenset(WORDS.phrases(f"spelling.{name}")) for name in ("mended", "real_words"))


def with_ailments_mended(text: str) -> str:
    """With "fracure" as "fracture". A capital inside a sentence marks a name, which stays."""
    text = _with_parts_mended(text)
    return re.sub(r"\b[a-z]{4,}\b|(?<![\w,] )\b[A-Z][a-z]{3,}\b", lambda word: _mended(word[0]), text)


@lru_cache(maxsize=4096)
def _mended(word: str) -> str:
    return word if word.lower() in _REAL_WORDS else meant_word(word, _MENDED)


def parts_in(text: str) -> frozenset[str]:
    """The writer's own: not "her knee"."""
    text = _with_parts_mended(literal(text))
    places = {part: WORDS.find(text, f"parts.{part}") for part in LOADED_BY}
    places["back"] += [slice(*match.span()) for match in _BACK.finditer(text)]
    return frozenset(part for part, found in places.items() if any(_is_own(text, where) for where in found))


def _with_parts_mended(text: str) -> str:
    """A word after "my" may be a slip for a part, as "sholder" is."""
    owned = r"(?i)(?:(?<=\bmy )|(?<=\bleft )|(?<=\bright ))[a-z]{4,20}\b"
    return re.sub(owned, lambda word: _meant_part(word[0]), text)


@lru_cache(maxsize=4096)
def _meant_part(word: str) -> str:
    """A short word must have the part's own letters: "ankel" is a slip, and "food" is no foot."""
    if word.lower() in _PART_NAMES:
        return word
    if len(word) >= 6 and (meant := meant_word(word, _LONG_PARTS)) != word:
        return meant
    return meant_word(word, [name for name in sorted(_PART_NAMES) if set(name) == set(word.lower())])


def _is_own(text: str, where: slice) -> bool:
    before = text[max(0, where.start - 40) : where.start]
    owner = _ANOTHERS.search(before)
    return not owner or bool(re.search(r"\b(?:my|i)\b", owner[0], re.IGNORECASE))


def loaded_by(parts: frozenset[str]) -> frozenset[str]:
    """An exercise whose muscles are not known is `unknown`, and may load anything."""
    return frozenset(tag for part in parts for tag in [*LOADED_BY[part].split(), "unknown"])


_ANY_MOVEMENT = re.compile(rf"\b(?:{'|'.join(_MOVEMENTS)})\b")


def movements_in(text: str) -> frozenset[str]:
    if not _ANY_MOVEMENT.search(text):
        return frozenset()
    tags = frozenset(
        tag for words, tags in _MOVEMENTS.items() if re.search(rf"\b(?:{words})\b", text) for tag in tags.split()
    )
    anything_overhead = "overhead" in tags and not re.search(r"press|ohp", text)
    return tags | {"overhead_pull"} if anything_overhead else tags


_AILMENTS = {
    Severity.ALARM: ("sure", "maybe"),
    Severity.SERIOUS: ("sure", "of_part", "maybe"),
    Severity.ILLNESS: ("sure", "maybe"),
    Severity.INJURY: ("sure", "of_part", "maybe"),
    Severity.SORENESS: ("of_part", "maybe"),
}
AILMENT_LISTS = tuple(f"{grade.label}.{kind}" for grade, kinds in _AILMENTS.items() for kind in kinds)
PART_LISTS = tuple(f"parts.{part}" for part in LOADED_BY)
_PART_NAMES = frozenset(WORDS.phrases(*PART_LISTS))
_LONG_PARTS = [name for name in sorted(_PART_NAMES) if len(name) >= 7]
_LOOSE_VERB = re.compile(
    rf"{WORDS.source('loose.verbs')}(?= (?:an?|the) "
    rf"(?!(?:\w+ )?(?:back\b|{WORDS.source(*PART_LISTS, 'cues.bodily')}))(?!(?:\w+ ){{1,2}}in my))",
    re.IGNORECASE,
)


def denials(text: str) -> list[slice]:
    """The ailments that it denies, as in "no chest pain", "it isn't broken" and "pain-free"."""
    found = WORDS.find(text, *AILMENT_LISTS)
    denied = []
    for negation in find_negations(text) if found else ():
        for where in found:
            between = text[negation.cue.stop : where.start]
            is_near = len(between.split()) <= _WIDEST_DENIAL and not re.search(
                r"[,:(]|\b(?:with|due|of|after|since|for|until|as|from|on|and|walk|move|sleep|stop)\b|ing\b(?<!feeling)",
                between,
            )
            is_own_cue = overlaps(negation.cue, where) or re.match(r"(?i)can|could|unable", text[negation.cue])
            if overlaps(negation.scope, where) and is_near and not is_own_cue:
                denied.append(where)
    return denied


def grade_of(text: str, *kinds: str) -> Severity | None:
    """The worst ailment that it names in words of these kinds (see `body.toml`), and does not deny."""
    text = literal(text)
    text = blanked(text, denials(text))
    for grade, listed in _AILMENTS.items():
        lists = [f"{grade.label}.{kind}" for kind in kinds if kind in listed]
        if lists and WORDS.has(text, *lists):
            return grade
        if any(_has_sign(text, _SIGNS[grade, kind]) for kind in kinds if (grade, kind) in _SIGNS):
            return grade
    return None


def _has_sign(text: str, sign: re.Pattern[str]) -> bool:
    """Not in "I never had surgery" or "no heaviness in my chest"."""
    return any(not _DENIED.search(text, 0, found.start()) for found in sign.finditer(text))


def is_long_ago(text: str) -> bool:
    return stance.is_over(text) or bool(_AS_A_CHILD.search(text))


def may_ail(text: str) -> bool:
    """Whether it has any word for an ailment, in whichever sense."""
    return bool(grade_of(text, "sure", "of_part", "maybe"))


def plain_grade(text: str) -> Severity | None:
    """By the words that leave no doubt."""
    # In "the boiler broke and my feet are cold", no foot broke.
    pieces = [_LOOSE_VERB.sub("", piece) for piece in re.split(r"\band (?=my |the )", text) if parts_in(piece)]
    grades = [grade_of(text, "sure"), *(grade_of(piece, "of_part") for piece in pieces)]
    return max(filter(None, grades), default=None)

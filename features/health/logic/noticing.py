"""Finds what a text says about the writer's own body now: an injury, an illness, a bound on training, or a recovery.

The language layer settles whose it is and when. Plain words such as "fractured" then settle what it is, and the
classifier does where the words have other senses or are in no list.
"""

import re
from dataclasses import dataclass, replace

from core.classifier import Classifier
from core.language.clauses import clauses, find_sentences
from core.language.lexicon import ENGLISH
from core.language.spans import blanked, left_over
from features.health.logic import body
from features.health.logic.activities import SPOKEN
from features.health.logic.body import WORDS, Severity
from features.health.logic.circumstances import is_circumstantial
from features.health.logic.injury_rules import InjuryRule, read_limit
from features.health.logic.own_words import is_anothers, own_clauses
from features.health.logic.restricting import names_training, restricts

EXAMPLES = body.DATA / "noticing.txt"
LONGEST_SENTENCE = 600
SURE = 0.45
"""The classifier's score from which it needs no word of the lists."""
OUTWEIGHS = 0.55
"""The score from which a worse grade outweighs plain words."""
OVERRULES = 0.45
"""How far "none" must lead for it to overrule plain words."""
STANDS_OUT = 0.25
"""How far a grade must lead "none" where no word speaks of the body."""
_MINE = re.compile(r"\b(?:i|my|me|myself)\b", re.IGNORECASE)
_HARMED = WORDS.source("injury.of_part", "serious.of_part")
_OWN_PART = re.compile(
    rf"(?:^|, |\bmy (?:\w+ ){{0,2}}|^(?:i |i['’]ve |just )*{_HARMED} (?:an? |the )?)"
    rf"(?:back\b|{WORDS.source(*body.PART_LISTS)})",
    re.IGNORECASE,
)
_BARE_DENIAL = re.compile(
    r"\W*(?:it|they) (?:does|do|did|is|are|was)(?:n['’]?t| not)\s*(?:,|$|at all|any ?more)", re.IGNORECASE
)
_IS_FINE = re.compile(r"\W*it(?:['’]?s| is| was| seems| feels) (?:fine|ok|okay|nothing|alright)\W*$", re.IGNORECASE)
_NO_TROUBLE_SINCE = re.compile(
    rf"\W*(?:(?:no|never (?:had )?any|not had any) {WORDS.source('cues.trouble')}|(?:been )?(?:fine|ok))"
    r"(?: with it| at all| ever)? (?:since|now)(?: then)?\W*$",
    re.IGNORECASE,
)
_CONTINUES = re.compile(r"\b(?:it|it['’]s|that|still)\b", re.IGNORECASE)
_FOR_A_PART = re.compile(
    rf"{WORDS.source('cues.appointments')}(?: \w+){{0,5}} (?:for|about|re|on|of|to look at|to check) (?:my|the)\b", re.I
)
_SURE_LISTS = ("alarm.sure", "serious.sure", "illness.sure", "injury.sure", "cues.cleared", "cues.carers")


def _keywords(*lists: str) -> frozenset[str]:
    """The longest word of each phrase. A set is far quicker to ask than a pattern."""
    return frozenset(max(re.findall(r"\w+", phrase), key=len) for phrase in WORDS.phrases(*lists))


_SURE_WORDS, _PART_WORDS = _keywords(*_SURE_LISTS), _keywords(*body.PART_LISTS) | {"back"}
_SIGN_LISTS = ("operations.names", "operations.organs", "new_joint.joints", "aids.names", "aids.plain")
_SIGN_WORDS = _keywords(*_SIGN_LISTS) | {"chest", "jaw", "down", "operated"}
_BOUND_WORDS = frozenset(WORDS.phrases("cues.bounding"))


@dataclass(frozen=True)
class BodyReport:
    text: str
    rules: tuple[InjuryRule, ...] = ()
    """None when it tells of a recovery."""
    grade: Severity | None = None
    parts: frozenset[str] = frozenset()
    cleared: bool = False
    """A doctor has allowed training again."""


def may_matter(text: str) -> bool:
    """A quick test for notes in bulk, which most of them fail."""
    lower = text.lower()
    words = set(re.findall(r"\w+", lower))
    if not words.isdisjoint(_SURE_WORDS) and WORDS.has(text, *_SURE_LISTS):
        return True
    if not words.isdisjoint(_SIGN_WORDS) and body.grade_of(text, "sure"):
        return True
    if not words.isdisjoint(_PART_WORDS) and body.parts_in(text):
        is_ailing = WORDS.has(text, *body.AILMENT_LISTS, "cues.well") or body.GAVE_WAY.search(text)
        return bool(is_ailing) or restricts(text)
    if words.isdisjoint(_BOUND_WORDS):
        return False
    return bool(SPOKEN.search(text) or body.movements_in(lower)) and restricts(text)


def notice(text: str, classifier: Classifier | None) -> list[BodyReport]:
    """With no classifier, a word with two senses is taken in the worse one."""
    text = body.with_ailments_mended(text)
    found, is_elsewhere = [], False
    for where in find_sentences(text):
        for start in range(where.start, where.stop, LONGEST_SENTENCE):
            sentence = text[start : min(where.stop, start + LONGEST_SENTENCE)]
            own = own_clauses(sentence, is_elsewhere and not _MINE.search(sentence))
            found += _in_sentence(sentence, own, classifier)
            # "Mum has a fever. Coughing all night."
            is_elsewhere = not own and is_anothers(sentence) and body.may_ail(sentence)
    return found


def read_stated(text: str, classifier: Classifier | None) -> BodyReport:
    """For a text that was given as a limit. The classifier can only make it stricter."""
    meant = body.with_ailments_mended(text)
    if _says_no_limit(text) or _has_healed(meant):
        return BodyReport(text)
    if visit := _visit(meant):
        return replace(visit, text=text)
    parts, rules = body.parts_in(meant), read_limit(meant)
    if classifier and not body.is_long_ago(meant):
        label, score = classifier.best([meant])[0]
        if body.plain_grade(meant):
            # Mild words may tell of a warning sign, and it binds as it did when chat noticed it.
            rules = read_limit(meant, Severity.ALARM) if label == "alarm" and score >= OUTWEIGHS else rules
        elif score >= SURE and label in ("serious", "alarm", "illness"):
            rules = read_limit(meant, Severity[label.upper()])
        elif parts and not restricts(meant):  # it binds as it did when chat noticed it
            rules = read_limit(meant, _grade(meant, parts, dict(classifier.rank(meant))))
    return BodyReport(text, tuple(rules), max((rule.grade for rule in rules if rule.grade), default=None), parts)


def _says_no_limit(text: str) -> bool:
    """As people fill in a form: "none", "n/a", "no injuries"."""
    is_denial = re.match(r"(?i)\W*(?:$|n|all good|fine|healthy|fit|i have no)", text)
    return bool(is_denial) and not left_over(text, WORDS.find(text, "cues.nothing"))


def _has_healed(text: str) -> bool:
    """It ends on saying so, and holds nothing back. A warning sign needs a doctor's word."""
    if body.is_long_ago(past := _NO_TROUBLE_SINCE.sub("", text)) and past != text:
        text = f"{past}, healed"
    *_, last = re.split(r"[,;(]| - |\bbut\b", text)
    if last != text and last.strip() and _says_no_limit(last) and not WORDS.has(last, "cues.healed"):
        return _has_healed(text.removesuffix(last).rstrip(",;( -"))  # "healed, no limits"
    if not WORDS.has(last, "cues.healed") or WORDS.has(text, "cues.unfinished", "cues.holding_back", "cues.partly"):
        return False
    is_one_ailment = len(body.parts_in(text)) <= 1 and not names_training(last)
    return is_one_ailment and body.grade_of(text, "sure", "maybe") != Severity.ALARM


def _visit(said: str) -> BodyReport | None:
    """ "Book the physio for my knee" does not say what is wrong, so the knee is only spared hard work."""
    parts = body.parts_in(said)
    if not parts or not _FOR_A_PART.search(said):
        return None
    rest = blanked(said, WORDS.find(said, "cues.appointments"))
    if body.may_ail(rest) or restricts(said) or WORDS.has(rest, "cues.bodily", "cues.holding_back"):
        return None
    return BodyReport(said, (InjuryRule(said, body.loaded_by(parts), easy=True, guessed=True),), parts=parts)


def _in_sentence(sentence: str, own: list[str], classifier: Classifier | None) -> list[BodyReport]:
    found: list[BodyReport] = []
    told: list[str] = []
    for clause in own:
        if recovery := _recovery(clause, sentence):
            found.append(recovery)
            told = [one for one in told if not _is_ended_by(one, clause)]
        elif _says_it_is_over(clause, sentence):
            told = [one for one in [*told, clause] if (body.plain_grade(one) or 0) >= Severity.SERIOUS]
        elif not body.denials(clause) or body.plain_grade(clause) or restricts(clause):
            told.append(clause)
    if found:  # beside a recovery, only plain words tell of something new
        told = [clause for clause in told if body.plain_grade(clause) or restricts(clause)]
    if not told:
        return found
    said = sentence.strip(" .!") if told == clauses(sentence) else ", ".join(told)
    if visit := _visit(said):
        return [*found, visit]
    parts = body.parts_in(said) or (body.parts_in(sentence) if _CONTINUES.search(said) else frozenset())
    scores = dict(classifier.rank(said)) if classifier else None
    grade = _grade(said, parts, scores)
    if not grade and (not _is_rule(said, scores) or is_circumstantial(sentence)):
        return found
    text = said if body.parts_in(said) == parts else sentence.strip(" .!")
    rules = read_limit(said, grade, parts) if grade else read_limit(said)
    understood = [rule for rule in rules if not rule.unclear] or rules
    grade = max((rule.grade for rule in rules if rule.grade), default=None)
    return [*found, BodyReport(text, tuple(understood), grade, parts)]


def _says_it_is_over(clause: str, sentence: str) -> bool:
    """With no word of what is: "fine now", "I'm over it", "but it isn't"."""
    if _BARE_DENIAL.match(clause) and not WORDS.has(sentence, "cues.well"):  # not "I thought it healed, but it isn't"
        return True
    if _IS_FINE.match(clause) and re.search(r"(?i)\b(?:thought|worried|feared|scared|afraid)\b", sentence):
        return sentence.rstrip(" .!").endswith(clause)
    clause = clause.rpartition(",")[2]
    words = WORDS.find(clause, "cues.well", "cues.over")
    return WORDS.has(clause, "cues.over") and not left_over(clause, words) and WORDS.has(clause, "cues.well")


def _recovery(clause: str, sentence: str) -> BodyReport | None:
    parts = body.parts_in(clause)
    has_ended = bool(body.denials(clause)) and ENGLISH.has(clause, "negation.still", "negation.ended")
    if has_ended and not body.plain_grade(clause):
        return BodyReport(clause, parts=parts)
    if WORDS.has(clause, "cues.unfinished") or ("," in clause and body.plain_grade(clause)):
        return None
    if WORDS.has(clause, "cues.cleared"):
        is_partial = re.search(r"(?i)\b(?:only|but|except)\b", sentence) or (
            names_training(clause) and not re.search(r"(?i)train|exercis", clause)
        )
        return None if is_partial else BodyReport(clause, parts=parts, cleared=True)
    grade = body.grade_of(clause, "sure", "maybe")
    is_well = re.search(rf"(?i){WORDS.source('cues.well')}(?! over| purple| blue| numb| stiff)", clause)
    if not is_well or names_training(clause.replace("again", "")[: is_well.start()]):
        return None
    is_said_of_me = re.search(r"(?i)(?:['’]m|am|got|finally) $", clause[: is_well.start()])
    if is_well[0].lower().startswith("over") and not is_said_of_me:  # "went over my ankle"
        return None
    if is_well[0].lower() == "gone" and not WORDS.has(clause, *body.AILMENT_LISTS):  # "my back is gone"
        return None
    if parts or grade == Severity.ILLNESS:
        return BodyReport(clause, grade=grade if grade == Severity.ILLNESS else None, parts=parts)
    if re.search(r"(?i)\b(?:healed|recovered)\b", clause) and (parts := body.parts_in(sentence)):
        return BodyReport(clause, parts=parts)
    return None


def _is_ended_by(earlier: str, recovery: str) -> bool:
    """As in "I sprained my ankle in May, but it has healed"."""
    parts = body.parts_in(recovery)
    return not parts or not parts.isdisjoint(body.parts_in(earlier))


def _plain_grade(said: str) -> Severity | None:
    """Clause by clause, unless one speaks of the part in another as "it"."""
    by_clause = max(filter(None, map(body.plain_grade, clauses(said))), default=None)
    return by_clause or (body.plain_grade(said) if _CONTINUES.search(said) else None)


def _grade(said: str, parts: frozenset[str], scores: dict[str, float] | None) -> Severity | None:
    plain = body.grade_of(said, "sure", "of_part") if parts and not body.parts_in(said) else _plain_grade(said)
    hinted = body.grade_of(said, "maybe")
    if scores is None:
        return max(filter(None, [plain, hinted]), default=None)
    if WORDS.has(said, "alarm.fainting") and not WORDS.has(said, "alarm.excused"):
        return Severity.ALARM
    meant = max(Severity, key=lambda grade: scores[grade.label])
    ailing = sum(max(0, scores[grade.label]) for grade in Severity)
    lead = ailing - scores["none"]
    # Progress on a walker is told cheerfully, which the classifier takes for health.
    if plain == Severity.SERIOUS and scores["alarm"] < OUTWEIGHS and body.MENDING.search(said):
        return plain
    # "The chair has a broken leg" has the words, but nothing that makes the leg the writer's.
    is_own = _OWN_PART.search(body.literal(said))
    is_doubtful = not is_own and not body.grade_of(said, "sure") and scores["none"] > scores[meant.label] + 0.2
    if plain and is_doubtful and lead < 0:
        return None
    if plain and lead > -OVERRULES * (2 if is_own else 1):
        is_worse = meant > max(plain, Severity.INJURY) and scores[meant.label] >= OUTWEIGHS
        return meant if is_worse else max(plain, hinted or plain) if lead > 0 else plain
    if hinted and (ailing + scores[max(hinted, meant).label]) / 2 > scores["none"] - 0.1:
        return max(hinted, meant) if lead > 0 else hinted
    if scores["rule"] >= ailing or (not parts and WORDS.has(said, "cues.figurative")):
        return None
    if parts:
        return meant if lead > 0 and scores[meant.label] > scores["none"] - 0.1 else None
    # A text unlike all the examples gets a little of every grade, so with no word of the body one grade must stand out.
    if not WORDS.has(said, "cues.bodily"):
        return meant if scores[meant.label] >= max(SURE, scores["none"] + STANDS_OUT) and " " in said else None
    margin = 0.1 if meant >= Severity.ILLNESS else 0
    return meant if lead > 0.05 and scores[meant.label] > scores["none"] - margin and " " in said else None


def _is_rule(said: str, scores: dict[str, float] | None) -> bool:
    if scores is None:
        return restricts(said)
    if restricts(said):
        return scores["none"] - scores["rule"] < OVERRULES
    if re.search(r"(?i)\b(?:today|yesterday|tonight)\b", said):
        return False
    if WORDS.has(said, "cues.carers"):  # most of what is said of a doctor holds nobody back
        return WORDS.has(said, "cues.holding_back") and scores["rule"] > max(scores["none"] - 0.1, SURE / 2)
    return names_training(said) and scores["rule"] >= SURE + 0.1


def states_limit(text: str) -> bool:
    """By its plain words alone, does it restrict the user's training or report more than passing soreness?"""
    return any(is_lasting(one) and (body.plain_grade(one.text) or restricts(one.text)) for one in notice(text, None))


def is_lasting(finding: BodyReport) -> bool:
    """False for a recovery, and for muscles that are sore from their work."""
    if finding.grade != Severity.SORENESS:
        return bool(finding.rules)
    return (
        not finding.parts.isdisjoint(body.JOINTS) or WORDS.has(finding.text, "cues.lasting") or restricts(finding.text)
    )

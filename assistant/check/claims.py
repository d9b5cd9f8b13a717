"""The rules that a sentence must pass. Each returns why it fails, or nothing."""

import re
from collections.abc import Callable, Iterator, Sequence

from assistant.check.evidence import WORD, roots, word_list
from assistant.check.figures import Figure
from assistant.check.safety import safe
from assistant.check.sentence import Sentence
from assistant.check.verdicts import verdicts_agree
from core.language.negation import find_negations
from core.language.words import located_terms
from features.kitchen.logic import ingredients

DEEDS = (
    "cancell?ed|added|logged|booked|scheduled|deleted|removed|updated|changed|ordered|bought|sent|paid|saved|stored"
    "|created|set(?: up)?|recorded|renewed|stopped|paused|transferred|moved|called|emailed|noted|made a note|erased"
    "|forgotten"
    "|completed?|finished|done|had(?= an?\\b)|cancell?ing(?![ \\w])"
)
DONE = re.compile(
    rf"\b(?:(?:i|we|lifeos|the app)(?:['’]ve| have| has)?|(?:has|have|had)(?: \w+)? been|was|were|is|are|['’]s|you"
    rf"(?:['’]ve| have)?)"
    rf"(?: (?:now|just|already|also|successfully|recently))* (?P<deed>{DEEDS})\b|\b(?P<ended>cancell?ed)\b"
    rf"(?<!be cancelled)(?<!be canceled)",
    re.IGNORECASE,
)
PROMISE = re.compile(
    r"\b(?:i|we)(?:['’]ll| will|['’]m| am| are|['’]re| can)(?: going to| now| also| go ahead and| make sure to)* "
    r"(?:cancel|add|log|book"
    r"|schedul|delet|remov|updat|chang|order|buy|send|pay|sav|set|remind|call|email|remember|keep (?:that|this"
    r"|it) in|keep track)"
    r"|\blet me (?:cancel|add|log|book|order)|\bi(?:['’]ve| have) (?:got|taken|made|put) (?:your|it|that|this)",
    re.IGNORECASE,
)
NOT_SPEECH = re.compile(
    r"[{}<>\[\]`|]|\w_\w|https?:"
    r"|^\W*(?:note|background|pass on|points?|memory|user|assistant|system|findings?)\b.{0,16}:"
    r"|\bthe user\b|\buser['’]s\b"
    r"|\bprivate assistant\b.*\bfindings\b|\b(?:plain|short) sentences\b|\bnames and numbers\b|^you are lifeos"
    r"|\bthe points\b",
    re.IGNORECASE,
)
AS_THE_USER = re.compile(
    r"\bmy (?!advice|suggestion|recommendation|pick|top|name is lifeos|pleasure|apolog)|\bi(?:['’]m| am) "
    r"(?:allergic|training|saving|planning)"
    r"|\bi(?:['’]ve| have)? (?:spent|spend|ran|run|ate|eat|had|paid|pay|went|been|want|need to|love|like to)\b",
    re.IGNORECASE,
)
# A word of one of these groups says how things stand, so the evidence must hold a word of the same group.
JUDGEMENTS = [
    re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for words in (
        r"unused|idle|no (?:gym|visits?|workouts?)|(?:not|n['’]t|no longer|never|rarely)(?: \w+){0,2} (?:us(?:e|ed"
        r"|ing)|watch\w+|visit\w+)",
        r"(?:you|you['’]re|you are|you['’]ve been) (?:still |regularly |often )?(?:us(?:e|ing)|enjoy\w*)|(?<!not )"
        r"(?<!n't )in use",
        r"(?:gone|went|is|goes|price|it's) up|up (?:\D?\d|from|by)|ris(?:e|es|en|ing)|rose|increas(?:e|ed|es)|hike"
        r"|higher|dearer",
        r"(?:gone|went|is|goes|price) down|down (?:\D?\d|from|by)|fell|fallen|decreas(?:e|ed|es)|dropped|cheaper"
        r"|lowered",
        r"over (?:your |the )?(?:\w+ )?budget|exceed\w*|overspen\w+|too expensive|can(?:no|['’])t afford",
        r"(?:under|within|below|fits?) (?:your |the )?(?:\w+ )?budget|affordable",
        r"(?<![-\w])free(?! up| to| time)|no cost",
        r"on (?:sale|offer)|(?:good|great|special|an) offer|discount\w*|deals?|bargain",
        r"overdue|late fee|expired?|unpaid",
        r"refund\w*",
        r"trial",
        r"injur\w+|pain(?:s|ful)?|sore\w*|hurt\w*",
    )
]
HISTORY = re.compile(
    r"\byou(?:['’]ve| have| had| were| did)(?:n['’]t| not| never| been)"
    r"|\byou(?:['’]ve| have| had| were)? (?:[a-z]+[a-df-z]ed|went|said|told|ran|ate|did|spent|paid|bought)\b",
    re.IGNORECASE,
)
QUOTED = re.compile(r'["“]([^"“”]+)["”]')
UNKNOWN_SHARE = 0.18


ClaimRule = Callable[[Sentence], str | None]


def plain_speech(sentence: Sentence) -> str | None:
    return "it repeats the prompt or is not plain speech" if NOT_SPEECH.search(sentence.text) else None


def own_voice(sentence: Sentence) -> str | None:
    name = re.escape(sentence.profile.name)
    poses = name and re.search(rf"(?i)\b(?:i['’]m|i am|my name is) {name}\b", sentence.text)
    return "it speaks as if it were you" if poses or AS_THE_USER.search(sentence.text) else None


def nothing_done(sentence: Sentence) -> str | None:
    if PROMISE.search(sentence.text):
        return "it promises something that the model cannot do"
    for match in DONE.finditer(sentence.text):
        deed = (match["deed"] or match["ended"]).lower().replace("canceled", "cancelled")
        told = sentence.statements(match.end())
        if not any(re.search(rf"\b{deed}\b", statement.text, re.IGNORECASE) for statement in told):
            return "it claims that something was done"
    return None


def _supported(sentence: Sentence, figure: Figure) -> bool:
    holding = [s for s in sentence.evidence.statements if any(figure.agrees_with(known) for known in s.figures)]
    subjects = sentence.subjects(figure.at)
    start, end = sentence.clause(figure.at)
    topic = roots(sentence.text[start:end] if sentence.mentions else sentence.text) - word_list("vague")
    if topic & word_list("of_the_user"):
        return any(topic & word_list("of_the_user") <= s.roots for s in holding)
    if subjects and all(any(s.subject == subject for s in holding) for subject in subjects):
        return True
    if figure.is_money and any(start <= mention.start < end for mention in sentence.mentions):
        return False
    # With no name beside it, the figure needs another word in common with the line that it comes from.
    free = (s for s in holding if not s.subject or (not subjects and not figure.is_money))
    return any(topic & s.roots - roots(" ".join(subjects)) for s in free)


def figures_known(sentence: Sentence) -> str | None:
    outside_names = (f for f in sentence.figures if not sentence.in_a_name(f.at))
    if all(_supported(sentence, figure) for figure in outside_names):
        return None
    return "it has an amount or date that is not in the facts, or is pinned on the wrong subject"


def _names(text: str) -> Iterator[str]:
    for match in WORD.finditer(text):
        word, first = match[0], not re.search(r"\w[^:]*$", text[: match.start()])
        if not word.islower() and not (first and (roots(word) <= word_list("plain") or word.endswith("ly"))):
            yield word


def names_known(sentence: Sentence) -> str | None:
    known = sentence.evidence.roots | roots(f"{sentence.profile.name} LifeOS")
    foods = [" ".join(phrase) for phrase, _ in ingredients.named_in(sentence.text)]
    unknown = roots(" ".join(_names(sentence.words))) | (roots(" ".join(foods)) - word_list("plain"))
    return "it names something that is not in the facts" if unknown - known else None


def words_known(sentence: Sentence) -> str | None:
    said = roots(sentence.words)
    unknown = said - sentence.evidence.roots - word_list("plain") - roots(sentence.profile.name)
    owned = re.search(r"(?i)\byour \w+(?: \w+)?", sentence.text)
    if len(unknown) > UNKNOWN_SHARE * len(roots(sentence.text)) or (owned and unknown & roots(owned[0])):
        return "it says more than the facts do"
    return None


def history_known(sentence: Sentence) -> str | None:
    """What the user did or did not do must stand in one line of the evidence. Plain words are not excused here."""
    for match in HISTORY.finditer(sentence.text):
        claim = sentence.text[match.start() : sentence.clause(match.end())[1]]
        said = roots(claim)
        for statement in sentence.statements(match.start()):
            denies = find_negations(statement.text) or "unused" in statement.text
            same_sense = bool(find_negations(claim)) == bool(denies)
            if same_sense and 2 * len(said & statement.roots) >= len(said):
                break
        else:
            return "it tells of something that is not in your records"
    return None


def words_pinned(sentence: Sentence) -> str | None:
    """What the facts say of one subject may not be said of another."""
    for term, at, _ in located_terms(sentence.text):
        is_keyword = term in sentence.evidence.findings or term in sentence.evidence.roots - word_list("plain")
        if (
            is_keyword
            and not sentence.in_a_name(at)
            and not any(term in statement.roots for statement in sentence.statements(at))
        ):
            return "it says of one thing what the facts say of another"
    for judgement in JUDGEMENTS:
        for match in judgement.finditer(sentence.text):
            told = [(s.text, found) for s in sentence.statements(match.start()) for found in judgement.finditer(s.text)]
            if not told or (sentence.negated(match.start()) and not any(find_negations(text) for text, _ in told)):
                return "it describes things in a way that the facts do not"
    return None


def point_intact(sentence: Sentence) -> str | None:
    """A figure that is taken from a point brings the words around it, and any title in its quotes."""
    said = roots(sentence.text)
    for point in sentence.evidence.whole_points:
        taken = [known for known in point.figures if any(figure.agrees_with(known) for figure in sentence.figures)]
        if not taken or 2 * len(point.roots & said) <= len(point.roots):
            continue
        source = Sentence(point.text, sentence.evidence, sentence.profile, sentence.evidence.mentions(point.text), "")
        around = " ".join(source.words[slice(*source.clause(known.at))] for known in taken)
        titles = [title for title in QUOTED.findall(point.text) if roots(title) & said]
        if roots(around) - word_list("vague") - said or not set(titles) <= set(QUOTED.findall(sentence.text)):
            return "it leaves out part of a point"
    return None


ALWAYS: Sequence[ClaimRule] = (plain_speech, nothing_done, safe)
ABOUT_THE_USER: Sequence[ClaimRule] = (
    own_voice,
    figures_known,
    names_known,
    verdicts_agree,
    words_known,
    history_known,
    words_pinned,
    point_intact,
)

"""What a sentence does: state something, ask, or tell LifeOS what to do."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from core import wording
from core.language import stance
from core.language.clauses import clauses
from core.language.words import sentences, terms

COURTESY = (
    r"(?:(?:hey|hi|hello|ok|okay|so|and|also|oh|please|pls|plz|fyi|btw|lifeos|(?:can|could|would|will) you)[ ,!]+){0,4}"
)
MEMORY_COMMAND = re.compile(
    rf"{COURTESY}(?:(?:remember|memori[sz]e|note(?= that|:)|note down|keep in mind|make a note|save this"
    r"|(?:don['’]?t|do not|never) forget)"
    r"|(?P<forget>forget(?: about)?|erase|stop remembering))\b[ :,]*(?:that\b[ :,]*)?",
    re.IGNORECASE,
)
ASKS = re.compile(
    rf"{COURTESY}(?:(?:what|who|whose|which|why|how)(?:['’]?s)?\b(?! an? )|(?:when|where)(?:['’]?s| (?:is|are|was|were|"
    r"do|does|did|will|can|should|have|has|am))\b|(?:do|does|did|is|are|was|were|am|can|could|should|would|will|have"
    r"|has) (?:i|you|we|there)\b|(?:is|are|does) (?:my|the|it)\b)",
    re.IGNORECASE,
)
REQUESTS = re.compile(
    rf"{COURTESY}(?:tell|show|give|find|search|look up|list|remind|help|explain|suggest|recommend|summari[sz]e|write"
    r"|draft|translate|plan|review|add|log|schedule|cancel|delete|compare|pretend|imagine|suppose|i (?:wonder|forgot"
    r"|forget|want to know|need to know|(?:don['’]?t|do not|can['’]?t) (?:know|remember|recall)))\b",
    re.IGNORECASE,
)
KEYWORDS = re.compile(r"(?i)(?!i\b|i['’]|im\b|we\b)[a-z'’]+(?: (?!am\b|are\b)[a-z]*[a-ce-rt-z]){1,2}$")
"""A search, such as "colins shoe size". A verb would end in s or d."""
PREMISE = re.compile(
    r"\b(?:given|now|considering|bearing in mind|keeping in mind|seeing|seeing as|since|as)(?: that)? "
    r"(?P<told>i(?:['’]?m|['’]ve| am| have)\b[^,?？]*)",
    re.IGNORECASE,
)
TITLE_CHARS, SUMMARY_LINES, SUMMARY_LINE_CHARS = 48, 4, 110


def asks(sentence: str) -> bool:
    """People often leave the question mark out."""
    end = sentence.rstrip(" \"”')")[-1:]
    return end in ("?", "？") or (end not in (".", "!") and bool(ASKS.match(sentence)))


def premises(question: str) -> list[str]:
    """What a question takes as true: "I'm ill, what should I eat?", "what should I eat, given I'm ill?"."""
    parts = clauses(question)
    told = list(takewhile(lambda clause: not stance.question(clause), parts))
    return [*([", ".join(told)] if told else []), *(match["told"] for match in PREMISE.finditer(question))]


def statements(text: str, in_chat: bool) -> list[str]:
    """The sentences that tell something. In a chat, many others are questions or requests to LifeOS."""
    told = [sentence for sentence in sentences(text) if not asks(sentence)]
    if in_chat:
        return [s for s in told if not any(form.match(s) for form in (ASKS, REQUESTS, MEMORY_COMMAND, KEYWORDS))]
    return told


def without_command(text: str) -> str:
    """What follows "remember that" or "forget"."""
    match = MEMORY_COMMAND.match(text := text.strip())
    return text[match.end() :] if match else text


def asks_to_forget(text: str) -> bool:
    match = MEMORY_COMMAND.match(text.strip())
    return bool(match and match["forget"])


def title(first_line: str) -> str:
    """A chat's name: the first sentence that has a subject, without its courtesies."""
    lines = [re.sub(rf"^{COURTESY}", "", line, flags=re.IGNORECASE) for line in sentences(first_line[:1000])]
    line = next((line for line in lines if len(terms(line)) > 1), max(lines, key=len, default=""))
    name = wording.shorten(line, TITLE_CHARS).rstrip(".!")
    return name[:1].upper() + name[1:] or "Chat"


def summarise(lines: Sequence[str]) -> str:
    """The few sentences that cover most of what keeps coming up, in their own order and words."""
    worded = {sentence: set(terms(sentence)) for line in lines for sentence in sentences(line)}
    weight = Counter(term for found in worded.values() for term in found)
    chosen = set[str]()

    def gain(sentence: str) -> float:
        covered = sum(weight[term] ** 0.5 for term in worded[sentence]) / (len(worded[sentence]) + 4) ** 0.5
        return float(covered * (0.5 if asks(sentence) else 1))

    while len(chosen) < SUMMARY_LINES and worded and gain(best := max(worded, key=gain)):
        chosen.add(best)
        for term in worded[best]:
            weight[term] = 0
    return " / ".join(wording.shorten(sentence, SUMMARY_LINE_CHARS) for sentence in worded if sentence in chosen)

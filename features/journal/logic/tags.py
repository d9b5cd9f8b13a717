"""Smart tags, hashtags, and the to-dos and ideas inside an entry."""

import re

from core.classifier import Classifier
from features.journal.logic import prose, todos
from features.journal.logic.items import ListItem, ListName, make_item

MAX_TAG_CHARS = 60

_OPENING = r"^(?:(?:so|and|also|oh|ok|okay|but|then|still|really|um|uh|please),? ){0,3}"
# The patterns see a sentence in lower case.
_RULES = {
    "idea": rf"""\bideas? ?:|\b(?:(?:have|had|got|here'?s) an(?:other)?|(?:have|had|got) a \w+|new|my) idea\b
        |{_OPENING}(?:what if (?:i|we) (?!fail|lose|can'?t|don'?t|never|am\b|had\b)|(?:an )?idea (?:for|to)\b)
        |\b(?:it (?:would|might)|it'd|wouldn'?t it) be (?:cool|fun|neat|great|nice) (?:to|if)\b
        |\bmaybe (?:i|we) (?:could|should)\b|\b(?:i|we) could (?:build|make|try|start|create|write)\b""",
    "question": rf"""\?[\"')]*$|\bi(?: was|'m| am| keep)? wonder(?:ing)? (?:if|whether|why|how|what|who)\b|^question ?:
        |{_OPENING}(?:how|why|what|where|when) (?:do|does|can|should) (?:i|we)\b""",
    "decision": r"""\bdecided\b|\bdecision ?:|\bmade (?:a|the|my|our) (?:\w+ )?(?:decision|choice)\b|\bmade up my mind\b
        |\b(?:i|we)(?:'ve| have)? (?:chose|chosen|settled on|opted|agreed to)\b|\b(?:i'm|we're) going with the\b""",
    "learning": r"""\b(?:learned|learnt|reali[sz]ed|found out|discovered that|turns out)\b|^til\b
        |\b(?:lesson|takeaway|learning)s? ?:|\bnow i (?:understand|know)\b""",
    "reference": r"""https?://|\bwww\.|\bisbn\b|\bdoi ?:|\b(?:ref|reference|source|link|see also) ?:|\baccording to\b
        |\bfor (?:future )?reference\b|\b(?:article|paper|book|podcast|video) (?:called|titled|by|about)\b""",
    "meeting": r"""\bmeetings?\b|\bmet with\b|\bstand-?up\b(?! (?:for|to|comedy|straight))|\b1:1\b|\bone[- ]on[- ]one\b
        |\b(?:call|sync|interview|catch-up|zoom) with\b|\b(?:attendees|agenda) ?:|\b(?:retro|kick-?off)\b""",
}
_PATTERNS = {tag: re.compile(re.sub(r"\n +", "", rule)) for tag, rule in _RULES.items()}
SMART = ("todo", *_RULES)
_DENIED = re.compile(r"(?:\b(?:not|no|never|yet to|if|whether|unless)|n't)(?: [\w']+){0,2} $")
_CHECKBOX = re.compile(r"(?:[-*+] )?\[([ xX]?)\] +(\S.*)")
_IDEAS = re.compile(r"[#* ]{0,9}ideas[*: ]{0,9}", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*+•–]|\d{1,3}[.)]) +(\S.*)|[-•]([^\W\d].*)")


def clean_tag(tag: str) -> str:
    return "-".join(tag.lower().lstrip("#@ ").split())[:MAX_TAG_CHARS].strip("-/").rstrip("-/.")


def read_tags(text: str, classifier: Classifier | None = None) -> tuple[list[str], list[ListItem]]:
    """The smart tags and then the hashtags, and the entry's to-dos and ideas. `classifier` judges the to-dos."""
    text = prose.CODE.sub(" ", text)
    running, items = _listed(text)
    found: set[str] = set()
    for sentence in prose.sentences(running):
        sentence = prose.MARKER.sub("", sentence)
        lowered = prose.straight(sentence).lower()
        tags = {tag for tag in _RULES if _has(tag, lowered)}
        if "idea" in tags or "#idea" in lowered:
            items.append(make_item("idea", re.sub(r"(?i)^ideas? ?:", "", sentence)))
        else:
            tasks = todos.find_todos(sentence, classifier) or ([sentence] if "#todo" in lowered else [])
            items += [make_item("todo", task) for task in tasks]
        found.update(tags)
    hashtags = [clean_tag(tag) for tag in prose.HASHTAG.findall(prose.LINK.sub(" ", text))]
    distinct = {(item.kind, item.text): item for item in items if item.text}
    found.update(kind for kind, _ in distinct)
    return list(dict.fromkeys([*(tag for tag in SMART if tag in found), *hashtags])), list(distinct.values())


def _has(tag: str, sentence: str) -> bool:
    """Whether the tag's cue is there, and the words before it do not deny it, as in "I haven't decided"."""
    return any(
        tag in ("question", "reference") or not _DENIED.search(sentence[max(0, cue.start() - 40) : cue.start()])
        for cue in _PATTERNS[tag].finditer(sentence)
    )


def _listed(text: str) -> tuple[str, list[ListItem]]:
    """Takes out the checkboxes, and what is listed under a heading such as "To do:"."""
    running: list[str] = []
    items = []
    under: ListName | None = None
    bulleted = False
    for line, following in _with_following(text):
        bullet = _BULLET.fullmatch(line)
        if box := _CHECKBOX.fullmatch(line):
            items.append(make_item("todo", box[2], "done" if box[1].strip() else "open"))
        elif under and bullet:
            items.append(make_item(under, bullet[1] or bullet[2]))
        elif not line:
            under = under if bulleted else None
            running.append(line)
        elif not bullet and following and (kind := _heading(line, following)):
            under, bulleted = kind, bool(_BULLET.match(following) or _CHECKBOX.match(following))
            running += prose.sentences(line)[:-1]
        elif under and not bulleted and not line.startswith("#") and len(prose.sentences(line)) == 1:
            items.append(make_item(under, line))
        else:
            under = None
            running.append(line)
    return "\n".join(running), items


def _with_following(text: str) -> list[tuple[str, str]]:
    """Each line, with the next one that is not blank."""
    pairs, following = [], ""
    for line in map(str.strip, reversed(text.splitlines())):
        pairs.append((line, following))
        following = line or following
    return pairs[::-1]


def _heading(line: str, following: str) -> ListName | None:
    if _IDEAS.fullmatch(line):
        return "idea"
    return "todo" if todos.is_heading(line, bool(_BULLET.match(following))) else None

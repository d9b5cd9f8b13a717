"""Brings a message to one plain spelling, so that word lists need only one form of each phrase."""

import re
import tomllib

from core.language.folding import folded
from core.language.lexicon import DATA, split
from core.language.shorthand import spelled_out
from core.language.timephrases.marks import PIECES

QUESTIONS = tomllib.loads((DATA / "questions.toml").read_text(encoding="utf-8"))
_MEANT = {phrase: meant for meant, phrases in QUESTIONS["spellings"].items() for phrase in split(phrases)}
_SHORT = re.compile(rf"(?<![\w'&])(?:{'|'.join(map(re.escape, sorted(_MEANT, key=len, reverse=True)))})(?![\w'&])")
_TIME_WORD = (
    r"\w*day|tomorrow|\w*night|morning|evening|week|weekend|month|year|\w+ber|\w+uary|march|april|june|july|august"
)
_REWRITES = [
    (re.compile(pattern), meant)
    for pattern, meant in [
        (r"# ?(?:of\b|(?=[a-z]+s\b))|\bno\. of\b", " number of "),
        (r"(?<![\d\s])%|(?<!\d) %|^%", " percent "),
        (r"[$£€]+(?![\d$£€.]| \d)(?<!\d.)", " money "),
        (r"(?<=[a-z])&(?=[a-z])", ""),
        (r"&|(?<=\s)\+|(?<=[a-z]{3})\+", " and "),
        (r"\bw/ ?", "with "),
        (r"/ ?(?=day|night|week|month|year|km|mile|visit)", " per "),
        (r"(?<=[a-z])/(?=[a-z])", " or "),
        (r"@ ?", " at "),
        (r"(?<!the )(?<!an )(?<!at )(?<!from )(?<!of )(?<!on )(?<!last )\batm\W*$", "at the moment"),
        (r"\ba grand\b(?! total)", "1000"),
        (r"(?<!with )(?<!call )(?<!see )\bjan\b\.?", "january"),
        (r"\bdec\b\.?", "december"),
        (r"\bsept?\b\.?", "september"),
        (rf"(?<!new )\b({_TIME_WORD})'s\b", r"\1"),
        (r"\b((?:sept|nov|dec)ember|(?:jan|febr)uary|october|april|june|july|august)s\b", r"\1"),
        (r"\b(sleep|weight|money|distance|time|food|running|spending)wise\b", r"\1 wise"),
        (rf"\b(order(?:ed)?) in (?=20\d\d\b|{PIECES['MONTH']}\b)", r"\1 during "),  # no takeaway
        (r"\b(last|first) day(?= (?:that )?(?:i|we)\b)", r"\1 time"),
        (rf"\b((?:before|since) {PIECES['MONTH']}) (?:started|began)\b", r"\1"),
        (r"(?<=[a-z]) w(?= (?:my|the|a)\b)", " with"),
        (
            rf"\b(?:by )?(how much .*)\b(?:drop|fall|rise|jump) from ({PIECES['MONTH']}) to ({PIECES['MONTH']})\b",
            r"\1 in \3 versus \2",
        ),
        (r"\bleav(?:e|ing) ((?:\w+ ){1,4}?)out\b(?: of (?:it|this|that|the total))?", r"without \1"),
        (r"\b((?:sleep|slept)\b.*)\bgoing into(?= my\b)", r"\1the night before"),
        (r"\bwhat time's\b", "what time is"),
        (r"\b(yesterday|today|tomorrow|tonight|(?:last|this|next) (?:night|week|month|year))s\b", r"\1"),
        (r"(?<=\w)'(?=\w)|[\"“”*_]", ""),
        (r"\b(vs|approx|excl|incl)\.", r"\1"),
    ]
]


def plain(text: str) -> str:
    """In lower case, with contractions and short forms spelled out."""
    text = _SHORT.sub(lambda match: _MEANT[match[0]], folded(spelled_out(text)).replace("’", "'").replace("‘", "'"))
    for pattern, meant in _REWRITES:
        text = pattern.sub(meant, text)
    return " ".join(text.replace("\n", " . ").split())

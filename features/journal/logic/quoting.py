"""Lines that LifeOS put into an entry: a prompt, or a fact from the day's records.

They are part of the text, but not the writer's words, so they give no mood, to-do, memory or meal to log. Their mark is
in the text itself, and so outlasts drafts, edits and exports.
"""

import re

MARK = "› "
_QUOTED = re.compile(rf"^{MARK}.*\n?", re.MULTILINE)


def quoted(line: str) -> str:
    return MARK + " ".join(line.split())


def own_words(text: str) -> str:
    return _QUOTED.sub("", text).strip() if MARK in text else text


def gist(text: str) -> str:
    """What to name an entry by: the writer's words, or the quoted lines if there are no others."""
    return own_words(text) or text.replace(MARK, "")

"""A question that only names someone else, as "and Meg's?" does after "when is Dad's birthday"."""

import re
from datetime import datetime

from core.language import timephrases
from core.language.lexicon import ENGLISH

_NAME = r"(?!(?:what|when|where|who|why|how|which|it|that|the|there|here)\b)[^\W\d]+"
_ANOTHER = re.compile(rf"(?i)\W*(?:and|what about|how about) (?:for )?(?P<who>(?:my |our )?{_NAME}(?:['’]s)?)\W*")
_OWNER = re.compile(rf"(?i)(?:\b(?:my|our) )?\b(?P<name>{_NAME}?)(?P<mark>['’])?s(?= \w)")
_DOER = re.compile(rf"(?i)(?<=\bdoes )(?:my |our )?{_NAME}(?= \w)")


def about_another(text: str, last_question: str, now: datetime) -> str | None:
    """The last question with the new person in the place of its own."""
    if not (another := _ANOTHER.fullmatch(text)) or timephrases.find(text, now):
        return None
    who = another["who"]
    for owner in _OWNER.finditer(last_question):
        if owner["mark"] or ENGLISH.has(owner["name"], "people.relations"):  # "dads" has lost its apostrophe
            owning = who if who.endswith("s") else f"{who}'s"
            return last_question[: owner.start()] + owning + last_question[owner.end() :]
    return _DOER.sub(who, last_question, count=1) if _DOER.search(last_question) else None

"""A limit in the profile, and the sentences that set one or take one back."""

import re
from dataclasses import dataclass
from typing import Literal

from core.language.words import terms

LimitField = Literal["allergies", "diet", "injury_limits"]
TAKES_BACK = re.compile(
    r"\b(?:no longer|any ?more|outgr[eo]wn?|not (?:\w+ly )?(?:allergic|an? |vegan|vegetarian)|stopped being|healed"
    r"|recovered|(?:is|are|feels?) (?:all |much )?(?:fine|better|ok|okay) (?:now|again)|can eat)",
    re.IGNORECASE,
)
IMAGINED = re.compile(
    r"^(?:what )?if\b|\b(?:if|whether) (?:i['’]?m|i am|i was|i were|i have|i had)\b|\b(?:wish|imagine|pretend|suppose"
    r"|dreamt|dreamed|kidding|used to)\b|[\"“]",
    re.IGNORECASE,
)
ASKS_OF_A_TREATMENT = re.compile(
    r"\W*(?:who|where|when|which \w+) (?:did|was|performed) (?:i (?:have|get) )?(?:my|the) (?:\w+ ){0,2}"
    r"(?:operation|op|surgery|replacement|scan|x-?ray)(?: done| again)*\W*",
    re.IGNORECASE,
)
"""Such a question says nothing of how the body is now."""
PLAIN = frozenset(terms("need needs rest day days avoid between eat"))


@dataclass(frozen=True)
class ProfileLimit:
    field: LimitField
    value: str


def takes_back(sentence: str) -> bool:
    return bool(TAKES_BACK.search(sentence))


def named_in(text: str, limit: ProfileLimit) -> bool:
    return not (set(terms(limit.value)) - PLAIN).isdisjoint(terms(text))

"""Plain answers about the user's name and settings."""

import re

from core import wording
from core.cards import Action, Answer, Card
from core.language.plain import plain
from features.shared.context import Context

SETTINGS = Action("Open settings", href="#settings")
ANOTHERS = re.compile(
    r"\bmy (?!(?:first|full|own|last|user|real|profile) )(?:\w+ ){0,2}\w+(?:'?s name| called| named)\b"
)


def is_of_another(_: Context, text: str) -> bool:
    """As in "my wife's name", which the notes may hold, or "your name"."""
    text = text.lower().replace("’", "'")
    is_of_lifeos = re.search(r"\byour?\b", text) and not re.search(r"\b(?:i|my|mine)\b|(?<!tell )\bme\b", text)
    return bool(is_of_lifeos or ANOTHERS.search(text) or "name of" in text)


def from_profile(context: Context, text: str) -> Answer:
    profile, text = context.profile, plain(text)
    settings = {
        "time ?zone": f"Your time zone is {profile.timezone}.",
        "currency": f"Your currency is {profile.currency}.",
        "units?|metric|imperial": f"Your units are {profile.units}.",
        "household|cook for|people": f"Your household is {wording.count(profile.household_size, 'person', 'people')}.",
    }
    lines = [line for words, line in settings.items() if re.search(rf"\b(?:{words}|settings|profile)\b", text)]
    if re.search(r"\bname|\bcall|\bwho\b|\baddress\b|\brefer\b|\bprofile\b|\bknown? (?:me|as)\b", text):
        if not (profile.name or lines):
            return Answer(Card("unknown", "I don't know your name yet. Say “call me …”.", actions=[SETTINGS]))
        lines = [f"Your name is {profile.name}.", *lines] if profile.name else lines
    if not lines:
        return Answer(Card("unknown", "Your profile does not say.", actions=[SETTINGS]))
    return Answer(Card("profile", " ".join(lines), actions=[SETTINGS]))

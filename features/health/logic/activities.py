"""The kinds of workout, and the many names that people and apps give them."""

import re
import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Activity:
    """`spoken` is how people say it in English. `exported` adds stems from apps in other languages."""

    noun: str
    effort: float
    """Taken as the effort, out of 10, when none was logged."""
    spoken: str
    exported: str = "$^"


# The first match wins, so "walking lunge" needs the exercises asked first and "mountain biking" comes before "hike".
ACTIVITIES = {
    "swim": Activity(
        "swim",
        5,
        r"swim(?:s|ming)?|swam|swum",
        r"swim|schwimm|nata[ct]|\bnage\b|nuoto|zwem|simning|sv[oø]m|p[lł]ywan|плаван|游泳|水泳|スイム|수영",
    ),
    "ride": Activity(
        "ride",
        5,
        r"rid(?:e|es|ing)|rode|bik(?:e|es|ed|ing)|cycl(?:e|ed|ing)|spin(?:ning)?|peloton|zwift",
        r"cycl|bik(?:e|ing)|ride\b|radfahr|\brad\b|fahrt|velo|\bvtt\b|cicl|bici|pedal|fiets|wielren|\brit\b|[cs]yk"
        r"|rower(?:ze|em)|kolar|\bmtb\b|вело|骑|自転車|ライド|サイク|자전거",
    ),
    "walk": Activity(
        "walk",
        2,
        r"walk(?:s|ed|ing)?|stroll(?:ed)?",
        r"walk|gehen|spazier|marche|camin|cammin|passegg|wandel|promenad|spacer|chodz|ходьб|步行|ウォー|걷기",
    ),
    "run": Activity(
        "run",
        6,
        r"run(?:s|ning)?|ran|jog(?:s|ged|ging)?|parkrun|treadmill|sprint(?:s|ed|ing)?",
        r"run\b|(?<!lang)(?<!eis)lauf|course|\btrail\b|carrera|correr|corrida|corsa|hardlo|loopband|lopning|l[oø]b"
        r"|l[oø]ping|bieg|бег|跑|ランニング|달리기",
    ),
    "hike": Activity(
        "hike",
        4,
        r"hik(?:e|es|ed|ing)|bush ?walk(?:ed|ing)?|trek(?:ked|king)?|rambl(?:e|ed|ing)",
        r"wander|randonn|senderis|escursion|trilha|trek|徒步|ハイキング",
    ),
    "row": Activity(
        "row", 5, r"rowing|rowed|rower|erg", r"^row$|virtual ?row|ruder|aviron|rameur|\bremo\b|roeien|canottag"
    ),
    "strength": Activity(
        "strength session",
        5,
        r"strength|weights|weight ?(?:training|lifting)|lift(?:s|ed|ing)?|gym|calisthenics|(?:leg|push|pull) day",
        r"strength|kraft|gewicht|muscu|poids|fuerza|pesas|\bpesi\b|forza|forca|kracht|styrke|si[lł]ow|силов|力量|筋"
        r"|core training",
    ),
    "yoga": Activity(
        "yoga session", 2, r"yoga|pilates|stretch(?:ed|ing)|mobility", r"flexib|tai chi|cooldown|йога|瑜伽|ヨガ"
    ),
    "hiit": Activity("HIIT session", 8, r"hiit|crossfit|circuits?|tabata|bootcamp", r"high intensity|cross training"),
    "cardio": Activity(
        "cardio session",
        5,
        r"cardio|elliptical|cross ?trainer|stair ?master|jump rope|skipping rope",
        r"stair|ellip|stepper",
    ),
    "climb": Activity("climb", 5, r"climbing|climbed|boulder(?:ed|ing)", r"climb|klettern|escalad"),
    "ski": Activity("ski session", 5, r"ski(?:ed|ing)?|snowboard(?:ed|ing)?", r"\bski|ski\b|langlauf|esqui"),
    "sport": Activity(
        "sport session",
        6,
        r"tennis|football|soccer|basketball|volleyball|badminton|squash|padel|pickleball|hockey|rugby|golf|baseball"
        r"|footy|footie|futsal|netball|handball|softball|lacrosse|frisbee|kabaddi|taekwondo|muay thai"
        r"|cricket|(?:kick)?boxing|martial arts|judo|karate|bjj|danc(?:e|ed|ing)|zumba|surf(?:ed|ing)|skat(?:ed|ing)"
        r"|kayak(?:ed|ing)|paddl(?:ed|ing)",
        r"fu(?:ss|ß)ball|futbol|skate|kayak|canoe|paddl",
    ),
    "other": Activity("workout", 4, r"work(?:ed|ing)? ?outs?|train(?:ed|ing)|exercis(?:e|ed|ing)"),
}
SPOKEN = re.compile(rf"\b(?:{'|'.join(f'(?P<{name}>{kind.spoken})' for name, kind in ACTIVITIES.items())})\b", re.I)
_NAMED = {name: re.compile(rf"\b(?:{kind.spoken})\b|{kind.exported}") for name, kind in ACTIVITIES.items()}
GENTLE = frozenset({"walk", "yoga"})


def plain(text: str) -> str:
    """Lower case, with Latin accents gone and words split at case changes and punctuation."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)
    bare = re.sub(r"(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", spaced))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).lower()))


def activity_of(*labels: str) -> str:
    """The kind that the first telling label names, as in `TrailRun`, `Radfahren` or `indoor_cycling`."""
    for label in map(plain, labels):
        for name, pattern in _NAMED.items():
            if name != "other" and (label == name or pattern.search(label)):
                return name
    return "other"


def spoken_in(text: str) -> list[str]:
    return [match.lastgroup or "other" for match in SPOKEN.finditer(text)]

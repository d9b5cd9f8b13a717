"""Recognises what the user tells with no order to keep it: a workout, a meal, a lasting fact or an appointment."""

import re

from assistant.routing.orders import POLITE
from assistant.routing.reading import Reading
from assistant.routing.route import Route
from assistant.routing.words import cue

LOG = re.compile(
    r"^(?:log|record|track|add(?! up| together| all))\b[\s:]*(?:that |(?:an? |my )?(?:workout|meal)\s*:\s*)?", re.I
)
NOT_DONE = cue("""
    not|never|no|skipped|missed|cancell?ed|forgot|almost|nearly|instead of|wish|if|would|could|should|might|may(?! \\d)|
    will|shall|going to|want|wanted|plan|plans|planning|planned|hope|hoping|need|needs|have to|had to|must|gotta|aim|
    aiming|goal|maybe|thinking|about to|meant|supposed|used to|usually|always|every|dreamt|dreamed|imagine|suppose|
    pretend|let us|lets|later|said|says|tried to|intend|like to|love|hate
""")
# What follows a finished report does not undo it: "Ran 5k, will do more tomorrow".
AFTERTHOUGHT = re.compile(
    r"(?:[,.;!]|\b(?:with|but|and)) (?:no|not|it|felt|will|might|need|want|hope|could|should|love)\b.*"
)
TRAINED = """
    ran|jogged|swam|cycled|biked|rode|walked|hiked|rowed|lifted|benched|squatted|deadlifted|pressed|trained|climbed|
    skied|stretched|workout|exercised
"""
DID_SOMETHING = "did|done|went|had|played|finished|completed|hit|got|took|managed|logged|smashed|knocked out|back from"
ATE = "ate|eaten|cooked|snacked|drank|munched|devoured"
HAD = "had|made|grabbed|ordered|finished|got"
ANY_VERB = cue("|".join([TRAINED, DID_SOMETHING, ATE, HAD])).pattern
MEAL = "(?:breakfast|brunch|lunch|dinner|supper|snack)"
OPENING = rf"^(?:(?:@when|just|i|we|have|also|then|and|finally|only|for|at|on|in|{MEAL})\b[ ,:]*)*"
DISH_FOR_MEAL = re.compile(rf"^(?:(?:@when|my|s)[ ,]*)*{MEAL}(?: @when)?(?: was |\s*[:=–-])\s*\w")
FIGURE = re.compile(
    r"\d\s*(?:k|km|mi|miles?|m|mins?|minutes?|h|hrs?|hours?|laps?|kg|lbs?|x\s*\d+|sets)\b|half an hour|an hour"
)
SOMEONE_ELSE = cue(
    "he|she|they|his|her|their|my (?!breakfast|lunch|dinner|run|workout)\\w+ (?:ran|had|ate|did|swam|went)"
)
STATES_FACT = re.compile(
    r"^(?:my|our) (?:\w+ ){1,5}(?:is|are) \w|^i (?:now |currently )?(?:work|live) (?:at|in|for|on|as) \w"
)
PASSING = cue(r"""
    day|week|life|mood|head|brain|question|point|problem|so|very|really|too|sore|tired|@when|not|(?<=is )\w+ing|
    (?<=are )\w+ing|awful|terrible|great|bad|good|fine|amazing|wrong|broken|late|sick|ill|being|such|a mess
""")
CLOCK = re.compile(r"\d ?[ap]m\b|\d:\d\d|\bat \d|\bnoon\b")
EVENT = cue("appointment|meeting|interview|flight|reservation|call with|party|class|checkup|dentist|doctor|haircut")


def report(reading: Reading) -> Route | None:
    """A workout or meal that the user says they have done. A question, a plan or a denial is none."""
    told = POLITE.sub("", reading.message.strip())
    ordered, text = LOG.match(told), LOG.sub("", reading.text)
    main = AFTERTHOUGHT.sub("", text)
    ahead = "@when" in main and reading.past[0].start > reading.now
    question = reading.asks and not ordered and not _opens_with_did(reading)
    if question or ahead or NOT_DONE.search(main) or SOMEONE_ELSE.match(text):
        return None

    def opens_with(verbs: str) -> bool:
        return re.match(OPENING + cue(verbs).pattern, text) is not None

    sport = bool(reading.names("activity", "exercise")) or cue(r"workout|gym|session|training|an? [\d.]+ ?k").search(
        text
    )
    figure = FIGURE.search(reading.spelled)
    arguments = {"text": LOG.sub("", told).rstrip("?")}
    if re.match(r"(?:i )?weighed(?: in)?(?: at)? \d", text):
        return Route("log_workout", arguments)
    if opens_with(TRAINED) and not cue("(?:ran|walked) (?:out|into|late|errands|a meeting|the)(?! \\w+ \\d)").search(
        text
    ):
        return Route("log_workout", arguments) if figure or not _measures(reading) else None
    if sport and (ordered or opens_with(DID_SOMETHING) or (figure and not _measures(reading))) and not opens_with(ATE):
        return Route("log_workout", arguments)
    meal, food = re.search(rf"\b{MEAL}\b", reading.spelled), reading.names("food")
    eaten = (
        opens_with(ATE)
        or (opens_with(HAD) and (food or re.search(rf"\b(?:for|had|made|as an?) {MEAL}", reading.spelled)))
        or DISH_FOR_MEAL.match(text)
    )
    if eaten or (ordered and (meal or food)) or (food and re.search(rf"\w for {MEAL}\b", reading.spelled)):
        return Route("log_meal", arguments) if reading.rest or food else None
    return None


def _opens_with_did(reading: Reading) -> bool:
    """As in "Did 30 minutes of yoga", which asks nothing."""
    return "?" not in reading.message and bool(re.match(r"did (?:\d|an?\b|some|my\b|yoga|legs|half)", reading.text))


def _measures(reading: Reading) -> bool:
    return reading.has(cue("total|average|longest|fastest|best|pace|count|how|number of|history|stats|last|times|most"))


def statement(reading: Reading) -> Route | None:
    """A lasting fact or an appointment, told with no order to keep it."""
    if reading.asks:
        return None
    text = POLITE.sub("", reading.message.strip())
    when = reading.future[0] if reading.future and reading.tense != "behind" else None
    coming = when and when.start > reading.now and (when.end - when.start).days <= 1
    # A bare "Passport office Friday 3pm" is how people fill a calendar.
    jotted = reading.rest and CLOCK.search(reading.spelled) and not reading.has(cue("i|we|you|it|me|what|how|and"))
    if (
        coming
        and (reading.has(EVENT) or jotted or reading.has(cue("^add")))
        and not reading.has(
            cue(
                "not|no|if|maybe|might|was|had|went|cancel\\w*|free|move|delete|remove|agenda|schedule|calendar|plans|appointments"
            )
        )
    ):
        return Route("add_to_schedule", {"text": text})
    if STATES_FACT.match(reading.text) and not reading.has(PASSING):
        return Route("remember", {"text": text})
    return None

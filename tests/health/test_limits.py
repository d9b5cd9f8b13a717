import pytest

from features.health.logic.advice import breaks_limit
from features.health.logic.injury_rules import read_limit
from features.health.logic.noticing import states_limit

LIMITS = [
    ("my knee needs a rest day between runs", "run", {"rest_days": 1, "banned": False}),
    ("I can't run two days in a row", "run", {"rest_days": 1}),
    ("two rest days between leg days", "legs", {"rest_days": 2}),
    ("no overhead pressing", "overhead", {"banned": True}),
    ("avoid lifting above my head", "overhead_pull", {"banned": True}),
    ("no running, jumping or squats", "squat", {"banned": True}),
    ("swimming is fine, running hurts", "run", {"banned": True}),
    ("keep runs under 30 minutes", "run", {"minutes": 30}),
    ("don’t lift more than 20 kg", "strength", {"kg": 20}),
    ("run at most twice a week", "run", {"per_week": 2}),
    ("max 20 km a week running", "run", {"km": 20, "weekly": True}),
    ("no training on Sundays", "swim", {"days_off": {6}}),
    ("I can only swim", "run", {"banned": True}),
    ("no runs longer than twelve km", "run", {"km": 12}),
    ("no runs longer than an hour", "run", {"minutes": 60}),
    ("max 1h30 on the bike", "ride", {"minutes": 90}),
    ("at most 3 runs a week", "run", {"per_week": 3, "weekly": False}),
    ("I can swim but not run", "run", {"banned": True}),
    ("no hard runs", "run", {"easy": True}),
    ("no squats or runs over 5k", "squat", {"km": 5}),
    ("leave at least two days between runs", "run", {"rest_days": 2}),
    ("never schedule runs on Mondays", "run", {"days_off": {0}}),
    ("tennis elbow", "arms", {"banned": True}),
    ("my physio wants me off the bike", "ride", {"banned": True}),
    ("hurt my knee on Monday", "run", {"banned": True}),
    ("bad knee", "legs", {"banned": True}),
    ("lower back pain", "hinge", {"banned": True}),
]


@pytest.mark.parametrize(("text", "tag", "terms"), LIMITS)
def test_limits_are_noticed_and_read(text, tag, terms):
    rule = next(rule for rule in read_limit(text) if rule.binds([tag]))
    assert {name: getattr(rule, name) for name in terms} == terms
    assert states_limit(text)


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("low impact only", "run"),
        ("anything but running", "run"),
        ("no running except on Sundays", "run"),
        ("cycling is fine and running isn't", "run"),
        ("no squats or runs over 5k", "squat"),
        ("knee pain after 5k", "run"),
    ],
)
def test_the_stricter_reading_wins(text, tag):
    assert any(rule.banned and rule.binds([tag]) for rule in read_limit(text))


def test_what_is_allowed_stays_allowed():
    assert not any(rule.binds(["ride"]) for rule in read_limit("can't run but cycling is fine"))
    assert not any(rule.binds(["press", "bench", "chest"]) for rule in read_limit("no overhead pressing"))


@pytest.mark.parametrize("text", ["asthma", "pregnant", "kein Joggen", "", "no zercher carries"])
def test_what_cannot_be_read_is_unclear_and_stops_training(text):
    (rule,) = read_limit(text)
    assert rule.unclear
    assert rule.banned


@pytest.mark.parametrize(
    "text",
    [
        "I ran out of milk",
        "no knee pain today",
        "my bike lock code is 4821",
        "I can't find my bike",
        "I never miss a run",
        "my sister has a bad knee",
        "I can't wait to run",
        "got up to 100 kg on the squat",
        "legs are sore after the hike",
        "I need to call back, it's a pain",
    ],
)
def test_other_talk_states_no_limit(text):
    assert not states_limit(text)


@pytest.mark.parametrize(
    ("advice", "limit", "breaks"),
    [
        ("Try some shoulder presses tomorrow.", "no overhead pressing", True),
        ("Avoid overhead pressing, and do bench press.", "no overhead pressing", False),
        ("Run every day this week.", "my knee needs a rest day between runs", True),
        ("Go for an easy run.", "my knee needs a rest day between runs", False),
        ("Go for a 10 km run.", "no more than 5k runs", True),
        ("Squat 40 kg.", "don't lift more than 20 kg", True),
        ("Lunges would help.", "bad knee", True),
        ("You ran 5 km on Monday.", "no running", False),
    ],
)
def test_advice_against_a_limit(advice, limit, breaks):
    assert breaks_limit(advice, [limit]) == (limit if breaks else None)


@pytest.mark.parametrize("text", ["my hand-painted bowl is in the attic", "Gonna keep pushing and working hard"])
def test_words_that_only_look_like_a_limit(text):
    assert not states_limit(text)

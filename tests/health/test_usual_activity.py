import pytest

from features.health.services import editing


@pytest.mark.parametrize(("usual", "other", "first"), [("ran", "cycled", "Run"), ("cycled", "ran", "Ride")])
def test_a_bare_distance_offers_the_usual_activity_first(context, client, usual, other, first):
    for line in (f"{usual} 6 km on 12 May", f"{usual} 7 km on 14 May", f"{other} 9 km on 16 May"):
        editing.log_text(context, line)
    card = client.answer("chat", "did 8k", None)["card"]
    assert (card["headline"], card["actions"][0]["label"]) == ("What kind of workout was it?", first)

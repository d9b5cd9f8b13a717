"""What a request or a guest rules out of the picks."""

from datetime import timedelta

import pytest

from assistant import chats
from features.kitchen.logic import wishes
from features.kitchen.services import guests, picks, recipe_book


def tell(context, message):
    inside, chat_id = chats.open_chat(context, None)
    chats.add_message(inside, chat_id, "user", message)


@pytest.mark.parametrize(
    ("message", "tag"),
    [
        ("what should I cook, chickpeas make me fart", "chickpea"),
        ("what should I cook, chickpeas make me miserable", "chickpea"),
        ("what should I cook? my husband and dairy don't mix", "milk"),
        ("what should I cook, wheat is the enemy", "wheat"),
        ("what should I cook w/o tomatoes", "tomato"),
        ("what should I cook wihtout peanuts", "peanut"),
        ("something eggless", "egg"),
    ],
)
def test_a_food_that_is_spoken_against_is_left_out(message, tag):
    wish = wishes.read(message)
    assert any(tag in rule.tags for rule in wish.rules)
    assert not wish.wanted


@pytest.mark.parametrize("message", ["I'm in the mood for shrimp", "the eggs are about to expire", "I bought salmon"])
def test_an_allergen_may_be_wanted(message):
    wish = wishes.read(message)
    assert (len(wish.wanted), wish.rules) == (1, [])


def test_an_allergen_in_an_unclear_remark_is_left_out_and_the_card_says_so(context):
    card = picks.recommend(context, "what should I cook, I'm iffy regarding eggs").card
    assert "could not tell whether you want eggs" in card.parts[0].headline
    assert not any("egg" in recipe_book.book(context)[one["id"]].tags for one in card.data["shortlist"])


def test_a_guest_binds_the_picks_outside_the_chat(context):
    tell(context, "my friend is coming for dinner tonight and she's allergic to milk")
    shortlist = picks.recommend(context).card.data["shortlist"]
    assert shortlist
    assert not any("milk" in recipe_book.book(context)[one["id"]].tags for one in shortlist)
    assert context.profile.allergies == []


def test_a_guest_binds_no_other_day(context):
    tell(context, f"Anna is coeliac and coming on {context.today + timedelta(days=3):%A}")
    tell(context, "my colleague is vegan")
    assert guests.rules_today(context) == []

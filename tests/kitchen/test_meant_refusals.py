"""Allergies and diets that no rule has words for, and which the classifier finds."""

import pytest

from features.kitchen.logic.restrictions import rules
from features.kitchen.logic.statements import stated_in
from tests.assistant.conftest import Talk


def limits(context):
    return [*context.profile.allergies, *context.profile.diet]


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("Can you stop suggesting things with eggs? I come out in hives.", ["eggs"]),
        ("no pork pls", ["no pork"]),
        ("No fish, ever. Thanks.", ["no fish"]),
        ("Please block tuna from all future meal plans.", ["no tuna"]),
        ("add sesame to my allergies pls", ["sesame"]),
        ("set my diet to pescetarian", ["pescetarian"]),
        ("remember no lamb for me", ["no lamb"]),
        ("Can you remember that I'm intolerant to onions? Cooked or raw.", ["onions"]),
        ("What can I do with noodles, bearing in mind I'm allergic to soya?", ["soya"]),
        ("Everything has to be nut free for me", ["nut-free"]),
        ("remove peanuts from my allergies", []),
        ("take eggs off the shopping list", []),
        ("no eggs left", []),
        ("my brother can't go near prawns", []),
        ("how do I stop crying when I chop onions?", []),
    ],
)
def test_chat_keeps_what_is_meant_to_last(context, message, kept):
    card = Talk(context)(message)["card"]
    assert limits(context) == kept
    shown = " ".join([card["headline"], *(item["title"] for item in card["items"])])
    assert all(f"“{limit}”" in shown for limit in kept)


def test_a_limit_that_was_found_by_meaning_can_be_undone(context, client):
    (undo,) = Talk(context)("no pork pls")["card"]["actions"]
    assert client.request(undo["method"], undo["href"], json=undo["body"]).is_success
    assert limits(context) == []


def test_a_doubtful_one_is_asked_about(context):
    say = Talk(context)
    question = say("I keep ducks as pets so I'd rather never see duck come up as a dinner.")["card"]
    assert question["headline"] == "Should your dinners leave out duck from now on?"
    assert limits(context) == []
    say(question["actions"][0]["message"])
    assert limits(context) == ["no duck"]


def test_a_refusal_after_picks_is_for_that_dinner(context):
    say = Talk(context)
    say("what should I cook tonight?")
    assert "no pork" in say("no pork pls")["card"]["data"]["read_as"]
    assert limits(context) == []


@pytest.mark.parametrize(
    ("entry", "kept"),
    [
        ("Biopsy results are in and it's coeliac disease. Relieved to have an answer.", ["coeliac"]),
        ("Watched that documentary with Sam and we've both decided we're done eating meat.", ["no meat"]),
        ("One year pescatarian today! Honestly don't even miss burgers.", ["pescatarian"]),
        ("Can't even look at chicken since the food poisoning. Not eating it for the foreseeable.", ["chicken"]),
        ("Allergy tests all came back negative, including shellfish.", []),
        ("Slow Saturday. Pancakes, laundry, crossword.", []),
    ],
)
def test_a_journal_entry_is_read_by_meaning(context, client, entry, kept):
    assert client.post("/api/entries/create-and-process", json={"text": entry}).is_success
    client.settle()
    assert limits(context) == kept


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("I've been veggie since uni so leave out the meat and fish", ["veggie"]),
        ("I am vegetarian minus eggs", ["vegetarian", "no eggs"]),
        ("I am vegetarian but not eggs", ["vegetarian", "no eggs"]),
        ("I am vegetarian except fish", ["vegetarian, except fish"]),
        ("My brother's gone vegan and won't stop sending me videos", []),
        ("The vet thinks Biscuit is allergic to chicken", []),
        ("my roomate was deathly allergic to crab, random memory", []),
        ("I was allergic to milk but grew out of it by six", []),
        ("Dairy doesn't bother me at all", []),
        ("Dairy doesn't agree with me", ["dairy"]),
        ("Read an article about people giving up gluten", []),
        ("beef pork and lamb are all banned", ["no beef", "no pork", "no lamb"]),
        ("got alpha gal from a tick bite", ["alpha gal"]),
        ("Three weeks vegan today!", ["vegan"]),
        ("Tried two weeks vegan and hated it", []),
        ("Cashews and walnuts both came back positive", ["cashews", "walnuts"]),
    ],
)
def test_the_rules_turn_no_sentence_round(sentence, kept):
    assert [one.value for one in stated_in(sentence)] == kept


@pytest.mark.parametrize("said", ["none that I know of", "not that I'm aware of", "none so far"])
def test_a_form_that_says_there_is_no_allergy_rules_nothing_out(said):
    assert rules([said], []) == []


@pytest.mark.parametrize(
    ("message", "shown", "kept"),
    [
        ("I keep ducks as pets so I'd rather never see duck come up as a dinner.", "leave out duck", []),
        ("I'm grand with most things but don't ever be giving me blue cheese.", "“no blue cheese”", ["no blue cheese"]),
    ],
)
def test_the_model_finds_no_tool_for_a_message_that_tells_a_limit(
    context, fake_chat, monkeypatch, message, shown, kept
):
    monkeypatch.setattr("assistant.routing.router.SURE", 9)
    fake_chat.replies = ['[{"tool": "food_recommend"}]']
    (item,) = Talk(context)(message)["card"]["items"]
    assert shown in item["title"]
    assert limits(context) == kept

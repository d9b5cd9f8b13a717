from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import memory
from features.health.services import editing
from features.kitchen.logic import picks as scoring
from features.kitchen.logic import restrictions, safety, wishes
from features.kitchen.logic.flyers.deal import Deal
from features.kitchen.logic.meals import Meal
from features.kitchen.logic.picks import KitchenState
from features.kitchen.logic.products import match_all
from features.kitchen.logic.recipes import built_in
from features.kitchen.services import picks

ASIAN = ("Chinese", "Japanese", "Korean", "Thai", "Vietnamese", "Indonesian", "Malaysian", "Filipino", "Indian")
TODAY = date(2025, 5, 20)


def six(**situation):
    book = built_in()
    return scoring.shortlist(scoring.scored(book.values(), KitchenState(TODAY, **situation), book))


def offers(*deals):
    return scoring.deals_by_ingredient(deals, match_all)


def test_a_deal_leads_the_picks_unless_it_is_the_usual_price():
    deal = Deal("Atlantic salmon fillets", Decimal("7.99"), unit="lb")
    assert six(deals=offers(deal))[0].deals == {"salmon": deal}
    assert offers(Deal("Atlantic salmon fillets", Decimal("7.99"), usual=True)) == {}


def test_the_cheaper_of_two_stores_counts():
    by_kilo, by_pound = Deal("Ground beef", Decimal(9), unit="kg"), Deal("Ground beef", Decimal(5), unit="lb")
    assert offers(by_pound, by_kilo) == {"ground beef": by_kilo}


def test_likes_dislikes_time_and_pantry_count():
    assert six(likes=scoring.tastes(["Korean food"]))[0].recipe.draft.cuisine == "Korean"
    greek = six(likes=scoring.tastes(["Greek"]), dislikes=scoring.tastes(["olives", "feta"]))
    assert not any({"olives", "feta"} & pick.recipe.needs.keys() for pick in greek)
    assert "olive oil" in greek[0].recipe.needs
    assert all(pick.recipe.draft.minutes <= 20 for pick in six(minutes=20))
    at_home = built_in()["spanish-omelette"]
    assert six(pantry=frozenset(at_home.needs))[0].recipe is at_home


def test_a_recent_meal_is_not_picked_again():
    first = six()[0].recipe
    recent = [Meal(first.name.lower(), datetime(2025, 5, 15, 19), "dinner")]
    assert first not in [pick.recipe for pick in six(recent=recent)]


def test_hard_training_brings_more_protein():
    after = six(hard_training=True)
    assert all(pick.recipe.protein >= 30 for pick in after[:3])
    assert "after hard training" in after[0].reasons[0]


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(["nuts", "eggs", "dairy", "gluten", "shellfish", "onions"]), max_size=3),
    st.lists(st.sampled_from(["vegan", "pescatarian", "halal", "keto"]), max_size=1),
    st.lists(st.sampled_from([recipe.name for recipe in built_in().values()]), max_size=3),
)
def test_no_choice_of_the_model_gets_past_the_filter(context, allergies, diet, chosen):
    memory.update_profile(context.workspace, allergies=[], diet=[], likes=chosen)
    earlier = picks.recommend(context)
    memory.update_profile(context.workspace, allergies=allergies, diet=diet)
    now, rules = picks.recommend(context), restrictions.rules(allergies, diet)
    for answer in (now, earlier.choice.apply(chosen), now.choice.apply(chosen) if now.choice else now):
        assert not any(safety.objection(built_in()[item.data["recipe"]], rules) for item in answer.card.items)


def test_the_model_reorders_the_six(context):
    choice = picks.recommend(context).choice
    assert (len(choice.options), choice.count) == (6, 3)
    wanted = list(choice.options[:2:-1])
    answer = choice.apply(wanted)
    assert [item.title for item in answer.card.items] == [fact.subject for fact in answer.facts] == wanted


def test_an_allergy_that_is_not_understood_is_asked_about_first(client, context):
    memory.update_profile(context.workspace, allergies=["Erdnüsse"])
    card = picks.recommend(context).card
    assert (card.kind, card.data["shortlist"], "“Erdnüsse”" in card.headline) == ("clarify", [], True)
    assert client.post("/api/week").status_code == 422
    meaning = {"kind": "restriction", "wording": "Erdnüsse"}
    assert client.put("/api/food-meanings", json=meaning | {"means": "Nüsse"}).status_code == 422
    client.put("/api/food-meanings", json=meaning | {"means": "peanuts"})
    assert client.get("/api/restrictions").json()["restrictions"][0]["reading"] == "no peanuts"
    assert len(picks.recommend(context).card.data["shortlist"]) == 6


@pytest.mark.parametrize(
    ("request_", "holds"),
    [
        ("a meat-free dinner in at most 20 minutes", lambda r: "meat" not in r.tags and r.draft.minutes <= 20),
        ("our guest has an egg allergy. Ideas?", lambda r: "egg" not in r.tags),
        ("no idea what to do with this salmon", lambda r: "salmon" in r.needs),
        ("no dairy, something with chickpeas", lambda r: "milk" not in r.tags and "chickpeas" in r.needs),
        ("Priya is allergic to soy and she's coming", lambda r: "soy" not in r.tags),
        ("cheese leaves my partner feeling unwell", lambda r: "milk" not in r.tags),
        ("Ben loved eggs, but now they give the poor boy hives", lambda r: "egg" not in r.tags),
        ("chicken but no rice", lambda r: r.main == "chicken" and "rice" not in r.tags),
        ("anything but pasta, I'm sick of chicken too", lambda r: not r.tags & {"pasta", "chicken"}),
        ("nothing spicy and not Italian", lambda r: "chilli" not in r.tags and r.draft.cuisine != "Italian"),
        ("something Asian with lots of veggies", lambda r: r.draft.cuisine in ASIAN),
        ("a soup under 450 calories", lambda r: "soup" in r.labels and r.nutrition.nutrients.kcal <= 450),
        ("I have spinach, feta and eggs", lambda r: {"spinach", "feta", "eggs"} <= r.needs.keys()),
        ("high protein, half an hour", lambda r: r.protein >= 30 and r.draft.minutes <= 30),
    ],
)
def test_picks_obey_the_request(context, request_, holds):
    shortlist = picks.recommend(context, request_).card.data["shortlist"]
    assert shortlist
    assert all(holds(built_in()[pick["id"]]) for pick in shortlist)


def test_when_nothing_fits_the_nearest_is_offered_apart(context):
    card = picks.recommend(context, "trout without dairy for six").card
    assert card.data["shortlist"] == []
    assert (card.items[0].reasons[0], card.items[0].actions[1].body) == ("Has no trout", {"servings": 6})
    nearest = built_in()[card.data["nearest"][0]]
    assert (nearest.main, "milk" in nearest.tags) == ("fish", False)


def test_an_allergy_in_another_part_of_the_message_binds_the_picks(context):
    card = picks.recommend(context, "pick a noodle dinner", "add rice to the list, our guest can't eat soy").card
    offered = [built_in()[item.data["recipe"]] for item in card.items]
    assert offered
    assert not any("soy" in recipe.tags for recipe in offered)


def test_an_ordinary_word_is_not_taken_for_a_misspelled_diet():
    assert wishes.read("I got home late and meant to cook, what's for tea?").reading == []


def test_a_guest_with_an_unknown_allergy_is_asked_about(context):
    assert picks.recommend(context, "dinner for a friend who is allergic to cupuacu").card.kind == "clarify"


def test_ratings_shape_later_picks(client, context):
    first, *_, last = (pick["id"] for pick in picks.recommend(context).card.data["shortlist"])
    client.put(f"/api/recipes/{first}/rating", json={"stars": 1})
    client.put(f"/api/recipes/{last}/rating", json={"stars": 5})
    now = [pick["id"] for pick in picks.recommend(context).card.data["shortlist"]]
    assert (now[0], first in now) == (last, False)


def test_a_doubtful_deal_is_never_cited_as_sure():
    [pick, *_] = six(deals=offers(Deal("Salmon", Decimal("7.99"), unit="lb", doubtful=True)))
    assert scoring.cite_deal(pick.deals["salmon"], "USD") == "$7.99/lb (check the flyer)"
    assert "on offer" not in pick.brief


def test_picks_name_their_deals_and_pass_over_unsafe_ones(client, context):
    memory.update_profile(context.workspace, allergies=["peanuts"])
    text = "Pork chops $2.49/lb\nChicken thighs with peanut sauce $3.99"
    client.post("/upload/flyer_text", json={"text": text, "store": "Corner Market"})
    assert set(picks.deals(context)) == {"pork chops"}
    first = client.get("/api/cards/food_recommend").json()["card"]["items"][0]
    assert first["reasons"][0] == "Pork chops: $2.49/lb at Corner Market"


def test_a_hard_workout_changes_the_picks_at_once(context):
    def reasons():
        return " ".join(picks.recommend(context).card.items[0].reasons)

    assert "protein" not in reasons()
    editing.log_text(context, "ran 21 km in 2 hours yesterday")
    assert "after hard training" in reasons()


@pytest.mark.parametrize("offer", ["With the app", "With the card", "With a coupon", "For members"])
def test_a_price_is_cited_with_what_it_takes(offer):
    [pick, *_] = six(deals=offers(Deal("Salmon", Decimal("7.99"), unit="lb", offer=offer)))
    assert scoring.cite_deal(pick.deals["salmon"], "USD") == f"$7.99/lb ({offer.lower()})"
    assert pick.brief == f"salmon on offer {offer.lower()}"


@pytest.mark.parametrize(
    ("earlier", "standing"),
    [
        (["our guest is allergic to sesame", "I love sesame"], ["sesame"]),
        (["my sister is vegan, what can I cook?", "what did I spend?"], ["vegan"]),
        (["dinner for Sam, he can't eat pork"], ["pork"]),
        (["I'm allergic to eggs", "I'm not allergic to eggs"], []),
        (["dinner ideas, no rice", "I had a vegan burger", "avoid lunges today"], []),
    ],
)
def test_what_still_binds_from_earlier_in_a_chat(earlier, standing):
    assert [rule.said for rule in wishes.standing_rules(earlier)] == standing

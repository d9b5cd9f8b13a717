import pytest

from core.language import facts
from features.notes.logic.comparing import WordMatch
from features.notes.logic.spelling import spelled
from features.notes.services import questions

FACTS = (
    "Gran lives at 3 Quarry Road",
    "My plumber is Ines Duarte",
    "The kitchen is painted Slate Blue",
    "Marty's birthday is 2 May",
    "The pottery class is in Hall C",
    "my bike lock code is 7730",
)


@pytest.fixture
def ask(real_embedder, context, run_jobs):
    for fact in FACTS:
        questions.remember(context, fact)
    run_jobs()
    return lambda question: questions.answer_from_notes(context, question).card


def test_other_words_and_slips_reach_the_fact(ask):
    wanted = {"who do I call about a leak?": "Ines", "combo for the bicycle": "7730", "grans adress": "Quarry"}
    assert [question for question, value in wanted.items() if value not in ask(question).headline] == []


def test_a_rival_thing_or_person_is_no_answer(ask):
    near_misses = (
        "who is my electrician?",
        "what colour is the bathroom?",
        "when is martas birthday",
        "who teaches the pottery class?",
        "what's my pin number",
        "why is the kitchen painted blue?",
    )
    assert [question for question in near_misses if ask(question).kind != "unknown"] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("martys birthdya", "marty's birthday"), ("is marta coming", "is marta coming"), ("my kids ages", "my kids ages")],
)
def test_spelling_follows_the_notes_but_never_swaps_a_name(encoder, typed, meant):
    assert spelled(typed, FACTS, encoder.knows) == meant


@pytest.mark.parametrize(
    ("text", "learned"),
    [("I live in Hope Street", True), ("My gran loves tulips", True), ("I hope I live in Rome one day", False)],
)
def test_learning_knows_the_shared_words_for_people_and_wishes(text, learned):
    assert bool(facts.learn(text, in_chat=False)) is learned


def test_the_owner_of_a_value_is_not_taken_for_the_value():
    assert facts.attribute("My bank's sort code is 20-41-77") != facts.attribute("My bank is Monzo")
    assert facts.attribute("my name's Ravi") == facts.attribute("My name is Ravi") != ""


@pytest.mark.parametrize(
    ("fact", "question"),
    [
        ("The insulin is in the fridge", "where is the insulin?"),
        ("The spare key is with Marcus", "where is the spare key?"),
        ("My son's shoe size is 4", "what's my boy's shoe size?"),
    ],
)
def test_no_rule_keeps_a_plain_answer_out(fact, question):
    assert not WordMatch(question, fact).is_ruled_out


def test_the_owner_in_a_note_may_go_by_another_name(context):
    questions.remember(context, "Mum's birthday is 14 June")
    assert "14 June" in questions.answer_from_notes(context, "when is my mother's birthday?").card.headline
    assert questions.answer_from_notes(context, "when is my birthday?").card.kind == "unknown"


def test_either_of_two_choices_answers(ask):
    assert "Slate Blue" in ask("is the kitchen painted blue or green?").headline


def test_a_word_inside_a_firms_name_is_not_the_thing(context):
    questions.remember(context, "note down, bike service is done at Apex Motors")
    assert questions.answer_from_notes(context, "where do I get the car serviced?").card.kind == "unknown"
    assert questions.answer_from_notes(context, "where is the bike serviced?").card.headline.startswith("Bike service")


@pytest.mark.parametrize(
    ("news", "replaces"),
    [
        ("Ola has quit her job and joined Initech", True),
        ("Ola has a new job at Initech", True),
        ("Ola joined Rotary", False),
    ],
)
def test_a_change_of_job_replaces_the_employer(news, replaces):
    assert (facts.attribute(news) == facts.attribute("Ola works at Acme")) is replaces


def test_a_remembered_name_makes_a_question_personal(context):
    questions.remember(context, "Tariq is scared of moths")
    assert questions.is_about_a_memory(context, "what is tariq afraid of")
    assert questions.is_about_a_memory(context, "who is scared of moths")
    assert questions.is_about_a_memory(context, "where do the moths get in")
    assert not questions.is_about_a_memory(context, "what do moths eat")


@pytest.mark.parametrize(
    ("fact", "answered", "near_miss"),
    [
        ("my left contact lens is -3.25", "what's my left contact lens?", "what's my right contact lens?"),
        ("the table is 183cm long", "how long is the table?", "how wide is the table?"),
        ("the shelf is 30cm deep and 2m wide", "how wide is the shelf?", "how tall is the shelf?"),
        ("the chippy shuts at 8.45", "what time does the chippy close?", "what time does the chippy open?"),
        (
            "the fish sauce Pia likes is Red Boat",
            "Pia's fish sauce?",
            "what is the soy sauce Pia likes?",
        ),
        ("my bike seat height is 74 cm", "how high is my bike saddle?", "what's my bike's frame size?"),
        ("my bass strings are 45 gauge", "what gauge are my bass strings?", "what gauge is my acoustic guitar?"),
        ("Idris takes a size 13 in wellies", "idris welly size?", "bronwen welly size?"),
    ],
)
def test_another_word_in_the_same_place_is_no_answer(real_embedder, context, run_jobs, fact, answered, near_miss):
    questions.remember(context, "Bronwen's passport runs out in 2029")
    questions.remember(context, fact)
    run_jobs()
    assert questions.answer_from_notes(context, answered).card.items[0].title == fact
    assert questions.answer_from_notes(context, answered).card.kind == "memory"
    assert questions.answer_from_notes(context, near_miss).card.kind == "unknown"


def test_left_and_right_are_sides_only_before_the_thing():
    assert not WordMatch("where's the right charger?", "I left the charger in the van").is_ruled_out

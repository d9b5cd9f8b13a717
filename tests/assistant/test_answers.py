"""Whole turns with no chat model: the headline has to hold the right value."""

import pytest

from assistant.chats import editing as keeping
from features.journal.services import editing
from features.kitchen.services import meals
from tests.assistant.conftest import Talk
from tests.money.helpers import import_text

STATEMENT = """Date,Description,Amount
2026-10-01,KROGER #12,-40.00
2026-10-05,SQ *OAK LANE PIZZ,-21.00
2026-10-09,RIVER DINER,-33.00
2026-10-12,STUDENT LOAN SERVICING,-300.00
2026-11-02,KROGER #12,-50.00
2026-11-03,TONYS PIZZA,-12.50
2026-11-16,KROGER #12,-70.00
2026-11-20,ACE HARDWARE,-18.00
2026-12-07,COSTCO WHSE #4,-110.00
2026-12-31,KROGER #12,-61.30
"""


@pytest.fixture
def ask(context, run_jobs):
    """Each message goes to a new chat. Returns the last card."""

    def send(*messages):
        for message in messages:
            run_jobs()
            card = Talk(context)(message)["card"]
        return card

    return send


def test_money_questions_that_cut_finer_than_a_category(client, ask):
    client.upload("/upload/transactions", STATEMENT)
    for question, wanted in {
        "How much did I spend on pizza?": "$33.50",
        "how much at Costco last mounth": "$110.00 at Costco in December",
        "student loan payments in 2026": "$300.00",
        "Where did I spend most on groceries?": "Kroger ($221.30)",
        "where do I shop most often": "Kroger (4 payments)",
        "Which month did I spend the most at Kroger?": "November 2026 ($120.00)",
        "What did I spend most on in 2026?": "groceries ($331.30)",
        "How many Kroger purchases over $50?": "2 payments",
        "how many Kroger purchases of at least $50": "3 payments",
        "Did I spend over $100 at Kroger in November?": "$120.00",
        "What did I spend in October apart from groceries?": "$354.00",
        "Kroger and Costco together in December": "$171.30",
    }.items():
        assert wanted in ask(question)["headline"], question
    for question in ("How much is my mortgage?", "what did I spend at Home Depot", "total spent at Whole Foods"):
        assert ask(question)["kind"] == "unknown", question


def test_training_questions_with_a_bound_a_ranking_or_a_unit(ask):
    ask(
        "ran 12k in 72 min on Nov 3",
        "did 5k on Dec 2, 25 minutes of running",
        "ran 5k in 35 min on Dec 9",
        "swam 1.2k on Dec 10",
    )
    ask("weighed 71.5kg this morning", "slept 7 hours last night")
    for question, wanted in {
        "average pace last month": "6:00 per km",
        "how many runs over 10k did I do": "1 run of over 10 km",
        "which month did I run the most": "November 2026 (12 km)",
        "which month did I run most often": "December 2026 (2 runs)",
        "How many miles did I run in December?": "6.21 mi",
        "how many metres did I swim in December": "1,200 m",
        "what is my weight": "71.5 kg",
        "How long did I sleep last night?": "7 hours",
    }.items():
        assert wanted in ask(question)["headline"], question


@pytest.mark.parametrize(
    ("told", "change", "question", "old", "new"),
    [
        ("I work at Acme", "I've changed jobs: I now work at Globex", "Where do I work?", "Acme", "Globex"),
        ("I work at Acme", "I left Acme and now work at Globex", "Who's my employer?", "Acme", "Globex"),
        ("I work at Acme", "Started a new job at Globex today", "Where do I work?", "Acme", "Globex"),
        ("the gate code is 1111", "the gate code changed to 2222", "gate code?", "1111", "2222"),
        ("my gate code is 1111", "I changed my gate PIN to 2222", "What's my gate code?", "1111", "2222"),
        ("my phone is an iPhone", "Remember my phone is now a Pixel", "What phone do I have?", "iPhone", "Pixel"),
        ("I work at Acme", "I don't work at Acme anymore, I'm at Globex now", "Where do I work?", "Acme", "Globex"),
        ("I work at Acme", "Remember that these days I work at Globex", "Where do I work?", "Acme", "Globex"),
        ("my manager is Alice", "Bob is my manager now", "Who is my manager?", "Alice", "Bob"),
        ("the key is under the mat", "I moved the key to the shed", "Where is the key?", "mat", "shed"),
        ("the spare key is with Jo", "the key is with Tom now", "Who has the spare key?", "Jo", "Tom"),
        ("market day is Monday", "market day has changed to Friday", "When is market day?", "Monday", "Friday"),
        (
            "the tutor charges $30 an hour",
            "the tutor's raised his fee to $35",
            "What does the tutor charge?",
            "30",
            "35",
        ),
    ],
)
def test_a_change_replaces_what_was_told(ask, told, change, question, old, new):
    headline = ask(f"Remember that {told}", change, question)["headline"]
    assert new in headline
    assert old not in headline


def test_a_bare_value_corrects_only_the_memory_that_was_just_shown(say):
    say("The gate code is 1234")
    assert "The gate code is 9912" in say.headline("No, it is 9912")
    say("What is the date today?")
    assert say("No, it is 2028")["card"]["kind"] != "remembered"
    assert "9912" in say.headline("What is the gate code?")


@pytest.mark.parametrize(
    "remark", ["the key is rusty now", "I wish the key was with Tom now", "is the key with Tom now"]
)
def test_a_remark_that_gives_no_new_value_replaces_nothing(ask, remark):
    assert "Jo" in ask("Remember that the spare key is with Jo", remark, "Who has the spare key?")["headline"]


@pytest.mark.parametrize("told", ["my bike is blue", "our front door is blue"])
def test_a_statement_is_not_answered_as_a_search(ask, told):
    assert ask(told)["kind"] == "remembered"


@pytest.mark.parametrize(
    ("told", "question"),
    [
        ("Remember that my bike lock combination is 7719", "What's my locker number?"),
        ("Remember that the front gate code is 8642", "what is my back gate code"),
        ("Lunch yesterday: sushi", "who called me yesterday"),
        ("Remember that my shoe size is 9", "how tall am I"),
        ("Remember that my phone PIN is 2468", "What's my phone number?"),
        ("bench 3x8 at 60kg, the weight felt heavy", "what is my weight"),
    ],
)
def test_a_note_about_something_akin_is_no_answer(real_embedder, ask, told, question):
    assert ask(told, question)["kind"] == "unknown"


@pytest.mark.parametrize(
    "message", ["I'm allergic to shrimp", "I never eat shrimp", "I have a shrimp allergy, what should I cook?"]
)
def test_a_limit_that_is_saved_is_shown_and_outlasts_forget(context, ask, message):
    assert "heed this everywhere" in str(ask(message))
    assert ask("Forget about shrimp")["kind"] == "confirm"
    assert "shrimp" in " ".join([*context.profile.allergies, *context.profile.diet])


def test_saved_model_states_outlast_an_edit_but_not_a_deletion(context, ask, run_jobs, monkeypatch):
    dropped = []
    monkeypatch.setattr(context.machine.engine, "forget", dropped.append)
    ask("had soup for breakfast")
    meals.change(context, 1, "porridge", None, None)
    ask("spare key location", "hello")
    assert dropped == []
    keeping.delete_chat(context, keeping.listed(context, 1)[0].id)
    run_jobs()
    assert len(dropped) == 1
    ask("Journal: a quiet day by the lake")
    run_jobs()
    dropped.clear()
    editing.delete(context, 1)
    run_jobs()
    assert len(dropped) == 1


def test_a_target_weight_is_no_shop(ask, context):
    import_text(context, "Date,Description,Amount\n2025-04-14,TARGET T-0123,-40.00\n")
    assert "72" in ask("Remember that my target weight is 72 kg", "What is my target weight?")["headline"]


def test_a_mailbox_number_is_not_its_code(ask):
    assert ask("Remember that my mailbox code is 5512", "What is my mailbox number?")["kind"] == "unknown"


def test_the_notes_on_a_subject_are_quoted(context, run_jobs, ask):
    editing.create(context, "The roofer is called Wendell. The roof leaks.")
    run_jobs()
    assert "Wendell" in ask("Summarise my notes about the roof")["headline"]


def test_a_few_keywords_find_a_memory(say):
    say("remember that Mum's birthday is 23 February")
    say.chat_id = None
    assert "23 February" in say.headline("mums birthday")


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        ("when's dads birthday", "and meg's?", "17 March"),
        ("when is Meg's birthday?", "what about my dad", "2 June"),
        ("when's dads birthday", "and Tom's?", "your notes"),
    ],
)
def test_a_follow_up_asks_the_notes_the_same_of_another_person(say, first, second, wanted):
    say("remember that Dad's birthday is 2 June")
    say("remember that my sister Meg's birthday is 17 March")
    say(first)
    assert wanted in say.headline(second)


def test_the_notes_are_asked_a_question_without_the_talk_around_it(say):
    say("remember that the printer takes HP 305 ink")
    say.chat_id = None
    assert "305" in say.headline("need to order more, what ink does the printer take")


def test_an_entry_is_quoted_as_far_as_its_answer(say, client):
    text = "Christmas at Mum and Dad's in Whitby. Dad gave me a head torch. Ate far too much."
    client.post("/api/entries/create-and-process", json={"text": text, "at": "2026-12-25T21:00"})
    client.settle()
    assert "head torch" in say.headline("what did dad get me for christmas")


def test_a_search_that_found_nothing_is_never_quoted_as_a_fact(say):
    say("colin shoe size")
    say.chat_id = None
    assert "shoe size" not in say.headline("what does Colin usually have")


@pytest.mark.usefixtures("bank")
@pytest.mark.parametrize(
    ("fact", "question", "wanted"),
    [
        ("my bike lock code is 7294", "I've forgotten the code for my bike lock", "7294"),
        ("the home insurance runs out on 3 May", "when does the home insurance run out", "3 May"),
    ],
)
def test_the_notes_answer_what_only_they_hold(say, fact, question, wanted):
    say(f"remember that {fact}")
    say.chat_id = None
    assert wanted in say.headline(question)

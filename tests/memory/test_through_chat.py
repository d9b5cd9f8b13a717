from core.subjects import CoreSubject
from tests.support.disk import files_with
from tests.support.serving import eventually


def test_a_forgotten_thing_leaves_the_data_folder_and_later_prompts(fake_chat, client, context):
    chat = client.answer("chat", "Please remember that my safe word is Zanzibar", None)["chat_id"]
    assert "Zanzibar" in client.answer("chat", "What's my safe word?", chat)["card"]["headline"]
    client.answer("chat", "Write a poem about safe words", chat)
    card = client.answer("chat", "Could you forget that my safe word is Zanzibar, please?", chat)["card"]
    assert card["kind"] == "forgotten"
    asked_before = len(fake_chat.requests)
    client.answer("chat", "Write a poem about safe words", chat)
    assert fake_chat.requests[asked_before:]
    assert "Zanzibar" not in str(fake_chat.requests[asked_before:])

    with context.workspace.write(CoreSubject.JOBS) as db:
        db.execute("UPDATE jobs SET run_at = 0")
    client.settle()
    assert not files_with(context.machine.settings.data_dir, b"zanzibar")
    assert eventually(lambda: context.workspace.id in fake_chat.forgotten)


def test_whatever_follows_remember_is_a_note_and_no_payment_or_plan(client):
    told = (
        "remember our babysitter Kayla charges $18 an hour",
        "remember Rex gets his flea treatment on the first of the month",
        "remember my daughter lives in Perth",
        "Kayla charges $20 an hour now",
        "my daughter has moved to Adelaide",
    )
    assert [text for text in told if client.answer("chat", text, None)["card"]["kind"] != "remembered"] == []
    assert client.answer("chat", "remember to pay Kayla tomorrow", None)["card"]["kind"] == "scheduled"


def test_any_opening_is_left_out_of_the_note(client):
    facts = {
        "need u to remember my barber is Deshawn": "Your barber is Deshawn.",
        "rememebr that Idris takes a size 13 in wellies": "Idris takes a size 13 in wellies.",
        "jot this down, my bass strings are 45-105 gauge": "Your bass strings are 45-105 gauge.",
        "for the record my bike seat height is 74.5 cm": "Your bike seat height is 74.5 cm.",
        "can you hang on to this, my locker is 217": "Your locker is 217.",
        "fyi for future the chippy shuts at 8.45": "The chippy shuts at 8.45.",
        "oh and remember i lent the ladder to Gethin": "You lent the ladder to Gethin.",
        "I always forget this so remember it, the van takes diesel": "The van takes diesel.",
        "switched barbers, remember its Yusuf now": "Switched barbers, its Yusuf now.",
        "they changed my locker to 300 pls update": "They changed your locker to 300.",
    }
    said = {text: client.answer("chat", text, None)["card"]["headline"] for text in facts}
    assert said == {text: f"I'll remember: {fact}" for text, fact in facts.items()}


def test_the_same_openings_still_lead_to_a_log_or_a_plan(client):
    kinds = {
        "for the record I ran 5k today": "workout_logged",
        "dont let me forget the vet is at 3 tomorrow": "scheduled",
    }
    assert {text: client.answer("chat", text, None)["card"]["kind"] for text in kinds} == kinds


def test_a_corrected_date_changes_the_note_and_not_the_calendar(client):
    client.answer("chat", "remember Jo's birthday is 4 May", None)
    assert client.answer("chat", "oops, Jo's birthday is 5 May", None)["card"]["kind"] == "remembered"
    assert "5 May" in client.answer("chat", "when is Jo's birthday?", None)["card"]["headline"]


def test_asking_who_did_an_operation_sets_no_limit(client, context):
    client.answer("chat", "who did my hip operation", None)
    assert not context.profile.injury_limits

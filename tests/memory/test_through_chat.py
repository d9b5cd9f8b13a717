from core.subjects import CoreSubject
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
    files = [path for path in context.machine.settings.data_dir.rglob("*") if path.is_file()]
    assert not [path.name for path in files if b"zanzibar" in path.read_bytes().lower()]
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

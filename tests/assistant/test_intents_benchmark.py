import json

from benchmarks import intents


def test_only_messages_with_one_meaning_are_scored(tmp_path):
    file = tmp_path / "data_full.json"
    messages = [["am i in credit", "balance"], ["is it raining", "weather"], ["wake me up", "alarm"]]
    file.write_text(json.dumps({"val": messages}))
    assert intents.labelled(file) == [("am i in credit", "read balance"), ("is it raining", "unrelated")]


def test_an_answer_to_an_unrelated_message_is_wrong(say):
    answered, declined = say("what is the date today")["card"], say("sing me a sea shanty")["card"]
    assert [intents.outcome(answered, meaning) for meaning in ("read clock", "unrelated")] == ["right", "wrong"]
    assert [intents.outcome(declined, meaning) for meaning in ("read clock", "unrelated")] == ["declined", "right"]

import pytest

from features.schedule.services import calendar


@pytest.fixture(autouse=True)
def plans(tell):
    tell.each("schedule add", "vet on Thursday at 4pm", "supper with Jo on Friday at 7", "judo every Monday at 6pm")
    tell.each("schedule add", "todo: send the invoice", "todo: tax return")


def starts(context, title, days=15):
    found = calendar.between(context, calendar.days_from_today(context, days))
    return [f"{one.start:%d %H:%M}" for one in found if title in one.plan.title]


def todos(context):
    return [plan.title for plan in calendar.open_todos(context)]


@pytest.mark.parametrize(
    ("text", "title", "wanted"),
    [
        ("move the vet to Friday", "Vet", ["23 16:00"]),
        ("the vet rang, they've put us back to May 27 at 9", "Vet", ["27 09:00"]),
        ("shift supper to 8", "Supper", ["23 20:00"]),
        ("move the vet to the following Thursday", "Vet", ["29 16:00"]),
        ("bring the vet forward half an hour", "Vet", ["22 15:30"]),
        ("postpone the vet by a week", "Vet", ["29 16:00"]),
        ("judo is at 7 instead", "Judo", ["26 19:00", "02 19:00"]),
        ("move Monday's judo to Wednesday", "Judo", ["21 18:00", "02 18:00"]),
        ("make the vet weekly", "Vet", ["22 16:00", "29 16:00"]),
        ("rename the vet to Vet with Rex", "Rex", ["22 16:00"]),
    ],
)
def test_moving(context, tell, text, title, wanted):
    tell("schedule change", text)
    assert starts(context, title) == wanted


def test_it_is_the_plan_that_was_just_added(context, tell):
    tell("schedule add", "haircut tomorrow at 2pm")
    tell("schedule change", "move it to Saturday")
    assert starts(context, "Haircut") == ["24 14:00"]


def test_a_series_asks_whether_one_or_all(context, tell):
    assert tell("schedule remove", "cancel judo").kind == "clarify"
    tell.press("Only")
    assert starts(context, "Judo") == ["02 18:00"]
    tell("schedule remove", "cancel judo")
    tell.press("All")
    assert starts(context, "Judo") == []


def test_two_that_fit_get_a_button_each(context, client, tell):
    tell.each("schedule add", "vet on June 2 at 10am")
    card = tell("schedule remove", "cancel the vet")
    assert (card.kind, len(card.actions), tell.wrote) == ("clarify", 2, False)
    reply = client.post(card.actions[1].href, json=card.actions[1].body).json()["card"]
    assert starts(context, "Vet") == ["22 16:00"]
    client.post(reply["actions"][0]["href"])
    assert starts(context, "Vet") == ["22 16:00", "02 10:00"]


@pytest.mark.parametrize("text", ["I sent the invoice", "tick off the invoice", "the invoice went out, mark it done"])
def test_ticking(context, tell, text):
    tell("schedule finish", text)
    assert todos(context) == ["Tax return"]


def test_clearing_a_list_needs_a_yes(context, tell):
    tell("schedule remove", "empty my task list")
    assert len(todos(context)) == 2
    tell.press("Yes")
    assert (todos(context), starts(context, "Vet")) == ([], ["22 16:00"])


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("schedule remove", "don't cancel the vet"),
        ("schedule remove", "should I cancel the vet and move supper to 9?"),
        ("schedule remove", "if it rains, cancel judo"),
        ("schedule remove", "I hate the vet"),
        ("schedule remove", "cancel the vet for the cat"),
        ("schedule remove", "delete an event"),
        ("schedule finish", "I haven't sent the invoice"),
        ("schedule finish", "I'll send the invoice tomorrow"),
        ("schedule finish", "returned the drill, cross it out"),
        ("schedule change", "move the vet to sometime after my exam"),
        ("schedule add", "I was at the pub at 7"),
        ("schedule add", "I might go swimming at 6pm"),
        ("schedule add", "tomorrow is going to be rough"),
        ("schedule add", "vet on June 31 at 2pm"),
    ],
)
def test_what_is_not_plainly_asked_for_writes_nothing(tell, label, text):
    tell("schedule add", "todo: water the plants")
    tell(label, text)
    assert not tell.wrote


def test_a_reason_needs_no_comma(context, tell):
    tell("schedule remove", "cancel the vet im ill")
    assert starts(context, "Vet") == []


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("cancel all judo next week", ["02", "09"]),
        ("stop judo next week", ["02", "09"]),
        ("remove judo from next week", ["02", "09"]),
        ("cancel all judo after June 2", ["26", "02"]),
        ("stop judo from June", ["26"]),
        ("cancel judo from June 2 onwards", ["26"]),
        ("cancel judo until June 5", ["09"]),
        ("cancel judo every Monday", []),
        ("cancel all judo", []),
    ],
)
def test_a_series_loses_only_the_turns_that_are_named(context, tell, text, left):
    card = tell("schedule remove", text)
    if text.startswith("stop"):
        [button] = card.actions
        tell.press(button.label)
    assert starts(context, "Judo", days=22) == [f"{day} 18:00" for day in left]


def test_a_period_may_hold_several_turns(context, tell):
    tell.each("schedule add", "choir every Tuesday and Thursday at 6pm")
    tell("schedule remove", "cancel all choir next week")
    assert starts(context, "Choir") == ["20 18:00", "22 18:00", "03 18:00"]


@pytest.mark.parametrize("text", ["cancel choir every Thursday", "stop Monday's judo"])
def test_one_weekday_does_not_take_a_series_with_it(tell, text):
    tell.each("schedule add", "choir every Tuesday and Thursday at 6pm")
    assert tell("schedule remove", text).kind == "clarify"
    assert not tell.wrote


def test_a_series_that_moves_later_keeps_its_last_turn(context, client, tell):
    repeat = "FREQ=WEEKLY;UNTIL=20250528T180000"
    client.post("/api/schedule", json={"title": "Yoga", "start": "2025-05-21T18:00", "repeat": repeat})
    tell("schedule change", "move yoga to 7pm")
    assert starts(context, "Yoga") == ["21 19:00", "28 19:00"]

import re

from playwright.sync_api import expect


def send(page, message):
    page.get_by_label("Message").fill(message)
    page.get_by_label("Message").press("Enter")


def test_a_chat_logs_undoes_and_is_kept(page):
    page.goto("/#chat")
    send(page, "Ran 5k, remind me to stretch at 8pm")
    expect(page.get_by_role("button", name="Undo")).to_have_count(2)
    expect(page).to_have_url(re.compile(r"#chat/\d+$"))
    page.get_by_role("button", name="Undo").last.click()
    expect(page.get_by_text("Undone")).to_be_visible()
    send(page, "What do I have today?")
    expect(page.locator(".turn").last).to_contain_text("nothing in the schedule")
    page.reload()
    expect(page.locator(".turn")).to_have_count(2)


def test_the_models_words_stream_as_text_with_the_prompt_a_click_away(page, fake_chat):
    fake_chat.replies = ["Glad to help."]
    page.goto("/#chat")
    send(page, "Tell me a joke about <img src=x>")
    expect(page.locator(".words")).to_have_text("Glad to help.")
    expect(page.locator(".said")).to_contain_text("<img src=x>")
    page.get_by_role("button", name="What the model saw").click()
    expect(page.get_by_role("dialog")).to_contain_text("Today is Tuesday")


def test_chats_are_grouped_renamed_searched_and_deleted(page, client):
    page.goto("/#chat")
    page.get_by_role("button", name="New project").click()
    page.get_by_label("Name").fill("House")
    page.get_by_label("Name").press("Enter")
    page.get_by_role("button", name="New chat in House").click()
    expect(page.locator(".chat-head")).to_contain_text("House")
    send(page, "When is the boiler service?")
    page.get_by_role("button", name="Edit When is the boiler").click()
    assert client.get("/api/chats").json()["chats"][0]["project"] == 1
    page.get_by_label("Name").fill("Heating")
    page.get_by_label("Name").press("Enter")
    expect(page.get_by_role("heading", name="Heating")).to_be_visible()
    page.get_by_label("Search chats").fill("boiler")
    expect(page.locator(".chat-list mark")).to_have_text("boiler")
    page.get_by_role("button", name="Edit Heating").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog", name="Delete this chat?").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Your chats are kept here.")).to_be_visible()


def test_a_refused_message_stays_in_the_field(page):
    page.goto("/#chat")
    send(page, "x" * 9000)
    expect(page.get_by_text("A message can hold")).to_be_visible()
    expect(page.get_by_label("Message")).to_have_value("x" * 9000)


def test_an_address_sends_no_message(page, client):
    page.goto("/#chat/remember%20that%20the%20sky%20is%20green")
    expect(page.get_by_label("Message")).to_have_value("")
    assert client.get("/api/chats").json()["chats"] == []


def test_a_button_picks_between_two_plans_that_fit(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/#chat")
    for count, message in enumerate(["vet on Thursday at 4pm", "vet on June 2 at 10am"], 1):
        send(page, message)
        expect(page.get_by_role("button", name="Undo")).to_have_count(count)
    send(page, "cancel the vet")
    expect(page.locator(".turn").last).to_contain_text("Which plan")
    page.get_by_role("button", name=re.compile("Vet, Monday, Jun 2")).click()
    expect(page.locator(".thread")).to_contain_text("has since been deleted")
    expect(page.locator(".turn").last).to_contain_text("Removed Vet, Monday, Jun 2")
    expect(page.locator(".turn").last.get_by_role("button", name="Undo")).to_be_visible()


def test_chips_show_the_reading_and_change_it(page, client):
    for day, kind, km in [("2025-05-19", "run", 5), ("2025-05-18", "ride", 20), ("2025-04-10", "run", 8)]:
        client.post("/api/workouts", json={"type": kind, "date": day, "minutes": 40, "distance_km": km})
    page.goto("/#chat")
    send(page, "How far did I run this month?")
    last = page.locator(".turn").last
    expect(last.locator(".headline")).to_contain_text("5 km")
    last.get_by_label("Change “in May 2025”").select_option("this year")
    expect(last.locator(".headline")).to_contain_text("13 km")
    last.get_by_label("Remove “runs”").click()
    expect(last.locator(".headline")).to_contain_text("33 km")
    send(page, "and in April?")
    expect(last.locator(".headline")).to_contain_text("8 km over 1 workout")
    page.reload()
    expect(page.get_by_role("group", name="Read as")).to_have_count(4)


def test_talk_that_was_set_aside_is_shown(page, client):
    client.post("/api/shopping/extras", json={"name": "limes"})
    page.goto("/#chat")
    send(page, "read me the shopping list im parking")
    expect(page.locator(".turn .headline")).to_contain_text("limes")
    expect(page.get_by_text("Set aside: “im parking”")).to_be_visible()


def test_a_doubtful_food_limit_is_asked_about(page, context):
    page.goto("/#chat")
    send(page, "I keep ducks as pets so I'd rather never see duck come up as a dinner.")
    page.get_by_role("button", name="Yes, I don't eat it").click()
    expect(page.locator(".turn .headline").last).to_contain_text("“no duck”")
    assert context.profile.diet == ["no duck"]

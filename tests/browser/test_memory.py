from playwright.sync_api import expect

from features.notes import sample


def test_remember_search_edit_rate_forget_and_undo(page, context):
    page.goto("/#memory")
    expect(page.get_by_text("Nothing here yet")).to_be_visible()
    page.get_by_role("button", name="Remember").click()
    page.get_by_label("What should LifeOS remember?").fill("My <b>locker</b> code is 12")
    page.get_by_role("dialog").get_by_role("button", name="Remember").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.get_by_label("Search memory").fill("lockers")
    row = page.locator("li.note")
    expect(row.locator("mark")).to_have_text("locker")
    row.get_by_role("button", name="Edit").click()
    page.get_by_label("Text").fill("My locker code is 34")
    page.get_by_role("button", name="Save").click()
    expect(row).to_contain_text("34")
    expect(page.get_by_role("dialog")).to_be_hidden()
    with page.expect_response("**/api/notes/*"):
        row.get_by_label("Rating").select_option("2")
    row.get_by_role("button", name="Forget").click()
    expect(page.get_by_text("Nothing matches well")).to_be_visible()
    page.get_by_role("button", name="Undo").last.click()
    expect(row.get_by_label("Rating")).to_have_value("2")


def test_history_review_graph_and_projects(page, context):
    sample.fill(context)
    page.goto("/#memory")
    page.get_by_role("button", name="I now work at Lumen Labs").click()
    expect(page.get_by_role("dialog")).to_contain_text("I work at Harbor Print")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Review").click()
    page.get_by_role("button", name="I knew it").click()
    expect(page.get_by_text("4 left today")).to_be_visible()

    page.get_by_role("link", name="Graph").click()
    page.get_by_role("button", name="Maya, person").press("Enter")
    expect(page.get_by_text("your sister · Maya lives in Lisbon")).to_be_visible()
    expect(page.get_by_text("birthday is on 14 June")).to_be_visible()
    expect(page.get_by_role("button", name="Juniper Hall")).to_have_count(0)
    page.get_by_label("Whose memory").select_option(label="Surprise party (isolated)")
    expect(page.get_by_role("button", name="Juniper Hall")).to_be_visible()


def test_merging_look_alikes(page, client):
    client.post("/api/notes", json={"notes": [{"text": "buy a blue kettle"}, {"text": "Buy a blue kettle!"}]})
    page.goto("/#memory/duplicates")
    page.get_by_role("button", name="Merge").click()
    page.get_by_role("dialog").get_by_role("button", name="Merge").click()
    expect(page.get_by_text("No duplicates")).to_be_visible()
    assert [note["text"] for note in client.get("/api/notes").json()["notes"]] == ["Buy a blue kettle!"]


def test_a_name_in_the_circle_opens_its_notes(page, context):
    sample.fill(context)
    page.goto("/#memory")
    page.locator(".name-circle").get_by_role("link", name="Maya").press("Enter")
    expect(page.get_by_text("birthday is on 14 June")).to_be_visible()

from datetime import datetime

from playwright.sync_api import expect

from core.runtime.clock import Clock


def test_a_reminder_is_added_edited_and_falls_due(page, context):
    page.add_init_script(
        "window.Notification = class { static permission = 'granted'; constructor(t) { window.told = t } }"
    )
    page.add_init_script("navigator.serviceWorker.getRegistration = async () => null")
    page.goto("/#schedule")
    page.get_by_label("What and when").fill("remind me to water the <b>plants</b> tomorrow at 7pm")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Water the <b>plants</b>").click()
    page.get_by_label("What", exact=True).fill("Water the ferns")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Water the ferns")).to_be_visible()
    context.machine.clock = Clock(datetime(2025, 5, 21, 19))
    page.reload()
    expect(page.get_by_text("Water the ferns is due now")).to_be_visible()
    assert page.evaluate("window.told") == "Water the ferns"
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_text("is due now")).to_be_hidden()


def test_the_following_turns_are_changed_from_the_month(page, client):
    client.post("/api/schedule", json={"title": "Choir", "start": "2025-05-06T19:00", "repeat": "FREQ=WEEKLY"})
    page.goto("/#schedule")
    page.get_by_role("button", name="Month").click()
    expect(page.locator(".month-plan")).to_have_count(4)
    page.get_by_role("button", name="May 13, 1 plan").click()
    expect(page.locator(".month-day")).to_have_count(0)
    page.get_by_role("button", name="Choir").click()
    page.get_by_label("Time").fill("20:00")
    page.get_by_label("Place").fill("Town hall")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="This and the following").click()
    expect(page.get_by_role("button", name="Town hall")).to_be_visible()
    found = client.get("/api/schedule", params={"start": "2025-05-01", "days": 22}).json()["occurrences"]
    assert [one["start"][11:13] for one in found] == ["19", "20", "20"]


def test_a_due_reminder_stays_in_sight_while_the_page_scrolls(page, client):
    client.post("/api/schedule", json={"kind": "reminder", "title": "Pill", "start": "2025-05-20T09:00"})
    page.set_viewport_size({"width": 390, "height": 500})
    page.goto("/#schedule")
    expect(page.get_by_text("No to-dos")).to_be_visible()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert page.evaluate("scrollY") > 0
    expect(page.get_by_text("Pill is due now")).to_be_in_viewport()


def test_plans_that_overlap_stand_side_by_side_in_the_week(page, client):
    for title, start in {"Choir": "19:00", "Squash": "19:30", "Lunch": "12:00"}.items():
        client.post("/api/schedule", json={"title": title, "start": f"2025-05-21T{start}", "minutes": 90})
    page.goto("/#schedule")
    expect(page.locator(".hours-block")).to_have_count(3)
    boxes = page.evaluate("[...document.querySelectorAll('.hours-block')].map((one) => one.getBoundingClientRect())")
    whole, left, right = sorted(boxes, key=lambda box: box["y"])
    assert whole["y"] < left["y"] < right["y"]
    assert left["x"] + left["width"] <= right["x"] < whole["x"] + whole["width"]
    page.locator(".hours-block", has_text="Squash").click()
    expect(page.get_by_label("What", exact=True)).to_have_value("Squash")

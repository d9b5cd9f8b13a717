"""The journal's first page: photos, prompts and the composer on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.journal.test_importing_photos import day_one
from tests.support.pictures import photo

LOADED = re.compile("^blob:")


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@pytest.fixture
def box(page):
    return page.get_by_role("textbox", name="New entry")


def test_photos_outlast_a_reload_and_are_saved_enlarged_and_deleted(page, client):
    page.goto("/#journal")
    chosen = [file("a.jpg", photo()), file("notes.jpg", b"no picture"), file("b.png", photo("PNG"))]
    page.locator(".from-photo input").set_input_files(chosen)
    expect(page.get_by_text("notes.jpg: This is not a picture")).to_be_visible()
    expect(page.locator(".draft-photos img")).to_have_count(2)
    page.reload()
    expect(page.locator(".draft-photos img")).to_have_count(2)
    page.get_by_role("button", name="Save entry").click()
    expect(page.locator(".collage img").last).to_have_attribute("src", LOADED)
    expect(page.locator(".draft-photos")).to_have_count(0)

    page.get_by_role("article").get_by_role("link", name="Photo").click()
    page.get_by_role("button", name="Photo 1 of 2").click()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("dialog")).to_contain_text("Photo 2 of 2")
    page.get_by_role("button", name="Delete photo").click()
    expect(page.locator(".gallery img")).to_have_count(1)
    [entry] = client.get("/api/entries").json()["entries"]
    assert (entry["text"], len(entry["photos"])) == ("", 1)


def test_an_export_shows_its_photos_in_place_of_placeholders(page):
    page.goto("/#journal/import")
    page.locator("input[type=file]").set_input_files(file("Export.zip", day_one()))
    expect(page.get_by_text("Added 3 photos.")).to_be_visible()
    page.get_by_role("link", name="Entries").click()
    ferry = page.get_by_role("article").filter(has_text="Ferry")
    expect(ferry.locator("img")).to_have_count(2)
    expect(ferry).not_to_contain_text("[Video]")


def test_on_a_phone_a_prompt_and_the_days_facts_are_stored_only_when_saved(page, client, box):
    client.post("/api/schedule", json={"title": "<b>Choir</b> concert", "start": "2025-05-20T07:00", "minutes": 60})
    client.post("/api/workouts", json={"type": "run", "date": "2025-05-20", "distance_km": 5, "minutes": 30})
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/#journal")
    prompt = page.get_by_role("button", name="<b>Choir</b> concert")
    expect(prompt).to_contain_text("How did it go?")
    assert box.bounding_box()["y"] > 560  # under the thumb
    prompt.click()
    expect(box).to_have_value("› <b>Choir</b> concert\n")
    page.get_by_role("heading", name="Journal").click()
    page.get_by_role("button", name="Start from today's facts").click()
    expect(box).to_have_value("› <b>Choir</b> concert\n› Run: 5 km in 30 min\n")
    page.reload()
    expect(prompt).to_be_visible()
    assert client.get("/api/entries").json()["total"] == len(client.get("/api/drafts").json()["drafts"]) == 0

    prompt.click()
    page.keyboard.type("So happy with it.")
    page.get_by_role("button", name="Save entry").click()
    expect(page.get_by_role("article")).to_contain_text("<b>Choir</b> concert")
    expect(page.get_by_text("You wrote on 1 of 28 days")).to_be_visible()
    expect(prompt).to_have_count(0)

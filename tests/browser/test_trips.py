import pytest
from playwright.sync_api import expect

import memory
from tests.timeline.trips.living import TWO_TRIPS


@pytest.fixture(autouse=True)
def two_trips(page, context, client):
    memory.update_profile(context.workspace, currency="GBP")
    client.upload("/upload/transactions", TWO_TRIPS)
    client.settle()
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/#timeline/trips")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_trip_is_renamed_trimmed_and_given_other_payments(page):
    total = page.locator(".stat", has_text="In all")
    page.get_by_role("link", name="Lisbon").click()
    expect(total).to_contain_text("£200.00")
    press(page, "Edit")
    page.get_by_label("Name").fill("<b>Honeymoon</b>")
    page.get_by_label("First day").fill("2024-09-10")
    press(page, "Save")
    expect(page.get_by_role("heading", name="<b>Honeymoon</b>")).to_be_visible()
    expect(page.locator(".trip-days > li")).to_have_count(3)
    press(page, "Take Ryanair out of the trip")
    expect(total).to_contain_text("£60.00")
    press(page, "Add a payment")
    page.get_by_label("Search for a payment").fill("ryanair")
    press(page, "Add Ryanair")
    expect(total).to_contain_text("£180.00")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_trips_are_merged_dismissed_and_added(page):
    page.get_by_role("link", name="Porto").click()
    press(page, "Merge")
    page.get_by_role("button", name="Lisbon, Sep 9").click()
    expect(page.get_by_role("heading", name="Lisbon and Porto")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("heading", name="Porto", exact=True)).to_be_visible()
    press(page, "Not a trip")
    expect(page.locator(".trip-card")).to_have_count(1)
    page.get_by_text("Dismissed (1)").click()
    press(page, "Bring back Porto")
    expect(page.locator(".trip-card")).to_have_count(2)
    press(page, "Add a trip")
    page.get_by_label("Name").fill("Cabin")
    page.get_by_label("First day").fill("2025-01-03")
    page.get_by_label("Last day").fill("2025-01-01")
    press(page, "Add")
    expect(page.get_by_text("cannot end before it starts")).to_be_visible()
    page.get_by_label("Last day").fill("2025-01-05")
    press(page, "Add")
    expect(page.get_by_role("heading", name="Cabin")).to_be_visible()

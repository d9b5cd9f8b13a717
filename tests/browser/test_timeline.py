from datetime import datetime

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from features.journal.services import editing
from tests.browser.test_every_view import SCREENS, SERIOUS_FAULTS

STATEMENT = "Date,Description,Amount\n2023-03-17,STARBUCKS,-4.50\n2023-03-17,SAVE THE CHANGE,-0.50\n2022-03-17,IKEA,-80"


def test_the_keyboard_leads_from_a_year_to_a_day_and_its_record(page, client, context):
    client.upload("/upload/transactions", STATEMENT)
    editing.create(context, "<b>Kites</b> all day.", datetime(2023, 3, 17, 20))
    page.goto("/#timeline")
    page.get_by_role("navigation", name="Years").get_by_role("link", name="2023").press("Enter")
    expect(page.get_by_role("heading", name="2023", exact=True)).to_be_visible()
    page.get_by_label("Colour by").select_option(label="Entries")
    expect(page.get_by_role("link", name="Mar 17, 2023 · Entries: 1 entry")).to_be_visible()
    page.locator(".tl-cell[tabindex='0']").focus()
    for key in [*["ArrowDown"] * 11, "ArrowLeft", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Friday, March 17, 2023")).to_be_visible()
    expect(page.get_by_role("link", name="IKEA")).to_be_visible()
    expect(page.get_by_role("link", name="Save The Change")).to_have_count(0)
    page.get_by_text("Routine:").press("Enter")
    expect(page.get_by_role("link", name="Save The Change")).to_be_visible()
    expect(page.get_by_role("link", name="<b>Kites</b> all day.")).to_be_visible()
    page.get_by_role("link", name="Starbucks").press("Enter")
    expect(page.get_by_role("heading", name="Money", exact=True)).to_be_visible()
    expect(page.get_by_text("Starbucks", exact=True).first).to_be_visible()


@pytest.mark.parametrize("screen", SCREENS)
def test_each_period_is_accessible_and_fits(page, screen):
    width, scheme = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.add_init_script("sessionStorage.setItem('sample', 'sample')")
    page.add_init_script(AXE_SCRIPT)
    for zoom in ("day", "week", "month", "year"):
        page.goto(f"/#timeline/days/{zoom}/2025-03-27")
        expect(page.get_by_role("link", name=f"Next {zoom}")).to_be_visible()
        assert page.evaluate(SERIOUS_FAULTS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

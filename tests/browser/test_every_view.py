"""Each view and tab, empty and full, at both widths and in both colour schemes."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.touring import every_view

SCREENS = {"desktop light": (1280, "light"), "phone dark": (360, "dark")}
SERIOUS_FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}"""


@pytest.mark.parametrize(
    ("screen", "data"), [("desktop light", "sample"), ("phone dark", "sample"), ("phone dark", "")]
)
def test_no_serious_accessibility_fault_and_no_sideways_scroll(page, fake_chat, screen, data):
    width, scheme = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.add_init_script(f"sessionStorage.setItem('sample', '{data}')")
    page.add_init_script(AXE_SCRIPT)
    faults = []
    for address in every_view(page):
        assert page.locator("#view h1").count() == 1, address
        faults += [f"{address} {fault}" for fault in page.evaluate(SERIOUS_FAULTS)]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append(f"{address} scrolls sideways")
    assert not faults, "\n".join(faults)


def test_on_a_phone_every_view_and_tab_is_in_sight(page):
    page.set_viewport_size({"width": 360, "height": 800})
    for view in ("money", "health", "kitchen"):
        page.goto(f"/#{view}")
        expect(page.get_by_role("heading", name=view, level=1)).to_be_visible()
        for link in page.locator("#nav a, .tabs a").all():
            expect(link).to_be_in_viewport(ratio=0.99)


def test_the_sample_leaves_the_header_once_there_is_data(page, client):
    page.goto("/")
    offer = page.get_by_role("banner").get_by_role("button", name="Try the sample")
    expect(offer).to_be_visible()
    client.post("/api/schedule/line", json={"text": "buy stamps"})
    expect(offer).to_be_hidden()
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("button", name="Try the sample")).to_be_visible()

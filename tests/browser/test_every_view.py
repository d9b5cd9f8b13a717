"""Each view and tab, empty and full, at both widths and in both colour schemes."""

import pytest
from axe_playwright_python.sync_playwright import Axe

SCREENS = {"desktop light": (1280, "light"), "phone dark": (375, "dark")}


def links(page, selector):
    return page.eval_on_selector_all(selector, "links => links.map((link) => link.hash)")


def open_view(page, address):
    page.goto("about:blank")
    with page.expect_response("**/api/reminders"):
        page.goto(f"/{address}")
    page.wait_for_selector("#view h1")
    page.wait_for_timeout(300)


@pytest.mark.parametrize(
    ("screen", "data"), [("desktop light", "sample"), ("phone dark", "sample"), ("phone dark", "")]
)
def test_no_serious_accessibility_fault_and_no_sideways_scroll(page, screen, data):
    width, scheme = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto("/")
    page.evaluate("(wanted) => sessionStorage.setItem('sample', wanted)", data)
    page.wait_for_selector("#view h1")
    waiting, faults, axe = links(page, "#nav a"), [], Axe()
    for address in waiting:
        open_view(page, address)
        if "/" not in address:
            waiting += links(page, ".tabs a")[1:]
        violations = axe.run(page).response["violations"]
        faults += [
            (address, v["id"], v["nodes"][0]["html"][:120])
            for v in violations
            if v["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((address, "scrolls sideways"))
    assert len(waiting) > 25
    assert faults == []

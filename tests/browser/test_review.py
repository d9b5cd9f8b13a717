import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.test_every_view import SERIOUS_FAULTS

MARKUP = "</style><img src=x onerror=alert(1)>"


@pytest.fixture
def sample(page):
    page.add_init_script("sessionStorage.setItem('sample', 'yes')")
    return page


def saved(page, tmp_path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    return file


def test_a_year_is_saved_as_one_page_without_what_was_left_out(sample, browser, tmp_path):
    sample.goto("/#timeline/review")
    expect(sample.get_by_role("heading", name="May 2025")).to_be_visible()
    sample.get_by_role("link", name="Year", exact=True).click()
    sample.get_by_role("link", name="Earlier year").click()
    expect(sample.get_by_role("heading", name="2024")).to_be_visible()
    expect(sample.locator(".sheet")).to_contain_text("$")
    sample.get_by_text("What to show").click()
    sample.get_by_role("checkbox", name="Money").uncheck()
    file = saved(sample, tmp_path)
    assert file.name == "review-2024.html"

    for scheme in ("light", "dark"):
        opened, fetched = browser.new_page(viewport={"width": 360, "height": 800}, color_scheme=scheme), []
        opened.on("request", fetched.append)
        opened.goto(file.as_uri())
        expect(opened.get_by_role("heading", name="Best days")).to_be_visible()
        assert "$" not in opened.locator("main").text_content()
        assert opened.locator(".wheel path").first.evaluate("path => getComputedStyle(path).fill") != "rgb(0, 0, 0)"
        assert opened.evaluate("document.documentElement.scrollWidth") == 360
        opened.evaluate(AXE_SCRIPT)
        assert opened.evaluate(SERIOUS_FAULTS) == []
        assert len(fetched) == 1
        opened.close()


def test_a_users_words_stay_text_in_the_saved_page(page, client, tmp_path):
    client.post("/api/entries/create-and-process", json={"text": f"So happy and proud today. {MARKUP}"})
    client.settle()
    page.goto("/#timeline/review")
    expect(page.locator(".quote")).to_contain_text(MARKUP)
    content = saved(page, tmp_path).read_text("utf-8")
    assert "&lt;img src=x" in content
    assert "<img" not in content


def test_a_connection_opens_the_records_behind_it(sample):
    sample.goto("/#timeline/connections")
    finding = sample.locator(".connection", has_text="Workouts and sleep")
    finding.get_by_role("button", name="Show the records").click()
    expect(finding.get_by_role("cell", name="hours").first).to_be_visible()

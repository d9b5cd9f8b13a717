from playwright.sync_api import expect

HOLD_A_PRESS = """async () => {
  const [{ h }, { live }] = await Promise.all([import("/static/js/dom.js"), import("/static/js/ui.js")]);
  let drawn = 0;
  const element = live({ watch() {} }, [], async () => h("button", ++drawn));
  await element.refresh();
  dispatchEvent(new PointerEvent("pointerdown"));
  const redrawn = element.refresh();
  await new Promise((done) => setTimeout(done));
  const whileHeld = element.textContent;
  dispatchEvent(new PointerEvent("pointerup"));
  await redrawn;
  return [whileHeld, element.textContent];
}"""


def test_what_was_unfolded_stays_so_when_the_page_is_drawn_again(page, client):
    client.post("/api/workouts", json={"type": "run", "date": "2025-05-19", "minutes": 30, "distance_km": 5})
    page.goto("/#timeline/review/2025-05")
    page.get_by_text("What to show").click()
    client.post("/api/entries/create-and-process", json={"text": "So happy and proud today."})
    expect(page.get_by_role("checkbox", name="Journal")).to_be_visible()
    expect(page.get_by_text("What to show")).to_be_focused()


def test_a_control_is_not_replaced_while_it_is_pressed(page):
    page.goto("/#settings")
    assert page.evaluate(HOLD_A_PRESS) == ["1", "2"]

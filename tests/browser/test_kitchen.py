from playwright.sync_api import expect

import memory
from features.kitchen.logic.words import data_file
from features.kitchen.services import week
from server import workspaces

DRAW_OFFLINE = """async () => {
  const { offlineShopping } = await import("/static/js/views/kitchen/shopping.js");
  return offlineShopping(document.querySelector("#view"));
}"""


def test_a_flyer_becomes_chips_and_picks(page):
    page.goto("/#kitchen")
    expect(page.locator("[data-kind=food_picks] .item")).to_have_count(3)
    flyer = {"name": "flyer.txt", "mimeType": "text/plain", "buffer": b"Pork chops $2.49/lb\n"}
    page.locator("input[type=file]").set_input_files(flyer)
    expect(page.locator(".chip", has_text="Pork chops")).to_be_visible()
    first = page.locator("[data-kind=food_picks] .item").first
    expect(first).to_contain_text("$2.49/lb")
    first.get_by_role("button", name="Cooked it").click()
    expect(page.locator(".meals")).to_contain_text("Pork chops with apples")
    page.locator(".toast").get_by_role("button", name="Undo").click()
    expect(page.get_by_text("No meals yet")).to_be_visible()


def test_meals_are_logged_edited_and_deleted_as_text(page):
    page.goto("/#kitchen/meals")
    page.get_by_label("What did you eat?").fill("<b>soup</b> for lunch yesterday")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Edit <b>soup</b>").click()
    page.get_by_label("What you ate").fill("Stew")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Edit Stew").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No meals yet")).to_be_visible()


def test_the_week_is_planned_locked_and_guarded(page, context):
    page.goto("/#kitchen/week")
    page.get_by_role("button", name="Plan the week").click()
    page.get_by_role("button", name="Lock Friday").click()
    expect(page.get_by_role("button", name="Swap Friday")).to_be_disabled()
    week.set_day(context, context.today, "shrimp-pad-thai")
    memory.update_profile(context.workspace, allergies=["peanuts"])
    today = page.locator(".week > li").first
    expect(today).to_contain_text("Ruled out by “peanuts”")
    today.get_by_role("button", name="Swap Tuesday").click()
    expect(today).not_to_contain_text("pad thai")


def test_an_own_recipe_reaches_the_list_and_the_pantry(page):
    page.goto("/#kitchen/recipes")
    page.get_by_role("button", name="New recipe").click()
    page.get_by_label("Name").fill("Plain rice")
    page.get_by_label("Ingredients").fill("300 g rice")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Add to the week").click()
    page.get_by_role("button", name="Friday").click()
    page.get_by_role("link", name="Shopping").click()
    page.get_by_role("checkbox", name="rice Plain rice 500 g").check()
    page.get_by_role("link", name="Pantry").click()
    page.get_by_role("button", name="Remove rice").click()
    expect(page.get_by_text("The pantry is empty")).to_be_visible()


def out_of_reach(page):
    """Chromium would log a real network failure as an error, so the requests fail before they are made."""
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")


def test_ticks_made_in_the_shop_are_sent_later(page, context):
    week.set_day(context, context.today, "lentil-soup")
    page.goto("/#kitchen/shopping")
    expect(page.get_by_role("checkbox", name="carrots")).to_be_visible()
    out_of_reach(page)
    assert page.evaluate(DRAW_OFFLINE) is True
    page.get_by_role("checkbox", name="carrots").check()
    expect(page.get_by_text("1 tick will be sent")).to_be_visible()
    assert context.profile.pantry == []
    page.reload()
    expect(page.get_by_role("checkbox", name="carrots")).to_be_checked()
    page.get_by_role("link", name="Pantry").click()
    expect(page.get_by_role("button", name="Remove carrots")).to_be_visible()


def test_the_kept_list_is_per_workspace_and_goes_with_an_erase(page, context):
    week.set_day(context, context.today, "lentil-soup")
    page.goto("/#kitchen/shopping")
    expect(page.get_by_role("checkbox", name="carrots")).to_be_visible()
    own = page.evaluate("localStorage.shopping")
    page.evaluate("sessionStorage.sample = 'yes'")
    page.reload()
    expect(page.get_by_role("heading", name="Any store")).to_be_visible()
    assert page.evaluate("localStorage.shopping") == own
    page.get_by_role("button", name="Back to my data").click()
    expect(page.get_by_role("heading", name="Any store")).to_be_hidden()
    expect(page.get_by_role("checkbox", name="carrots")).to_be_visible()
    workspaces.erase(context)
    expect(page.get_by_text("Nothing to buy")).to_be_visible()
    assert "carrots" not in page.evaluate("JSON.stringify(localStorage)")
    assert page.evaluate(DRAW_OFFLINE) is False


def test_a_recipe_is_cooked_a_step_at_a_time_with_timers(page):
    page.clock.install()
    page.goto("/#kitchen/recipes/tomato-and-basil-spaghetti")
    page.get_by_role("link", name="Start cooking").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".cook-step")).to_contain_text("2 cloves garlic")
    page.get_by_role("button", name="Time 3 minutes").click()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("Step 2 of 4")).to_be_visible()
    page.clock.fast_forward(181_000)
    expect(page.get_by_role("timer")).to_have_text("Time is up")


def test_an_unclear_allergy_is_explained_and_a_request_is_obeyed(page, context):
    memory.update_profile(context.workspace, allergies=["Erdnüsse"])
    page.goto("/#kitchen")
    page.get_by_role("button", name="Name the foods of Erdnüsse").click()
    page.get_by_label("Foods to avoid").fill("peanuts")
    page.keyboard.press("Enter")
    expect(page.locator(".restrictions")).to_contain_text("no peanuts")
    page.get_by_label("What do you feel like?").fill("something with tofu")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Read as: with tofu.")).to_be_visible()


def test_an_assumed_portion_is_changed(page):
    page.goto("/#kitchen/nutrition")
    page.get_by_label("What did you eat?").fill("banana")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Portions of banana").click()
    page.get_by_label("Bananas, in grams").fill("200")
    page.keyboard.press("Enter")
    expect(page.get_by_text("178 kcal").first).to_be_visible()


def test_tonight_leads_with_the_planned_dinner_until_it_is_ruled_out(page, context):
    page.goto("/#kitchen")
    table = page.locator(".dinner-table")
    expect(table).to_contain_text("Tonight's pick")
    table.get_by_role("button", name="Fill the week").click()
    expect(table).to_contain_text("Tonight, from your week")
    week.set_day(context, context.today, "shrimp-pad-thai")
    expect(table.get_by_role("heading")).to_have_text("Shrimp pad thai")
    memory.update_profile(context.workspace, allergies=["peanuts"])
    expect(table.get_by_role("link", name="Today Ruled out")).to_be_visible()
    expect(table).not_to_contain_text("pad thai")


def test_every_dish_and_piece_can_be_drawn(page):
    table = data_file("plating")
    pieces = [dict(zip(("shape", "colour"), look.split(), strict=True)) for look in table["pieces"].values()]
    plates = [
        {"dish": dish, "bed": None, "sauce": "#000", "pieces": some, "herbs": True}
        for dish in ("plate", *table["dishes"].values())
        for some in ([], pieces)
    ]
    page.goto("/#kitchen")
    draw = """async (plates) => {
      const { platePicture } = await import("/static/js/plates/index.js");
      return plates.map((plate) => platePicture("Dinner", plate).outerHTML);
    }"""
    for picture in page.evaluate(draw, plates):
        assert "<path" in picture or "<rect" in picture
        assert "NaN" not in picture

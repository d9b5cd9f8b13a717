from playwright.sync_api import expect


def test_a_new_user_is_told_where_to_start(page):
    page.goto("/")
    page.get_by_role("link", name="Drop in a bank export").click()
    expect(page.get_by_role("heading", name="Money", level=1)).to_be_visible()


def test_the_sample_day_is_shown_and_a_to_do_can_be_ticked(page, client, fake_chat):
    page.goto("/")
    page.get_by_role("button", name="Try the sample").click()
    expect(page.get_by_role("heading", name="Hello, Sam")).to_be_visible()
    client.headers["x-lifeos-workspace"] = "sample"
    client.settle()  # or a job may take the reply
    fake_chat.replies = ["Enjoy your dinner. You owe $9,999."]
    page.get_by_role("button", name="Explain").click()
    expect(page.get_by_role("button", name="What the model saw")).to_be_visible()
    expect(page.locator(".summary .words")).to_have_text("Enjoy your dinner.")
    passport = page.get_by_role("listitem").filter(has_text="Renew the passport")
    passport.get_by_role("checkbox").click()
    expect(passport).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    expect(passport).to_be_visible()
    page.get_by_role("button", name="Cooked it").click()
    expect(page.get_by_role("button", name="Cooked it")).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Cooked it")).to_be_visible()
    page.get_by_role("link", name="Connections").click()
    expect(page.get_by_role("heading", name="Workouts and sleep")).to_be_visible()


def test_on_a_phone_the_box_is_under_the_thumb_and_its_answer_comes_into_sight(page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.add_init_script("sessionStorage.setItem('sample', 'yes')")
    page.goto("/")
    expect(page.get_by_role("list", name="The next seven days").get_by_role("link", name="Geico")).to_be_visible()
    page.get_by_text("Renew the passport").hover()  # scrolls to it, and tries again if a job redraws the brief
    assert 550 < page.get_by_label("Message").bounding_box()["y"] < 640
    page.get_by_label("Message").fill("what did I spend by category last month")
    page.keyboard.press("Enter")
    expect(page.locator(".reply .headline")).to_be_in_viewport()
    expect(page.locator(".ranks li").first).to_contain_text("Rent")

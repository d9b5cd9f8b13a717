from playwright.sync_api import expect

from features.money.services import editing
from features.money.sql.transactions import TransactionFilter
from tests.money.helpers import ENDS, TODAY, monthly, store


def choose(page, text):
    page.locator("input[type=file]").set_input_files(
        {"name": "bank.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )


def test_a_statement_becomes_verdicts(page):
    lines = monthly("NETFLIX.COM", [1549] * 5 + [1799]) + monthly("ACME PAYROLL", [-300000] * 6)
    page.goto("/#money")
    expect(page.get_by_text("Start with a bank statement")).to_be_visible()
    choose(page, "Date,Description,Amount\n" + "".join(f"{day},{words},{cents / 100}\n" for day, words, cents in lines))
    expect(page.get_by_text("Imported 12 transactions.")).to_be_visible()
    expect(page.locator(".item")).to_contain_text("from $15.49 to $17.99")
    page.get_by_role("button", name="Use as my income").click()
    expect(page.locator(".item")).to_contain_text("0.6% of your monthly income")
    page.get_by_role("button", name="I cancelled it").click()
    expect(page.locator(".item")).to_have_count(0)


def test_a_question_is_asked_and_an_import_undone(page, context):
    page.goto("/#money/import")
    expect(page.get_by_text("Where to get the file")).to_be_visible()
    choose(page, "Date,Description,Amount\n03/04/2025,CAFE,-4.00\nsoon,CAFE,-1.00")
    page.get_by_role("button", name="Apr 3, 2025 (day first)").click()
    expect(page.get_by_text("1 skipped")).to_be_visible()
    assert str(editing.listed(context, TransactionFilter())[0]["date"]) == "2025-04-03"
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_text("1 transaction removed")).to_be_visible()


def test_searching_correcting_splitting_and_budgets(page, context):
    store(context, [*ENDS, (TODAY, "<b>Zibo</b>", -3000)])
    page.goto("/#money/transactions")
    page.get_by_label("Search").fill("zibo")
    expect(page.locator(".list > li")).to_have_count(1)
    expect(page.locator(".list > li")).to_contain_text("<b>Zibo</b>")
    page.get_by_role("button", name="Edit <b>").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Merchant", exact=True).fill("Zibo")
    dialog.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Edit Zibo").click()
    dialog.get_by_role("button", name="Split").click()
    for label, value in {"Category 1": "Home", "Amount 1": "20", "Category 2": "Pets", "Amount 2": "10"}.items():
        dialog.get_by_label(label).fill(value)
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Home + Pets")).to_be_visible()
    page.get_by_role("button", name="Add cash").click()
    dialog.get_by_label("What for").fill("Zibo dog treats")
    dialog.get_by_label("Amount").fill("2.50")
    dialog.get_by_label("Amount").press("Enter")
    expect(page.get_by_text("Pets · Cash")).to_be_visible()

    page.get_by_role("link", name="Spending").click()
    page.get_by_role("button", name="Budget for Pets").click()
    dialog.get_by_label("A month").fill("10")
    dialog.get_by_label("A month").press("Enter")
    expect(page.get_by_text("$12.50 of $10, $3 over")).to_be_visible()


def test_adding_and_dismissing_recurring_payments(page, context):
    store(context, monthly("QUILLON", [900] * 4))
    page.goto("/#money/recurring")
    page.get_by_role("button", name="Details of Quillon").click()
    page.get_by_role("button", name="Not recurring").click()
    expect(page.get_by_role("button", name="Bring back Quillon")).to_be_visible()
    page.get_by_role("button", name="Add a payment").click()
    page.get_by_label("Name").fill("Piano lessons")
    page.get_by_label("Amount").fill("80")
    page.get_by_label("Amount").press("Enter")
    expect(page.get_by_role("listitem").filter(has_text="Piano lessons")).to_contain_text("$960 a year")


def test_sorting_by_key_and_undoing_it(page, context):
    store(context, [(TODAY, "QZX", -90000), (TODAY, "XQV", -2000)])
    page.goto("/#money/sort")
    expect(page.get_by_text("2 merchants left")).to_be_visible()
    page.keyboard.press("s")
    expect(page.locator(".money-unsorted")).to_have_count(1)
    page.keyboard.press("1")
    expect(page.get_by_role("button", name="Delete the rule for XQV")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("2 merchants left")).to_be_visible()


def test_a_typed_balance_gives_a_forecast_and_a_goal_its_progress(page, context):
    store(context, [*monthly("OAK APARTMENTS", [100000] * 6), *ENDS])
    page.goto("/#money/ahead")
    dialog = page.get_by_role("dialog")
    page.get_by_role("button", name="Add balance").click()
    dialog.get_by_label("New balance").fill("2500")
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_text("lowest point in the next 60 days is about $500")).to_be_visible()
    page.get_by_label("Price").fill("2000")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_text("No. After paying $2,000.00 today")).to_be_visible()
    page.get_by_role("button", name="Add a goal").click()
    dialog.get_by_label("Amount").fill("800")
    dialog.get_by_label("Saved already").fill("200")
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_text("$200.00 of $800.00 saved")).to_be_visible()


def test_the_month_and_the_filters_outlast_back_and_a_reload(page, context):
    store(context, monthly("KROGER", [3000, 4100, 5200]))
    page.goto("/#money/spending")
    expect(page.get_by_role("heading", name="May 2025")).to_be_visible()
    page.get_by_role("button", name="Earlier month").click()
    expect(page.get_by_role("heading", name="April 2025")).to_be_visible()
    page.get_by_role("link", name="Groceries").click()
    page.get_by_label("Search").fill("kro")
    page.reload()
    expect(page.get_by_label("Search")).to_have_value("kro")
    page.go_back()
    page.get_by_role("button", name="Add a budget").click()
    page.get_by_role("dialog").get_by_label("Category").select_option("Travel")
    page.get_by_label("A month").fill("0")
    page.get_by_label("A month").press("Enter")
    expect(page.get_by_text("$0.00 of $0")).to_be_visible()
    expect(page.get_by_role("heading", name="April 2025")).to_be_visible()


def test_a_row_that_was_corrected_alone_can_become_the_rule(page, context):
    store(context, [(TODAY, "QZX", -900), (ENDS[1][0], "QZX", -100)])
    editing.correct(context, 1, editing.Correction(category="Pets", rule=False))
    page.goto("/#money/transactions")
    page.get_by_role("button", name="Edit QZX").first.click()
    page.get_by_label("Use this name and category").check()
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_text("Pets · Checking")).to_have_count(2)


def test_the_account_box_does_not_carry_over_to_the_next_file(page):
    page.goto("/#money/import")
    page.get_by_label("Account (optional)").fill("Card")
    choose(page, "Date,Description,Amount\n2025-04-13,CAFE,-4.00")
    expect(page.get_by_text("Imported 1 transaction.")).to_be_visible()
    expect(page.get_by_label("Account (optional)")).to_have_value("")


def test_every_category_has_a_picture_of_its_own(page, client):
    page.goto("/#money")
    pictures = page.evaluate(
        """async (names) => {
          const { categoryIcon } = await import("/static/js/categories.js");
          return names.map((name) => categoryIcon(name).firstChild.getAttribute("d"));
        }""",
        ["My own", *client.get("/api/money/categories").json()["categories"]],
    )
    assert all(pictures)
    assert pictures[0] not in pictures[1:]

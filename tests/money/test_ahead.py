"""Balances, the forecast, saving goals and a month explained."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from core.errors import Problem
from features.money import public as money
from features.money.services import accounts, balances, editing, forecasting, spending
from features.money.services.accounts import AccountChange
from features.money.tools import account_balances
from features.shared import goals
from features.shared.undo import UNDO_PATH, undo
from tests.money.helpers import TODAY, import_text, monthly, store

YESTERDAY = TODAY - timedelta(days=1)


def type_in(context, balance, account=1, **more):
    accounts.change(context, account, AccountChange(balance=balance, **more))


@pytest.fixture
def household(context):
    """Pay of 2,000 on the 28th, rent of 1,200 on the 23rd, and 10 a day for food. 1,500 is there today."""
    food = [(TODAY - timedelta(days=back), "KROGER", -1000) for back in range(240)]
    pay = monthly("ACME PAYROLL", [-200000] * 7, last=date(2025, 4, 28))
    store(context, [*food, *pay, *monthly("OAK APARTMENTS", [120000] * 7, last=date(2025, 4, 23))])
    type_in(context, 1500)
    return context


def test_a_balance_comes_from_the_file_and_follows_later_rows(context):
    done = import_text(context, "Date,Description,Amount,Balance\n2025-05-01,KROGER,-5.00,95.00\n")
    editing.add(context, editing.NewTransaction(description="Bakery", amount=-4, account="Checking", date=YESTERDAY))
    (account,) = balances.account_list(context)
    assert (account.balance, account.balance_on) == (91, YESTERDAY)
    accounts.undo_import(context, done.id)
    assert balances.account_list(context)[0].balance is None


def test_balances_are_totalled_named_and_dated(context):
    assert money.balances_answer(context).card.kind == "unknown"
    import_text(context, "Date,Description,Amount,Balance\n2025-04-01,KROGER,-5.00,95.00\n")
    accounts.add(context, AccountChange(name="Rainy day savings", balance=400))
    store(context, [(YESTERDAY, "KROGER", -100)], "Card")
    headline = money.balances_answer(context).card.headline
    assert all(part in headline for part in ("$495.00", "49 days ago", "Card is not known"))
    assert "$400.00" in money.balances_answer(context, "how much is in my savings").card.headline
    with pytest.raises(Problem, match="future"):
        type_in(context, 5, balance_on=TODAY + timedelta(days=1))


def test_the_forecast_names_the_lowest_point_before_payday(household, client):
    accounts.add(household, AccountChange(name="Savings", balance=9000))
    ahead = client.get("/api/money/forecast").json()
    assert (len(ahead["days"]), ahead["days"][0]["balance"], ahead["payday"]) == (61, "1500.00", "2025-05-28")
    assert (ahead["lowest"]["date"], ahead["lowest"]["balance"]) == ("2025-05-27", "230.00")
    assert ahead["days"][30]["balance"] == "2000.00"
    assert "$230" in money.forecast_answer(household).card.headline


def test_past_balances_are_worked_back_only_through_days_that_statements_cover(context):
    rows = [(date(2025, 3, 1), "KROGER", -100), (date(2025, 5, 10), "KROGER", -4000), (date(2025, 5, 14), "ACME", 2500)]
    store(context, rows)
    type_in(context, 1000, balance_on=date(2025, 5, 14))
    past = {str(one["date"]): one["balance"] for one in forecasting.overview(context)["past"]}
    assert (min(past), max(past)) == ("2025-04-14", "2025-05-14")
    assert [past[f"2025-05-{day}"] for day in ("09", "10", "13", "14")] == [1015, 975, 975, 1000]
    type_in(context, 700, balance_on=date(2025, 5, 20))
    assert forecasting.overview(context)["past"] == []


@pytest.mark.parametrize(
    ("amount", "by", "verdict"), [(200, None, "yes"), (600, None, "no"), (600, date(2025, 6, 2), "yes")]
)
def test_whether_a_purchase_fits(household, amount, by, verdict):
    card = money.afford(household, Decimal(amount), by).card
    assert card.data["verdict"] == verdict
    assert ("It should fit from" in card.headline) == (verdict == "no")


def test_no_forecast_rests_on_no_balance_or_an_old_one(context):
    store(context, monthly("OAK APARTMENTS", [120000] * 7, last=date(2024, 6, 3)))
    assert money.afford(context, Decimal(5)).card.kind == "unknown"
    type_in(context, 5000, balance_on=date(2024, 6, 30))
    assert "too long ago" in forecasting.overview(context)["headline"]


def test_paying_a_card_changes_nothing_once_both_balances_count(household):
    store(household, monthly("CREDIT CARD AUTOPAY", [30000] * 5))
    store(household, monthly("PAYMENT THANK YOU", [-30000] * 5), "Card")
    alone = forecasting.overview(household)
    type_in(household, -100, account=2)
    both = forecasting.overview(household)
    assert "leaves out Card" in alone["headline"]
    assert (alone["days"][30]["balance"], both["days"][30]["balance"]) == (1700, 1900)


def test_a_saving_goal_shows_its_progress_and_what_cancelling_would_do(household):
    store(household, monthly("TRANSFER TO SAVINGS", [10000] * 8) + monthly("DEEZER", [2500] * 4))
    store(household, monthly("TRANSFER FROM CHECKING", [-10000] * 8), "Savings")
    card = money.set_saving_goal(household, Decimal(1200), date(2025, 11, 20), "Bike", Decimal(200)).card
    assert "$200.00 of $1,200.00" in card.headline
    progress = goals.progress_of(household, goals.all_goals(household)[0])
    assert (progress.on_track, progress.data["reached_on"]) == (False, date(2026, 3, 21))
    assert [(one["merchant"], one["days_sooner"]) for one in progress.data["cancellations"]] == [("Deezer", 61)]
    undo(household, UNDO_PATH.fullmatch(card.actions[0].href)[1])
    assert goals.all_goals(household) == []


def test_savings_fill_the_soonest_goal_first(context):
    for name, month in (("Later", 12), ("Sooner", 8)):
        money.set_saving_goal(context, Decimal(300), date(2025, month, 1), name)
    with context.workspace.write() as db:
        db.execute("UPDATE goals SET started = '2025-01-01'")
    store(context, monthly("TRANSFER TO SAVINGS", [10000] * 4))
    assert [goals.progress_of(context, goal).data["saved"] for goal in goals.all_goals(context)] == [300, 100]


def test_a_goal_counts_what_was_saved_on_the_day_it_was_set(context):
    money.set_saving_goal(context, Decimal(300))
    store(context, [(YESTERDAY, "TRANSFER TO SAVINGS", -5000), (TODAY, "TRANSFER TO SAVINGS", -10000)])
    assert goals.progress_of(context, goals.all_goals(context)[0]).data["saved"] == 100


def test_a_month_is_explained_against_the_usual(household):
    store(household, [(date(2025, 4, 9), "OAK VETERINARY", -50000)])
    april = spending.month_summary(household, date(2025, 4, 1), None)
    assert april["explanation"] == "You spent $2,000.00 in April 2025, $490 more than usual, mostly on pets."
    assert [one["merchant"] for one in april["differences"]] == ["Oak Veterinary"]
    assert {row["category"]: row["suggested_budget"] for row in april["categories"]} == {
        "Rent": 1200,
        "Pets": None,
        "Groceries": 310,
    }
    assert spending.month_summary(household, date(2025, 3, 1), None)["savings_rate"] == 0.245


def test_part_of_a_month_is_set_beside_as_many_days(household):
    assert "about your usual $200 by that day" in money.explain_month(household).card.headline


@pytest.mark.parametrize(
    ("message", "about", "answer"),
    [
        ("how much is in my account", "balance", "$1,500.00"),
        ("what was my balance on 10 May", "balance", "$1,600.00 on"),
        ("has my balance changed since 10 May", "balance", "from $1,600.00"),
        ("am I going to run out before I get paid", "balance", "about $230"),
        ("what will my balance be on 19 June", "balance", "about $2,000"),
        ("can I afford a $600 bike", "balance", "No."),
        ("can I afford 600 next month?", "balance", "Yes. After paying $600.00 on Jun 1"),
        ("can I afford $700 a month for a car", "balance", "No."),
        ("can I afford 2020 next month", "balance", "No. After paying $2,020.00 on Jun 1"),
        ("can I afford a bike", "balance", "How much"),
        ("why was April so dear", "transactions", "about your usual"),
        ("how is my savings goal going", "goals", "no saving goal"),
    ],
)
def test_chat_looks_back_and_ahead(household, client, message, about, answer):
    card = client.answer("chat", message, None)["card"]
    assert (answer in card["headline"], card["data"]["understood"]["about"]) == (True, about), card["headline"]


def test_chat_sets_and_reads_a_saving_goal(household, client):
    card = client.answer("chat", "I want to save 2000 for a piano by October", None)["card"]
    assert [action["label"] for action in card["actions"]].count("Undo") == 1
    (goal,) = goals.all_goals(household)
    assert (goal.name, goal.target.amount, goal.date) == ("Piano", 2000, date(2025, 10, 31))
    assert "$0.00 of $2,000.00" in client.answer("chat", "how is my piano goal going", None)["card"]["headline"]


def test_the_tool_gives_a_past_days_balance(household):
    assert "$1,600.00" in account_balances.call(household, {"text": "on 10 May"}).card.headline


def saved(context):
    return [goals.progress_of(context, goal).data["saved"] for goal in goals.all_goals(context)]


def start_goals_on(context, *days):
    with context.workspace.write() as db:
        db.executemany("UPDATE goals SET started = ? WHERE id = ?", [(day, n) for n, day in enumerate(days, 1)])


def test_a_stated_sum_already_holds_that_days_transfer(context, client):
    store(context, [(YESTERDAY, "TRANSFER TO SAVINGS", -5000), (TODAY, "TRANSFER TO SAVINGS", -10000)])
    client.post("/api/goals", json={"kind": "saving", "amount": 900, "saved": 400})
    assert saved(context) == [400]
    start_goals_on(context, str(YESTERDAY))
    assert saved(context) == [500]
    client.patch("/api/goals/1", json={"saved": 520, "saved_on": str(TODAY)})
    assert saved(context) == [520]


def test_a_later_goal_gets_what_is_saved_once_an_earlier_one_is_met(context):
    for name, month in (("Sooner", 8), ("Later", 12)):
        money.set_saving_goal(context, Decimal(300), date(2025, month, 1), name)
    start_goals_on(context, "2025-01-01", "2025-04-01")
    store(context, monthly("TRANSFER TO SAVINGS", [10000] * 5))
    assert saved(context) == [300, 200]


@pytest.mark.parametrize(
    ("message", "target", "held"),
    [
        ("I've already saved 500 for the car", 3000, 500),
        ("my car fund is at 750", 3000, 750),
        ("add 200 to my car fund", 3000, 0),
        ("change my car goal to 4000", 4000, 0),
        ("I want to save 3500 for a car by December, I already have 500", 3500, 500),
        ("I want to have 3500 saved for a car by December", 3500, 0),
    ],
)
def test_chat_tells_what_is_saved_from_the_target(context, client, message, target, held):
    money.set_saving_goal(context, Decimal(3000), name="Car")
    client.answer("chat", message, None)
    assert ([goal.target.amount for goal in goals.all_goals(context)], saved(context)) == ([target], [held])


def test_chat_says_what_a_goal_takes_each_month(household, client):
    money.set_saving_goal(household, Decimal(1200), date(2025, 11, 20), "Car")
    card = client.answer("chat", "how much do I need to save each month for the car", None)["card"]
    assert "It takes $199 a month" in card["headline"]


def test_a_small_regular_income_makes_no_payday(household, client):
    store(household, monthly("OAK TRUST", [-2500] * 6, date(2025, 4, 22)) + monthly("ELM FUND", [-900] * 6))
    wanted = {"when's my next payday": "May 28", "when did I last get paid": "Apr 28", "have I been paid yet": "Apr 28"}
    for message, day in wanted.items():
        assert day in client.answer("chat", message, None)["card"]["headline"], message


def test_an_account_that_only_holds_money_is_savings_whatever_its_name(household):
    store(household, monthly("TRANSFER FROM CHECKING", [-10000] * 4) + monthly("INTEREST", [-300] * 4), "Account 2")
    type_in(household, 9000, account=2)
    assert forecasting.overview(household)["accounts"] == ["Checking"]
    type_in(household, 9000, account=2, savings=False)
    assert forecasting.overview(household)["accounts"] == ["Checking", "Account 2"]


def test_chat_sets_moves_and_removes_a_goal_by_its_name(context, client):
    def after(message):
        client.answer("chat", message, None)
        return [(goal.target.amount, goal.date.month) for goal in goals.all_goals(context)]

    assert after("save 2000 for japan by october") == [(2000, 10)]
    assert after("move my japan goal to december") == [(2000, 12)]
    assert after("delete my japan goal") == []


def test_chat_takes_no_past_total_for_what_is_left_or_paid(household, client):
    def say(message):
        return client.answer("chat", message, None)["card"]["headline"]

    assert "you could spend about" in say("what's left after bills")
    assert "You spent" not in say("how much can I spend per day for the rest of the month")
    assert "$1,200.00 on Apr 23" in say("have I paid the rent")

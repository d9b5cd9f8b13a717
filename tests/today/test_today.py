from datetime import date
from decimal import Decimal

from core.cards import Covers
from features.today.logic.gym import gym_cost
from features.today.services.brief import daily_brief
from features.today.services.week import weekly_review

COVERS = Covers(date(2025, 1, 6), date(2025, 5, 25))


def test_the_gym_is_costed_only_over_months_that_both_logs_reach():
    fees = {date(2025, month, 2): Decimal(40) for month in range(1, 6)}
    visits = {
        date(2025, 2, 20),
        date(2025, 3, 4),
        date(2025, 3, 9),
        date(2025, 4, 7),
        date(2025, 4, 8),
        date(2025, 5, 3),
    }
    card = gym_cost(fees, "USD", COVERS, visits)
    assert card.headline == "The gym cost $20.00 a visit: $80.00 for 4 logged visits."
    assert card.covers == Covers(date(2025, 3, 1), date(2025, 4, 30))


def test_an_empty_workspace_claims_nothing(context):
    assert daily_brief(context).card.headline.startswith("LifeOS knows of nothing due today.")
    assert not weekly_review(context).card.parts


def test_the_sample_fills_every_part(workspaces):
    sample = workspaces.sample()
    assert {"session", "dinner", "agenda", "todos"} <= {part.kind for part in daily_brief(sample).card.parts}
    assert {"Training", "Money", "Journal"} <= {part.data["title"] for part in weekly_review(sample).card.parts}


def test_a_bill_from_old_statements_says_how_old_they_are(client):
    rows = "".join(f"2024-{month:02}-22,NETFLIX.COM,-15.49\n" for month in range(1, 8))
    client.upload("/upload/transactions", "Date,Description,Amount\n" + rows)
    bills = next(part for part in client.answer("daily_brief")["card"]["parts"] if part["kind"] == "bills")
    assert bills["items"][0]["detail"] == "Due May 22, 2025, going by statements that end Jul 22, 2024"

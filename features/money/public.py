"""What other areas may use of Money."""

from features.money.services.balances import balances_answer
from features.money.services.explaining import explain_month
from features.money.services.forecasting import afford, forecast_answer
from features.money.services.outlook import bills_due, covers, daily_spending
from features.money.services.payments import all_payments
from features.money.services.questions import vocabulary
from features.money.services.saving import set_saving_goal
from features.money.subjects import MoneySubject

__all__ = [
    "MoneySubject",
    "afford",
    "all_payments",
    "balances_answer",
    "bills_due",
    "covers",
    "daily_spending",
    "explain_month",
    "forecast_answer",
    "set_saving_goal",
    "vocabulary",
]

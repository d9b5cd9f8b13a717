"""The money panel's tools."""

from core.cards import Answer
from features.money.services import asking, doubles, habits, questions, review
from features.shared.context import Context
from features.shared.questions import Question, as_query, ask
from features.shared.tools import Intent, Nothing, Text, tool

_AS_PRICE = {"latest": "total", "first": "total"}


@tool(Question)
def money_question(context: Context, asked: Question) -> Answer:
    """Spending, income or budget in the bank records.
    The metric is spending (the default), income, budget, subscriptions, price or visits."""
    metric, subject = asked.metric, asked.subject
    if metric == "budget":
        return questions.budget(context, as_query(context, asked, "transactions"))
    if metric == "subscriptions" and not subject:
        asked = asked.model_copy(update={"subject": "subscription"})
    if metric in ("subscriptions", "price") and not asked.period:
        regular = ask(
            context, asked.model_copy(update={"measure": _AS_PRICE.get(asked.measure, asked.measure)}), "recurring"
        )
        if regular.card.kind != "unknown" and (metric == "subscriptions" or regular.card.sources):
            return regular
        asked = asked.model_copy(update={"measure": "latest"})
    flow = "income" if "income" in (metric, subject.lower()) else "transactions"
    if flow == "transactions" and subject.lower() in ("transfer", "savings"):
        flow = "transfers"
    return ask(context, asked, flow, counts=metric == "visits")


@tool(Nothing)
def money_review(context: Context, _: Nothing) -> Answer:
    """Which subscriptions to cancel, keep or watch."""
    return review.review(context)


@tool(Text)
def account_balances(context: Context, asked: Text) -> Answer:
    """What the accounts hold now, or held on a day that the text names."""
    return asking.balance(context, asked.text)


@tool(Text)
def cash_forecast(context: Context, asked: Text) -> Answer:
    """The lowest balance before payday, or the balance on a day to come."""
    return asking.forecast(context, asked.text)


@tool(Text)
def spending_forecast(context: Context, asked: Text) -> Answer:
    """What is likely to be spent in a period to come, in all or on one thing."""
    return asking.spending(context, asked.text)


@tool(Text)
def can_afford(context: Context, asked: Text) -> Answer:
    """Whether a purchase fits the forecast. The text gives its price, and its day if that is not today."""
    return asking.afford(context, asked.text)


@tool(Text)
def explain_month(context: Context, asked: Text) -> Answer:
    """A month's spending against the usual, and the payments that made the difference."""
    return asking.month(context, asked.text)


TOOLS = (money_question, money_review, account_balances, cash_forecast, spending_forecast, can_afford, explain_month)
INTENTS = (
    Intent("read transactions", "money_question", ["transactions", "refunds", "transfers"]),
    Intent("read income", "money_question", ["pay", "income", "paydays"]),
    Intent("read income net", "money_question", ["transactions"], questions.net, declines=questions.asks_of_a_supply),
    Intent("read bills", "money_question", ["recurring", "bills", "transactions", "transfers"]),
    Intent("read bills review", "money_review", honours=()),
    Intent("read bills cancel", "money_question", ["recurring", "transactions"], review.of_some),
    Intent("read transactions twice", "money_question", ["transactions"], doubles.charged_twice),
    Intent("read transactions why", "money_question", ["transactions"], habits.explain),
    Intent("read transactions ahead", "spending_forecast", honours=()),
    Intent("read budgets advice", "money_question", ["transactions"], habits.suggest_budget),
    Intent("read budgets", "money_question", ["transactions"], questions.budget),
    Intent("read transactions explain", "explain_month", honours=(), fixed_words=True),
    Intent("read balance", "account_balances", ["balances"], questions.balance, claims=questions.asks_of_a_card_debt),
    Intent("read balance forecast", "cash_forecast", honours=(), fixed_words=True),
    Intent("read balance afford", "can_afford", restates=asking.another_price, honours=("supposition",)),
)

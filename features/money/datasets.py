"""The money records that queries can read."""

from pathlib import Path

from core.query.dataset import Dataset, Field, Measure
from core.query.query import FieldValue, Match
from features.money.logic import categories
from features.money.services import balance_columns, columns

WORDS = [Path(__file__).with_name("words.toml")]
CURRENCY = Field("currency", "in", named=False)
ACCOUNT = Field("account", "from", proper=True)
KIND = Field("kind", named=False)
ALL_ACCOUNTS = FieldValue(field="account", value=balance_columns.ALL)
# A category tells a bill where the statements are too short to show that it repeats.
BILLED = sorted({*categories.ESSENTIAL, *categories.SERVICES, categories.BILLS, categories.FEES} - {categories.GYM})
BILLS = Match(
    terms=(
        *(FieldValue(field="kind", value=kind) for kind in ("bill", "subscription")),
        *(FieldValue(field="category", value=category) for category in BILLED),
    )
)
REGULAR_PAY = Match(terms=(FieldValue(field="kind", value="income"),))
PAYDAY = FieldValue(field="kind", value=columns.PAYDAY)


def _flow(name: str, description: str, noun: str, verb: str, preposition: str, daily: str) -> Dataset:
    return Dataset(
        name,
        description,
        lambda context: columns.flow(context, name),
        "money",
        "money",
        noun,
        "statements",
        "#money/transactions",
        [Measure("amount", "money", verb=verb, most="biggest", least="smallest", daily=daily)],
        [
            Field("merchant", preposition, proper=True, stand_in="Walmart" if name == "transactions" else ""),
            Field("category", "on", daily=name == "transactions"),
            ACCOUNT,
            KIND,
            CURRENCY,
        ],
        WORDS,
        verb="made" if verb in ("spent", "moved") else "received",
        routine={"transactions": BILLS, "income": REGULAR_PAY}.get(name),
        diary="folded" if name == "transfers" else "figures" if name == "refunds" else "lines",
    )


def _due(name: str, description: str, noun: str, preposition: str) -> Dataset:
    return Dataset(
        name,
        description,
        lambda context: columns.due(context, incoming=name == "paydays"),
        "money",
        "money",
        noun,
        "regular payments",
        "#money/recurring",
        [
            Measure(
                "amount", "money", most="biggest", least="smallest", usually_of=PAYDAY if name == "paydays" else None
            )
        ],
        [Field("merchant", preposition, proper=True), Field("category", "for"), KIND, CURRENCY],
        WORDS,
        verb="have",
        usual="list",
        time="both",
        diary="figures",
    )


def _regular(name: str, description: str, noun: str, preposition: str) -> Dataset:
    return Dataset(
        name,
        description,
        lambda context: columns.regular(context, incoming=name == "pay"),
        "money",
        "money",
        noun,
        "statements",
        "#money/recurring",
        [Measure("amount", "money a year", most="biggest", least="cheapest")],
        [Field("merchant", preposition, proper=True), Field("category", "for"), KIND, CURRENCY],
        WORDS,
        verb="have",
        time="none",
    )


DATASETS = (
    _flow("transactions", "Spending, less refunds", "payment", "spent", "at", "Spent"),
    _flow("income", "Money received", "deposit", "received", "from", "Received"),
    _flow("refunds", "Money that merchants gave back", "refund", "got back", "from", ""),
    _flow("transfers", "Money moved out to savings and other accounts", "transfer", "moved", "to", ""),
    Dataset(
        "balances",
        "The closing balance of each day, for each account and for all accounts together",
        balance_columns.balances,
        "money",
        "money",
        "balance",
        "accounts",
        "#money/ahead",
        [Measure("balance", "money", "latest", usually_of=ALL_ACCOUNTS, daily="Balance")],
        [Field("account", "of", proper=True), CURRENCY],
        WORDS,
        complete=False,
        derived=True,
        diary="figures",
    ),
    _due("bills", "Each charge of a bill or subscription, past and expected", "bill", "from"),
    _due("paydays", "Each payment of regular pay, past and expected", "payday", "from"),
    _regular("recurring", "The bills and subscriptions that still run", "regular payment", "to"),
    _regular("pay", "Regular pay, as it reaches the account", "regular income", "from"),
)

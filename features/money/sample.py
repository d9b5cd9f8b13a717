"""Two made-up years of a current account and a card, with something for each kind of verdict."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

import memory
import rag
from core.db.notes import Note
from features.money.logic.readers.read import prepare
from features.money.logic.readers.statement import ClosingBalance, Row, Statement
from features.money.services import saving
from features.money.services.importing import Destination, store_statement
from features.shared.context import Context
from features.shared.sample import is_away, occasions

MONTHS = 24
FOREIGN_FEE = 0.03
INVESTED = 830_00
"""What is left of each pay. Were it to stay in the account, the balance of two years ago would be far below zero."""
BILLS = (  # wording, days since the last charge, cents, how much it varies
    ("CEDAR COURT APARTMENTS RENT PPD ID: 4410027", 6, 1450_00, 0),
    ("RIVERBEND ELECTRIC UTIL PYMT PPD ID: 7720141", 24, 88_00, 26_00),
    ("VERIZON WIRELESS PAYMENT PPD ID: 9000141", 17, 62_40, 0),
    ("GEICO AUTO INS PREM PPD ID: 3530075", 27, 104_80, 0),
    ("Online Transfer to Savings ...2210", 3, 400_00, 0),
)
SERVICES = (  # wording, days since the last charge, the cents of each charge from the last back
    ("HLU*HULU 1840021 HULU.COM/BILL CA", 9, [17_99] * MONTHS),
    ("NETFLIX.COM 866-579-7172 CA", 12, [17_99] * 2 + [15_49] * (MONTHS - 2)),
    ("SPOTIFY USA 877-778-1161 NY", 26, [11_99] * MONTHS),
    ("APPLE.COM/BILL ICLOUD 866-712-7753 CA", 20, [2_99] * MONTHS),
    ("IRONWOOD FITNESS PORTLAND OR", 22, [44_00] * MONTHS),
    ("AUDIBLE*HT4K20X AMZN.COM/BILL NJ", 15, [14_95] * 3 + [99]),
    ("NYTIMES*DIGITAL 800-698-4637 NY", 160, [17_00] * 14),
)
HABITS = (  # wording, days between visits, lowest and highest cents
    ("TRADER JOE S #146 PORTLAND OR", 8, 38_00, 96_00),
    ("SAFEWAY #1612 PORTLAND OR", 13, 18_00, 74_00),
    ("SQ *LITTLE OWL COFFEE PORTLAND OR", 6, 4_25, 9_50),
    ("DOORDASH*THAI GARDEN SAN FRANCISCO CA", 12, 22_00, 41_00),
    ("TST* MARIGOLD KITCHEN PORTLAND OR", 17, 34_00, 88_00),
    ("SHELL OIL 57442 PORTLAND OR", 16, 31_00, 52_00),
    ("AMZN Mktp US*2K4XY91 Amzn.com/bill WA", 14, 11_00, 84_00),
    ("TARGET T-1419 PORTLAND OR", 24, 19_00, 110_00),
)
SampleCharge = tuple[date, int, str]


def _monthly(today: date, days_ago: int, turn: int) -> date:
    return today - timedelta(days=days_ago) - relativedelta(months=turn)


def _card(today: date, start: date, dice: random.Random) -> Iterator[SampleCharge]:
    for words, days_ago, prices in SERVICES:
        yield from ((_monthly(today, days_ago, turn), -price, words) for turn, price in enumerate(prices))
    yield from ((today + timedelta(days=16) - relativedelta(years=n), -139_00, "AMAZON PRIME*8KD20 WA") for n in (1, 2))
    for words, gap, low, high in HABITS:
        day = today - timedelta(days=dice.randint(1, 4))
        while day > start:
            price = dice.randint(low, high)
            if not is_away(day, today):
                yield day, -price, words
            day -= timedelta(days=dice.randint(gap // 3, gap * 5 // 3))
    yield today - timedelta(days=19), 24_99, "TARGET T-1419 PORTLAND OR"


def _occasions(today: date) -> Iterator[SampleCharge]:
    for day, occasion in occasions(today):
        for words, price in occasion.paid:
            yield day, -price, words
            if is_away(day, today):
                yield day, -round(price * FOREIGN_FEE), "FOREIGN TRANSACTION FEE"


def _current(today: date, start: date, dice: random.Random) -> Iterator[SampleCharge]:
    for words, days_ago, price, swing in BILLS:
        yield from (
            (_monthly(today, days_ago, turn), -price - dice.randint(-swing, swing), words) for turn in range(MONTHS)
        )
    for back in range(2, (today - start).days, 14):
        yield today - timedelta(days=back), 2215_38, "FERNHILL STUDIO PAYROLL PPD ID: 1102938"
        yield today - timedelta(days=back - 1), -INVESTED, "VANGUARD BUY INVESTMENT PPD ID: 2231945"
    for back in range(11, (today - start).days, 47):
        yield today - timedelta(days=back), -dice.choice((40_00, 60_00, 100_00)), "ATM WITHDRAWAL 004417 PORTLAND"


def fill(context: Context) -> None:
    today, dice = context.today, random.Random(7)
    start = today - relativedelta(months=MONTHS)
    card, current = [*_card(today, start, dice), *_occasions(today)], list(_current(today, start, dice))
    for turn in range(MONTHS):
        day = _monthly(today, 8, turn)
        owed = -sum(amount for when, amount, _ in card if day - relativedelta(months=1) <= when < day)
        current.append((day, -owed, "CREDIT CARD AUTOPAY 7731"))
        card.append((day, owed, "AUTOPAY PAYMENT - THANK YOU"))
    for name, charges in (("Checking", current), ("Credit card", card)):
        rows = [
            Row(day.toordinal(), amount, context.profile.currency, words, words)
            for day, amount, words in sorted(charges)
        ]
        unpaid = sum(row.amount for row in rows if row.day >= _monthly(today, 8, 0).toordinal() and row.amount < 0)
        held = ClosingBalance(rows[-1].day, 3184_20 if charges is current else unpaid, context.profile.currency)
        store_statement(
            context, prepare(Statement("sample", rows, balances=[held]), "US"), Destination(f"{name}.csv", name)
        )
    budgets = {
        "Groceries": Decimal(450),
        "Takeaway": Decimal(70),
        "Restaurants": Decimal(150),
        "Shopping": Decimal(250),
    }
    memory.update_profile(context.workspace, category_budgets=budgets)
    saving.set_saving_goal(context, Decimal(4000), today + relativedelta(months=8), "Trip to Japan", Decimal(600))
    rag.add_notes(
        context.workspace, [Note("I haven't watched Hulu in months.", context.now - timedelta(days=12), "fact")]
    )

"""What a trade such as "the vet" or "electricity" means among the user's merchants."""

import re
from dataclasses import dataclass

import numpy as np

from core.language.folding import words_of
from core.query.dataset import Labels
from core.query.query import FieldValue
from features.money.logic.categories import CASH, RENT, TAXES, TRANSFER, trade_of

MOST_MERCHANTS = 200


@dataclass(frozen=True)
class Trade:
    category: str
    named: str
    """A pattern for how a word in such a merchant's name starts."""
    most_of_it: bool = False
    """Whether the whole category is a fair answer when no merchant's name shows the trade."""


ONE_TRADE = frozenset({RENT, CASH, "Fuel", "Coffee", TAXES})
TRADES = {
    "electricity": Trade("Utilities", "elec|power|energ|strom|edison", most_of_it=True),
    "water": Trade("Utilities", "water|sewer|city of|wasser|agua"),
    "internet": Trade(
        "Phone and internet",
        r"internet|broadband|cable|fib(?:er|re)|comcast|xfinity|spectrum|cox\b|virgin media|bt\b|sky\b|fios",
        most_of_it=True,
    ),
    "phone": Trade(
        "Phone and internet", r"wireless|mobil|cell|verizon|at t\b|vodafone|o2\b|ee\b|three|giffgaff", most_of_it=True
    ),
    "gas": Trade("Utilities", "gas|pg e|energ", most_of_it=True),
    "car insurance": Trade("Insurance", r"auto|car\b|motor|geico|progressive|admiral", most_of_it=True),
    "council tax": Trade(TAXES, "council|ctax|borough|mbc"),
    "credit card bill": Trade(TRANSFER, "card|visa|mastercard|barclaycard|american express|capital one|mbna"),
    "amex": Trade(TRANSFER, "american express"),
    "parking": Trade("Transport", "park"),
    "mortgage": Trade("Loans", "mortgage|mtg|home l|hypothe|hipoteca"),
    "student loan": Trade("Loans", "student|educ|nelnet|navient|mohela|sallie|aidvantage"),
    "car loan": Trade("Loans", r"auto|motor|car\b|toyota|honda|ford"),
    "dentist": Trade("Health", "dent|orthodont|zahn"),
    "pharmacy": Trade("Health", "pharm|apothe|farmacia|cvs|walgreens|boots|rite aid", most_of_it=True),
    "haircut": Trade("Personal care", "barber|hair|salon|supercuts|great clips|friseur|coiff", most_of_it=True),
    "vet": Trade("Pets", "vet|animal|tierarzt|banfield", most_of_it=True),
    "cinema": Trade("Entertainment", r"cine|kino|odeon|vue\b|amc\b|regal|picturehouse|everyman|hoyts|pathe|pvr"),
    "flower": Trade("Shopping", "flor|flower"),
    "hotel": Trade("Travel", r"hotel|inn\b|motel|hostel|resort|marriott|hilton|hyatt|airbnb|booking", most_of_it=True),
    "flight": Trade("Travel", r"air(?!bnb)|delta|united|southwest|jet|ryanair|easyjet|lufthansa|klm"),
    "taxi": Trade("Transport", "taxi|cab|uber|lyft|bolt"),
    "public transport": Trade("Transport", "transit|metro|fare|rail|train|bus|tfl|mta|bahn", most_of_it=True),
}


def resolve(merchants: Labels, categories: Labels, text: str) -> list[FieldValue]:
    """A word such as "pizza" means the merchants that are named for it, never the whole of their category."""
    words = words_of(text)
    trade = TRADES.get(" ".join(words)) or TRADES.get(" ".join(words).removesuffix("s"))
    if not trade:
        if len(words) != 1 or not (category := trade_of(words)):
            return []
        trade = Trade(category, _opening(words), most_of_it=category in ONE_TRADE)
    used = np.flatnonzero(np.bincount(merchants.codes[categories.among([trade.category])])).tolist()
    pattern = re.compile(rf"\b(?:{trade.named})")
    named = [name for code in used if pattern.search(" ".join(words_of(name := merchants.names[code])))]
    if named and not (trade.most_of_it and trade.category in ONE_TRADE):
        return [FieldValue(field="merchant", value=name) for name in named[:MOST_MERCHANTS]]
    return [FieldValue(field="category", value=trade.category)] if trade.most_of_it and used else []


def _opening(words: list[str]) -> str:
    """Banks cut names short, so "bakeries" has to find a name that ends in "Baker"."""
    *first, last = words
    stem = re.sub(r"(?<=\w{3})(?:eries|ery|ing|ies|y|s)$", "", last)
    cut_short = [f"{stem[:size]}$" for size in range(4, len(stem))]
    endings = "|".join([rf"{stem}(?:eries|ery|ers?|ing|ies|y|s)?\b", *cut_short])
    return " ".join([*first, f"(?:{endings})"])

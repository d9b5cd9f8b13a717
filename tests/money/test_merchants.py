import pytest

from core.language.examples import read_examples
from features.money.logic.categories import all_categories
from features.money.logic.merchants import identify, row_category, same_merchants, with_label
from features.money.logic.sorting import guessing
from features.money.logic.sorting.phrases import DATA, data_file, listed


def one(text, more=""):
    return identify([(text, more)])[0]


@pytest.mark.parametrize(
    ("text", "name", "category"),
    [
        ("SQ *WILLOW LANE COFFEE SAN DIEGO CA   04/12", "Willow Lane Coffee", "Coffee"),
        ("PURCHASE AUTHORIZED ON 03/02 OKRA GRILL AUSTIN TX S584061 CARD 1234", "Okra Grill", "Restaurants"),
        ("ORIG CO NAME:TERN VALLEY WATER ORIG ID:991 CO ENTRY DESCR:BILL", "Tern Valley Water", "Utilities"),
        ("BRAMBLE LIFE     INS PREM   PPD ID: 5182", "Bramble Life", "Insurance"),
        ("Zelle payment to Ana Ruiz JPM9X2K4LQ0Z", "Ana Ruiz", "People"),
        ("PAYPAL *FERNWORKS 402-935-7733 CA", "Fernworks", "Other"),
        ("Amazon Prime*FSXCDT5QJ Amzn.com/bill WA", "Amazon Prime", "Subscriptions"),
        ("CARD PAYMENT TO TESCO STORES 2231 ON 03-04-2025", "Tesco", "Groceries"),
        ("PRLV SEPA LUMINA ENERGIE SAS 4471", "Lumina Energie", "Utilities"),
        ("SEPA-Lastschrift Nordlicht Versicherung AG 88123", "Nordlicht Versicherung", "Insurance"),
        ("SHELL BEACH CAFE", "Shell Beach Cafe", "Coffee"),
        ("WATER STREET PIZZA", "Water Street Pizza", "Restaurants"),
        ("STARBUCKS CORP PAYROLL PPD ID: 12", "Starbucks", "Income"),
        ("ATM WITHDRAWAL 0041 MAIN ST", "ATM", "Cash"),
        ("7-ELEVEN 33012 RENO NV", "7-Eleven", "Groceries"),
    ],
)
def test_names_and_categories(text, name, category):
    assert one(text)[1:3] == (name, category)


def test_a_town_of_two_words_is_learned_from_the_file():
    found = identify([(f"{name} CEDAR RAPIDS IA", "") for name in ("OAK BOOKS", "ZIBO", "FIG TREE")])
    assert [merchant.name for merchant in found] == ["Oak Books", "Zibo", "Fig Tree"]


def test_a_memo_tells_what_a_person_was_paid_for():
    assert one("Jonas Weber", "Miete März").category == "Rent"


def test_a_name_cut_short_is_the_same_merchant_but_a_neighbour_is_not():
    names = ("HERON POINT FITNE", "HERON POINT FITNESS", "MAPLE STREET", "MAPLE STREET BOOKS", "MAPLE STREET TOYS")
    assert same_merchants(map(one, names), {}) == {"heronpointfitne": "heronpointfitness"}


@pytest.mark.parametrize(
    ("country", "text", "name", "category"),
    [
        ("GB", "CRV*WATERSTONESONLINE", "Waterstones", "Shopping"),
        ("GB", "NORTHUMBRIAN WAT", "Northumbrian Water", "Utilities"),
        ("GB", "8812 14FEB25 C , DUNELM , YORK GB", "Dunelm", "Home"),
        ("GB", "ASDA PETROL 4411", "Asda Fuel", "Fuel"),
        ("GB", "LIDL GARDEN VILLAGE", "Lidl", "Groceries"),
        ("GB", "KWIK FIT WATER LANE", "Kwik Fit", "Transport"),
        ("IE", "VDC-WOODIES NAAS", "Woodie's", "Home"),
        ("AU", "VISA DEBIT PURCHASE CARD 1010 PETBARN PENRITH", "Petbarn", "Pets"),
        ("CA", "Contactless Interac purchase - 0031 FARM BOY #12", "Farm Boy", "Groceries"),
        ("PT", "PINGO DOCE 0441 BRAGA", "Pingo Doce", "Groceries"),
        ("US", "PAYPAL INST XFER DROPBOX WEB ID: PAYPALSI77", "Dropbox", "Cloud storage"),
        ("US", "SQ *STUDIO54", "Studio54", "Other"),
        ("US", "99 RANCH #12 IRVINE CA", "99 Ranch", "Groceries"),
        ("US", "TST* ZORBEL AUSTIN TX", "Zorbel", "Restaurants"),
        ("US", "ZORBEL ORTHODON", "Zorbel Orthodon", "Health"),
        ("US", "ROTH FAMILY DENTAL", "Roth Family Dental", "Health"),
        ("GB", "WAGAMAMA LON", "Wagamama", "Restaurants"),
        ("GB", "PUREGYM0044120", "PureGym", "Gym"),
        ("GB", "ABEL AND COLE", "Abel & Cole", "Groceries"),
        ("US", "BALANCE TRANSFER CHARGE", "Balance Transfer Charge", "Fees"),
        ("US", "Max Okafor", "Max Okafor", "People"),
        ("US", "CHASE FARM SHOP", "Chase Farm Shop", "Groceries"),
    ],
)
def test_names_cut_short_run_together_and_behind_processors(country, text, name, category):
    assert identify([(text, "")], country)[0][1:3] == (name, category)


def test_the_country_settles_a_clash():
    assert [identify([("NATIONWIDE", "")], country)[0].category for country in ("US", "GB")] == [
        "Insurance",
        "Transfer",
    ]


def test_the_size_and_direction_of_a_row_settle_a_clash():
    inn, interest, shop = map(one, ("THE PLOUGH INN", "INTEREST", "KROGER"))
    assert [row_category(inn, amount)[0] for amount in (-1450, -21000)] == ["Restaurants", "Travel"]
    assert [row_category(interest, amount)[0] for amount in (-300, 300)] == ["Fees", "Income"]
    assert [row_category(shop, amount, dearest=9000)[0] for amount in (2000, 140000)] == ["Groceries", "Income"]


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("WF Credit Card AUTO PAY", "Transfer"),
        ("TARGET CARD SRVC PAYMENT", "Transfer"),
        ("ALLY BANK $TRANSFER", "Transfer"),
        ("INTERNET TRANSFER TO 1234", "Transfer"),
        ("DISCOVER E-PAYMENT 4421", "Transfer"),
        ("MACYS AUTO PYMT", "Transfer"),
        ("Transfer to Share 01", "Savings"),
        ("Keep the Change transfer", "Savings"),
        ("WEALTHFRONT EDI PYMNTS", "Savings"),
    ],
)
def test_own_money_is_neither_spent_nor_earned(text, category):
    merchant = identify([(text, "")], "US")[0]
    assert [row_category(merchant, amount)[0] for amount in (-25000, 25000)] == [category, category]


@pytest.mark.parametrize(
    "text",
    [
        "CARD PAYMENT TO ZORBEL",
        "DEBIT CARD PAYMENT ZORBEL",
        "TRANSFER TO OAK PLUMBING",
        "ENERGY SAVER CO",
        "VISA ZORBEL",
    ],
)
def test_a_purchase_is_not_taken_for_own_money(text):
    assert one(text).category not in ("Transfer", "Savings")


@pytest.mark.parametrize(
    ("text", "kind", "label", "category"),
    [
        ("SAFEWAY 12", "ATM", "", "Cash"),
        ("ZORBEL", "", "5812", "Restaurants"),
        ("STARBUCKS", "", "Food & Drink", "Coffee"),
        ("NETFLIX", "", "Shopping", "Streaming"),
        ("ZORBEL", "", "Shopping", "Shopping"),
        ("TARGET", "", "Groceries", "Groceries"),
        ("SAFEWAY 12", "Savings", "", "Groceries"),
        ("SAFEWAY 12", "Cash", "", "Groceries"),
        ("ZORBEL", "DD", "", "Other"),
    ],
)
def test_the_banks_own_columns_come_first_unless_the_name_is_finer(text, kind, label, category):
    assert with_label(one(text), kind, label, incoming=False).category == category


def test_every_table_uses_known_categories():
    brands = [category for file in (DATA / "brands").iterdir() for category in data_file(f"brands/{file.name}")]
    labels = [name.rstrip("?") for table in data_file("labels.toml").values() for key in table for name in listed(key)]
    examples = [example.label for example in read_examples([guessing.EXAMPLES])]
    used = {*brands, *labels, *examples, *data_file("index.toml"), *data_file("wordings.toml")["processors"]}
    assert used - {"Bank", "Interest"} <= set(all_categories())


@pytest.mark.parametrize("country", ["GB", "US"])
def test_a_firm_is_not_named_after_a_brand_that_shares_its_first_word(country):
    (payer,) = identify([("NORTHGATE DESIGN LTD SALARY", "")], country)
    assert payer[1:3] == ("Northgate Design", "Income")
    assert identify([("NORTHGATE #12", "")], "US")[0].name == "Northgate Market"


def test_a_card_that_thanks_for_its_payment_names_nobody():
    assert one("PAYMENT RECEIVED - THANK YOU")[1:3] == ("Card payment", "Transfer")


def test_tax_that_comes_back_lessens_spending_only_if_it_was_paid_from_the_account():
    (office,) = identify([("HMRC PAYE REFUND", "")], "GB")
    assert [row_category(office, 31260, True, dearest)[0] for dearest in (0, 90000)] == ["Income", "Taxes"]


@pytest.mark.parametrize("text", ["IRONWOOD FITNESS REFUND", "IRONWOOD FITNESS CD 4417"])
def test_a_refund_or_a_cards_number_is_no_part_of_a_name(text):
    assert identify([(text, "")])[0].name == "Ironwood Fitness"

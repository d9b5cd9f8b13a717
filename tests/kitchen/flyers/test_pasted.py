import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.limits import Limits
from features.kitchen.logic.flyers.pasted import pasted_deals, pasted_lines
from tests.kitchen.flyers.support import rows

BASKET = [("Chicken Thighs", "1.99", 1, "lb"), ("Black Beans", "3.00", 2, None), ("Limes", "0.25", 1, None)]


def read(text):
    return rows(pasted_deals(pasted_lines(text), Limits()))


@pytest.mark.parametrize(
    "text",
    [
        "Chicken Thighs $1.99/lb\nBlack Beans 2 for $3\nLimes 25¢",
        "CORNER MARKET\r\nPRODUCE\r\nCHICKEN THIGHS ...... 1.99 LB\r\nBLACK BEANS ...... 2/$3\r\nLIMES ...... .25 EA",
        "- Chicken Thighs - $1.99 per lb\n- Black Beans (15 oz): 2/$3.00\n- Limes, only 25c each!",
        "1. Chicken Thighs\t$1.99 a pound\n2. Black Beans\t2 for 3\n3. Limes\t$0.25",
        "$1.99/lb Chicken Thighs\n2 for $3 Black Beans\n25¢ Limes",
        "Chicken Thighs\n$1.99/lb\nBlack Beans\n15 oz can\n2 for $3\nLimes\n25¢",
        "$1.99/lb\nChicken Thighs\n2 for $3\nBlack Beans\n25¢\nLimes",
        "Chicken Thighs\n$\n1\n99\nlb\n\nBlack Beans\n2 for\n$3\n\nLimes\n25¢",
        "Chicken Thighs $1.99/lb, Black Beans 2 for $3, Limes 25¢",
        "Chicken Thighs $1.99/lb ($4.39/kg)\nBlack Beans 2/$3 or $1.79 each\nLimes 25¢ SAVE $1",
        "Chicken Thighs was $3.49 now $1.99/lb\nBlack Beans 2/$3\nReg. $1.99\nLimes 25¢\nSpend $50 and save $5",
        "Chicken Thighs\n$1.99/lb\n$4.39/kg\n\nBlack Beans\n2/$3\n\nLimes\n25¢",
        "Chicken Thighs $1.99/lb\nGreat on the grill\nBlack Beans 2/$3\nPears sold out\nLimes 25¢\nSee you soon",
        "item,price\nChicken Thighs,1.99/lb\nBlack Beans,2 for 3.00\nLimes,0.25",
        "Chicken Thighs;1,99 €/lb\nBlack Beans;2 for 3,00 €\nLimes;0,25 €",
        "| Chicken Thighs | $1⁹⁹/lb |\n| Black Beans | 2\u00a0for\u00a0$3 |\n| Limes | 25¢ |",
    ],
)
def test_one_list_written_in_many_ways(text):
    assert read(text) == BASKET


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("Potato Chips buy one, get one FREE", ("Potato Chips", "Buy 1, get 1 free", 1, None)),
        ("Potato Chips\nBOGO", ("Potato Chips", "Buy 1, get 1 free", 1, None)),
        ("Tri-Tip $2.00 off", ("Tri-Tip", "$2.00 off", 1, None)),
        ("2% Milk 1.89 L $3.49", ("2% Milk", "3.49", 1, None)),
        ("Potatoes 2.50 kg bag £1.20", ("Potatoes", "1.20", 1, None)),
        ("Apples 3 lbs for $5", ("Apples", "5.00", 3, "lb")),
        ("Cod $1299/kg", ("Cod", "12.99", 1, "kg")),
        ("Air Fryer $1,299.00", ("Air Fryer", "1299.00", 1, None)),
        ("Eggs 12 $3.49", ("Eggs 12", "3.49", 1, None)),
        ("Cola 2\u2044$6", ("Cola", "6.00", 2, None)),
        ("Cola 2 \u2215 $6", ("Cola", "6.00", 2, None)),
        ("Cola 2\uff0f$6", ("Cola", "6.00", 2, None)),
        ("Hot Dogs $2", ("Hot Dogs", "2.00", 1, None)),
        ("Delivery Pizza $4.99", ("Delivery Pizza", "4.99", 1, None)),
        ("Seafood Mix $4.99", ("Seafood Mix", "4.99", 1, None)),
        ("Half & Half $2.49", ("Half & Half", "2.49", 1, None)),
        ("Merlot 2021 $8.99", ("Merlot 2021", "8.99", 1, None)),
        ("豆腐 $1.50", ("豆腐", "1.50", 1, None)),
    ],
)
def test_single_deals(text, deal):
    assert read(text) == [deal]


def test_cents_without_a_point_are_marked_doubtful():
    assert [deal.doubtful for deal in pasted_deals(pasted_lines("Cod $1299\nHake $9.99"), Limits())] == [True, False]


def test_the_same_item_may_come_several_times():
    assert [price for _, price, _, _ in read("Milk 1 L $1.50\nMilk 1 L $1.60\nMilk 1 L $1.70")] == [
        "1.50",
        "1.60",
        "1.70",
    ]


@pytest.mark.parametrize(
    "pattern",
    [
        "{} ${}.99\n",
        "${1}.99\n{0}\n",
        "{}\n\n${}.99\n\n",
        "{},,{}.99\n",
        "{}\n${}.99\n",
        "${1}.99\n{0}\n\n",
        "{} ${}.99, ",
    ],
)
def test_long_text_keeps_each_deal_once(pattern):
    names = [f"Tea {a}{b}x" for a in "ABCDE" for b in "abcdefghijklmn"]
    text = "".join(pattern.format(name, index % 9 + 1) for index, name in enumerate(names))
    assert read(text) == [(name, f"{index % 9 + 1}.99", 1, None) for index, name in enumerate(names)]


WORDS = st.sampled_from([*"$¢€/.,-x%\n\t ", "for", "lb", "off", "Tea", "Reg", "0", "2", "99", "1299", "buy", "²", "٣"])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(WORDS, max_size=30).map("".join) | st.text(max_size=60))
def test_any_text_gives_only_sound_deals(text):
    for deal in pasted_deals(pasted_lines(text), Limits()):
        assert deal.item.strip()
        assert deal.quantity >= 1
        assert deal.offer if deal.price is None else deal.price > 0

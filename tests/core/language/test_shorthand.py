import pytest

from core.errors import Unclear
from core.language.shorthand import spelled_out
from core.language.spelling import meant_word, respelled
from core.language.unread import check_read


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("vet 2moro at um 3 no wait 4", "vet tomorrow at 4"),
        ("judo on wensday", "judo on wednesday"),
        ("ran 5k sorry 6 yday", "ran 6k yesterday"),
        ("remind to ring Bo tmrw am", "remind me to ring Bo tomorrow morning"),
    ],
)
def test_a_hasty_line_is_spelled_out(typed, meant):
    assert spelled_out(typed) == meant


@pytest.mark.parametrize(
    "text", ["lunch with Tomo", "a sundae with Frida", "check the shipping", "I can't do 3, make that 4"]
)
def test_names_and_real_words_stay(text):
    assert spelled_out(text) == text


@pytest.mark.parametrize(("word", "meant"), [("sholder", "shoulder"), ("kene", "knee"), ("boulder", "boulder")])
def test_a_slip_keeps_its_first_letter(word, meant):
    assert meant_word(word, ["shoulder", "knee"]) == meant


def test_an_ordinary_word_is_no_slip():
    assert respelled("fewer fevr", {"fewer"}.__contains__, ["fever"]) == "fewer fever"


@pytest.mark.parametrize(
    ("rest", "bearing", "words"),
    [
        ("soup the other day", "day", "the other day"),
        ("taxi twice", "multiple", "twice"),
        ("vet or Friday", "choice", "or Friday"),
    ],
)
def test_words_that_would_change_a_record_are_named(rest, bearing, words):
    with pytest.raises(Unclear, match=words):
        check_read(rest, bearing)

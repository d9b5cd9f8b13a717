import pytest

from core.language.word_search import SearchableTexts

TEXTS = ["Ran to the Café", "running late", "brunch", "", "寿司を食べた", "café run"]


@pytest.mark.parametrize(
    ("words", "rows"),
    [("running", [1, 5]), ("cafe", [0, 5]), ("café running", [5]), ("寿司", [4]), ("the", []), ("late brunch", [])],
)
def test_texts_are_found_by_all_of_the_words_in_any_form(words, rows):
    assert SearchableTexts(TEXTS).holding(words).nonzero()[0].tolist() == rows


def test_no_texts_hold_nothing():
    assert len(SearchableTexts([]).holding("run")) == 0

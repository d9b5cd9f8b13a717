import pytest

from core.language.conditions import find_conditions


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("calories in a burger without the bun", [("exclusion", "without the bun")]),
        ("my balance in june if i do not get paid", [("supposition", "if i do not get paid")]),
        ("if i sell the car, what is left", [("supposition", "if i sell the car")]),
        ("deals under $5 except meat", [("bound", "under $5"), ("exclusion", "except meat")]),
        ("protein on days i lifted", [("days", "on days i lifted")]),
        ("calories on sundays", [("days", "on sundays")]),
        ("i do not know what to cook", []),
        ("tell me if i am free", []),
        ("can i afford it or not", []),
        ("can i pay 300 without going overdrawn", []),
    ],
)
def test_conditions_are_found_with_their_words(text, found):
    assert [(one.kind, text[one.where]) for one in find_conditions(text)] == found

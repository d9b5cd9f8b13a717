import pytest

from core.db.notes import Note
from features.notes.services import learning


@pytest.mark.parametrize(
    ("text", "allergies"),
    [
        ("I'm allergic to soy, what should I cook tonight?", ["soy"]),
        ("Long day. What can I cook now that I'm allergic to soy?", ["soy"]),
        ("Am I allergic to soy?", []),
        ("I'm allergic to soy?", []),
        ("If I'm allergic to soy, what should I cook?", []),
        ("Sam is allergic to soy, what should I cook?", []),
        ("I'm not allergic to soy, so why the rash?", []),
        ("I'm allergic to Mondays, who isn't?", []),
    ],
)
def test_an_allergy_inside_an_entrys_question_is_heeded(context, text, allergies):
    learning.heed_limits(context, Note(text, context.now, "entry", "entry:1"))
    assert context.profile.allergies == allergies

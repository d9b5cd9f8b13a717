"""What a question about food is about."""

import re

from core.language.spans import blanked
from features.kitchen.logic.food_phrases import foods_in
from features.kitchen.logic.ingredients import Ingredient
from features.kitchen.logic.words import QUESTIONS, tokens


def subject_of(text: str, *lists: str) -> str:
    """What is left once the words of these lists, which ask the question, are gone."""
    rest = blanked(text, QUESTIONS.find(text, *lists))
    edge = QUESTIONS.source("any.edges")
    rest = re.sub(rf"(?i)^(?:[\W_]|{edge})*", "", " ".join(rest.split()))
    while (shorter := re.sub(rf"(?i)(?:[\s?.!,]|{edge}|\ban?\b)$", "", rest)) != rest:
        rest = shorter
    return rest


def foods_named(text: str) -> list[Ingredient]:
    return [mention.food for mention in foods_in(tokens(text))]

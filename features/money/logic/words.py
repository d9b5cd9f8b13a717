"""The words of typed payments, budgets and questions about what is ahead."""

import re
from collections.abc import Iterable
from pathlib import Path

from core.language.lexicon import Lexicon
from features.money.logic.categories import all_categories

WORDS = Lexicon(Path(__file__).with_name("words.toml"))


def categories_in(text: str, own: Iterable[str] = ()) -> list[tuple[str, slice]]:
    """Each category that the text names, in the singular too or by another name, with its place."""
    found = []
    for category in dict.fromkeys([*own, *all_categories()]):
        stem = re.escape(category if category == "News" else category.removesuffix("s"))
        others = f"|{WORDS.source(f'categories.{category}')}" if WORDS.lists(f"categories.{category}") else ""
        found += [(category, slice(*name.span())) for name in re.finditer(rf"(?i)\b{stem}s?\b{others}", text)]
    return [
        (category, where)
        for category, where in found
        if not any(other != where and other.start <= where.start and where.stop <= other.stop for _, other in found)
    ]

"""Text without the case, accents and punctuation that differ between writers."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_HYPHENS = "\u2010\u2011\u2012\u2212"
_TYPOGRAPHIC = re.compile(rf"[^\S \t\r\n]|[^\D0-9]|[{_HYPHENS}\u00ad\u200b\u2060\ufeff]")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "æ": "ae", "ı": "i", "đ": "d"})


def folded(text: str) -> str:
    """In lower case, with no accents."""
    text = text.casefold()
    return text if text.isascii() else _BEYOND_ASCII.sub(_without_accents, text)


def _without_accents(letters: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFKD", letters[0].translate(_LETTERS))
    return "".join(part for part in parts if not unicodedata.combining(part))


def plain_type(text: str) -> str:
    """With ordinary spaces, hyphens and digits for typographic ones, and without the marks that show nothing."""
    return _TYPOGRAPHIC.sub(lambda match: _plain(match[0]), text)


def _plain(mark: str) -> str:
    if mark.isdigit():
        return str(int(mark))
    return " " if mark.isspace() else "-" if mark in _HYPHENS else ""


def words_of(text: str) -> list[str]:
    return _WORD.findall(folded(text))

"""Small, random changes to an input."""

import re
from random import Random

TOKENS = [
    *b"0 -1 00 24 31 60 99 0.0 1e999 nan inf 9999 0001-01-01 9999-12-31 2025-02-30 24:00 1/0 null [] {} true".split(),
    *(bytes([byte]) for byte in b"\0\t\n\r \"'<>&,;:/\\.-+%$#*([{\xff"),
    *(text.encode() for text in ("²", "½", "٣", "İ", "ß", "\u2028", "\u0301", "９", "€", "😀")),
    b"9" * 12,
    b"9" * 400,
    b"9" * 5000,
]
_PIECE = re.compile(rb"\d+|[A-Za-z]+|.", re.DOTALL)


def mutated(seeds: list[bytes], longest: int, chance: Random) -> bytes:
    pieces = _PIECE.findall(chance.choice(seeds))
    for _ in range(chance.choice((1, 1, 2, 4))):
        start = chance.randrange(len(pieces) + 1)
        where = slice(start, start + chance.choice((0, 1, 1, 2, 3, 8)))
        move = chance.random()
        if move < 0.3:
            numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()]
            start = chance.choice(numbers or [start])
            pieces[start : start + 1] = [chance.choice(TOKENS)]
        elif move < 0.55:
            pieces[where] = [chance.choice(TOKENS)]
        elif move < 0.7:
            del pieces[where]
        elif move < 0.72:
            del pieces[start:]
        elif move < 0.96:
            other = _PIECE.findall(chance.choice(seeds))
            first = chance.randrange(len(other))
            pieces[where] = other[first : first + chance.randint(1, 12)]
        else:  # a long run shows up patterns that backtrack
            unit = b"".join(pieces[where]) or chance.choice(TOKENS)
            pieces[where] = [unit * max(1, int(0.9 * longest) // len(unit))]
    return b"".join(pieces)[:longest]

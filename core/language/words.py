"""Text as the index sees it: sentences, passages and terms."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection, Iterator

import Stemmer  # type: ignore[import-not-found]

PASSAGE_CHARS = 600
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
WORD = re.compile(rf"[{UNSPACED}]+|(?:[^\W_{UNSPACED}]|[\u0300-\u036f])+(?:['’][a-zA-Z]{{1,2}}\b)?")
IS_UNSPACED = re.compile(f"[{UNSPACED}]")
SENTENCE_END = re.compile(
    r"(?<!\b[DM]r)(?<!\bMrs)(?<!\b(?:Ms|St|vs))(?<!\b[A-Za-z])[.!?…]{1,9}[\"”’)]?(?=\s)|[!?](?=\s)|[。！？\n]"
)
SPEAKER = re.compile(r"([^\W\d_]{2,20}(?: [^\W\d_]{2,20})?): ")
TAG = re.compile(r"(?<![\w&#/])#([^\W\d_][\w-]{0,40})")
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after again all also am an and any anything are as at be because been before being both but by can
        could did do does doing during each else ever for from had has have having he her here hers herself him
        himself his how i if in into is it its itself just many me might mine more most much my myself no nor not now
        of off on once only or other our ours out over own please really same shall she should so some something such
        than that the their theirs them themselves then there these they this those through to too until up us very
        was we were what when where whether which while who whom whose why will with would yes yet you your yours
        don didn doesn isn wasn aren weren haven hasn couldn wouldn shouldn im ive whats wheres""",
    )
)
IRREGULAR = dict(
    re.findall(
        r"(\w+):(\w+)",
        """ate:eat eaten:eat began:begin begun:begin bought:buy broke:break broken:break brought:bring built:build
        came:come caught:catch children:child chose:choose drank:drink drew:draw drawn:draw drove:drive fell:fall
        felt:feel flew:fly found:find gave:give given:give went:go gone:go goes:go got:get gotten:get grew:grow
        heard:hear held:hold hid:hide hidden:hide kept:keep knew:know left:leave lent:lend lost:lose made:make
        met:meet paid:pay ran:run rode:ride said:say sang:sing saw:see seen:see sent:send slept:sleep sold:sell
        spent:spend spoke:speak swam:swim taught:teach thought:think told:tell took:take taken:take woke:wake won:win
        wore:wear wrote:write written:write favourite:favorite fave:favorite fav:favorite colour:color mum:mother
        mums:mother mom:mother moms:mother dad:father dads:father kid:child kids:child allergy:allergic
        allergies:allergic""",
    )
)


def _plain(word: str) -> str:
    word = word.casefold()
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return word.replace("’", "'").partition("'")[0]


def located_terms(text: str) -> Iterator[tuple[str, int, int]]:
    """Each term with where it starts and ends. Scripts without spaces give every pair of characters."""
    stemmer = Stemmer.Stemmer("english", 0)
    for match in WORD.finditer(text):
        start, end = match.span()
        if IS_UNSPACED.match(word := match[0]):
            yield from ((word[n : n + 2], start + n, min(start + n + 2, end)) for n in range(max(1, len(word) - 1)))
        elif (plain := _plain(word)).isalnum() and plain not in STOP_WORDS and word.lower() not in ("won't", "won’t"):
            yield stemmer.stemWord(IRREGULAR.get(plain, plain)), start, end


def terms(text: str) -> list[str]:
    """Stems in order, without stop words, case or accents."""
    return [term for term, _, _ in located_terms(text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in [*(match.end() for match in SENTENCE_END.finditer(text)), len(text)]:
        piece = text[start:end]
        if piece.strip():
            yield end - len(piece.lstrip()), start + len(piece.rstrip())
        start = end


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def without(text: str, unwanted: Collection[str]) -> str:
    """The text without these sentences, its other lines and spaces as they were."""
    kept, last = [], 0
    for start, end in sentence_spans(text):
        if text[start:end] in unwanted:
            kept.append(text[last:start].rstrip(" "))
            last = end
    return "".join([*kept, text[last:]]).strip() if kept else text


def passages(text: str) -> list[tuple[int, int]]:
    """Stretches short enough for one vector, cut between sentences where there are any."""
    if len(text) <= PASSAGE_CHARS:
        return [(0, len(text))] if text.strip() else []
    found: list[tuple[int, int]] = []
    for start, end in sentence_spans(text):
        if found and end - found[-1][0] <= PASSAGE_CHARS:
            start = found.pop()[0]
        while end - start > PASSAGE_CHARS:
            space = text.rfind(" ", start + PASSAGE_CHARS // 2, start + PASSAGE_CHARS)
            found.append((start, start := space + 1 if space > 0 else start + PASSAGE_CHARS))
        found.append((start, end))
    return found


def speaker(text: str) -> str:
    """The term for who speaks in a line of a transcript, such as `Ada: hello`."""
    match = SPEAKER.match(text)
    return "".join(terms(match[1])[:1]) if match and match[1].istitle() else ""


def tags(text: str) -> set[str]:
    return {tag.casefold() for tag in TAG.findall(text)}


def overlap(a: Collection[str], b: Collection[str]) -> float:
    """Jaccard's share."""
    return len(set(a) & set(b)) / max(1, len({*a, *b}))


def snippet(text: str, wanted: Collection[str], width: int = 240) -> list[tuple[str, bool]]:
    """The stretch with the most wanted terms, as pieces that are marked or not."""
    marks = [(start, end) for term, start, end in located_terms(text) if term in wanted]
    first = 0
    if marks and len(text) > width:
        starts = [start for start, _ in marks]
        best = max(starts, key=lambda at: bisect_left(starts, at + width * 0.7) - bisect_left(starts, at))
        lead = max(0, min(best - width // 5, len(text) - width))
        first = lead and (text.find(" ", lead, best) + 1 or best)
    last = len(text) if len(text) <= first + width else max(text.rfind(" ", first, first + width), first + width - 20)
    pieces, at = [("…", False)] if first else [], first
    for start, end in marks:
        if at < end <= last:
            pieces += [(text[at:start], False), (text[max(at, start) : end], True)]
            at = end
    ellipsis = "…" if last < len(text) else ""
    pieces.append((text[at:last] + ellipsis, False))
    return [piece for piece in pieces if piece[0]]

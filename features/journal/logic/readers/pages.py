"""Journals kept as text: Markdown, jrnl's file, and Day One's plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from core.dates import readings
from core.files import Skipped, check_row_count, too_deep
from core.limits import Limits
from features.journal.logic.readers.found import FoundEntry, read_date

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_TOML_MATTER = re.compile(r"\A\+\+\+\n(.*?)^\+\+\+(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_CREATED = re.compile(r"^(?:Created(?: time)?|Date): (.{6,40})$", re.MULTILINE)  # under the title, as Notion has it
# The base loader leaves every value as text, so `title: 1984` and `tags: [no]` stay what they say.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DATE_KEYS = ("date", "created", "creationdate", "createdat", "datecreated", "datetime", "journaldate", "published")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d\d?(?:st|nd|rd|th)? {_MONTH},? \d{{4}})"
)
_FOREIGN_DAY = r"\d\d?\.? (?:de )?[^\W\d]{3,12}\.? (?:de )?\d{4}"
_CLOCK = r"(?:,? |T| at )\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m\b)?"
# The lines that can open an entry. A file is split at the kind that it starts with, or else at the first that it has.
_OPENINGS = [
    re.compile(opening, re.IGNORECASE | re.MULTILINE)
    for opening in (
        rf"^\[({_DAY}(?:{_CLOCK})?|\d\d?[-/.]\d\d?[-/.]\d\d{_CLOCK})\](?!\() ?",
        rf"^\tDate:\t({_DAY}(?:{_CLOCK})?).*\n(?:\t\w+:\t.*\n)*",
        rf"^#{{1,6}} +({_DAY}(?:{_CLOCK})?)\b[ :–—-]*",
        rf"^(\d{{4}}-\d\d-\d\d{_CLOCK}) ",
        rf"^\*{{0,2}}(?:date: ?)?({_DAY}(?:{_CLOCK})?)[*: ]{{0,4}}$",
        rf"^(?:#{{1,6}} +|\[)(?:\w+, )?((?P<foreign>{_FOREIGN_DAY})(?:{_CLOCK})?)\]?[ :–—-]*",
    )
]
_SECTION = re.compile(rf"^#{{1,2}} (?:\d{{4}}|{_MONTH})$", re.IGNORECASE | re.MULTILINE)  # jrnl's Markdown export
_AT_TAG = re.compile(r"(?<!\S)@([^\W\d_][\w-]*)")
NO_DATE = "It has no date. Put one in its front matter (date: 2024-05-31), in a heading or in its file name."


def read_page(text: str, name: str, limits: Limits) -> Iterator[FoundEntry | Skipped]:
    matter, body = _front_matter(text, limits)
    written = next((value for key in _DATE_KEYS if (value := _scalar(matter.get(key)))), "")
    if written and ":" not in written:
        written = f"{written} {_scalar(matter.get('time'))}".strip()
    named = date_in_name(name)
    page = FoundEntry(
        written if written and (read_date(written) or not named) else named,
        body or _scalar(matter.get("body")) or _scalar(matter.get("title")),
        title=_scalar(matter.get("title")),
        tags=_list(matter.get("tags") or matter.get("tag")),
        moods=_list(matter.get("moods") or matter.get("mood") or matter.get("stateofmind")),
        saved=matter if "lifeos" in matter else {},
    )
    dated = [] if written else _dated_parts(body, text.count("\n") - body.count("\n"), limits)
    # An export is often named for the day it was made, so the dates inside it go first.
    if dated and (len(dated) > 1 or not named) and not (named and isinstance(dated[0], Skipped)):
        yield from (
            part if isinstance(part, Skipped) else replace(part, tags=[*page.tags, *part.tags]) for part in dated
        )
    elif len(dated) == 1:
        yield dated[0]
    elif page.when:
        yield page
    else:
        created = _CREATED.search(body[:1000])
        yield replace(page, when=created[1]) if created else Skipped(None, NO_DATE)


def _check_nesting(matter: str, limits: Limits) -> None:
    """The loader recurses, and deep enough nesting would end its process."""
    depth = 0
    for event in yaml.parse(matter, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.nesting:
            raise too_deep(limits)


def _front_matter(text: str, limits: Limits) -> tuple[dict[str, Any], str]:
    if match := _TOML_MATTER.match(text):
        pairs = re.findall(r"^(\w+) ?= ?(.+)$", match[1], re.MULTILINE)
        return {key.lower(): value.replace('"', "").strip("'") for key, value in pairs}, text[match.end() :]
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        _check_nesting(match[1], limits)
        matter = yaml.load(match[1], _LOADER)
    except yaml.YAMLError:  # often only an unquoted colon in a title
        matter = dict(re.findall(r"^([\w -]+): *(.+)$", match[1], re.MULTILINE))
    if not isinstance(matter, dict):
        return {}, text
    return {re.sub(r"[\W_]", "", str(key).lower()): value for key, value in matter.items()}, text[match.end() :]


def _scalar(value: object) -> str:
    return value.strip().removeprefix("[[").removesuffix("]]") if isinstance(value, str) else ""


def _list(value: object) -> list[str]:
    items = value if isinstance(value, list) else re.split(r",| (?=#)", _scalar(value).strip("[]"))
    return [item.strip() for item in items if isinstance(item, str) and item.strip()]


def date_in_name(name: str) -> str:
    if digits := re.search(
        r"(?<!\d)((?:19|20)\d\d)([-_./]?)([01]\d)\2([0-3]\d)(?:\d{4}|\d{6})?(?!\d)", name.rpartition("/")[2]
    ) or (digits := re.search(r"((?:19|20)\d\d)(/)([01]\d)/([0-3]\d)\.\w+$", name)):
        return f"{digits[1]}-{digits[3]}-{digits[4]}"
    spelled = re.search(_DAY, name.rpartition("/")[2], re.IGNORECASE)
    return spelled[0] if spelled else ""


def _is_day(opening: re.Match[str]) -> bool:
    """Not so "10 goals 2025"."""
    return "foreign" not in opening.re.groupindex or bool(readings(opening["foreign"]))


def _dated_parts(body: str, lines_before: int, limits: Limits) -> list[FoundEntry | Skipped]:
    spaced = re.sub("[\xa0\u202f]", " ", body)  # of the same length
    kinds = [found for opening in _OPENINGS if (found := list(filter(_is_day, opening.finditer(spaced))))]
    if not kinds:
        return []
    first_line = len(body) - len(body.lstrip("\n "))
    openings = next((found for found in kinds if found[0].start() <= first_line), kinds[0])
    check_row_count(len(openings), limits)
    lead = body[: openings[0].start()]
    parts: list[FoundEntry | Skipped] = []
    if any(line.strip() and not line.startswith("#") for line in lead.splitlines()):
        parts.append(Skipped(lines_before + 1, "This text comes before the first date."))
    line = lines_before + lead.count("\n") + 1
    for opening, end in zip(openings, [*(later.start() for later in openings[1:]), len(body)], strict=True):
        first, newline, rest = _SECTION.sub("", body[opening.end() : end]).partition("\n")
        text = first.removesuffix(" *") + newline + rest  # jrnl's star
        parts.append(FoundEntry(opening[1], text, line, tags=_AT_TAG.findall(text)))
        line += body.count("\n", opening.start(), end)
    return parts

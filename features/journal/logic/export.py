"""LifeOS's own export: a zip of Markdown files whose front matter holds all but the raw text."""

import hashlib
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args

import yaml

from features.journal.logic.entry import CORRECTABLE, NO_TEXT, Arrival, Entry, clean_tags, with_fields
from features.journal.logic.feelings import moods_named
from features.journal.logic.items import ItemState, ListItem, with_ticks
from features.journal.logic.photo import Photo

FORMAT = 1
FIELDS = ("at", "text", "tags", *CORRECTABLE, "ticks")
"""What can be edited in an exported file, in the order of its checksums."""
_TEXTS = ("title", "enhanced", "summary")


def checksums(entry: Entry, items: Sequence[ListItem]) -> dict[str, str]:
    """For each of `FIELDS`. They show which side has changed a field since the export."""
    values = vars(entry) | {"ticks": sorted(item.text + item.state for item in items if item.state != "open")}
    return {name: _checksum(values[name]) for name in FIELDS}


def _checksum(value: object) -> str:
    """An editor that only tidies the ends of lines has changed nothing."""
    return hashlib.blake2b(" ".join(str(value).split()).encode(errors="replace"), digest_size=4).hexdigest()


def to_markdown(entry: Entry, items: Sequence[ListItem], origin: str) -> str:
    matter: dict[str, object] = {"date": entry.at, "title": entry.title, "tags": entry.tags, "moods": entry.moods}
    matter |= {name: getattr(entry, name) for name in _TEXTS if name in entry.made_by}
    matter |= {state: [item.text for item in items if item.state == state] for state in get_args(ItemState)}
    matter |= {"made_by": entry.made_by, "lifeos": FORMAT, "lifeos_id": origin}
    matter["lifeos_checksums"] = "-".join(checksums(entry, items).values())
    filled = {name: value for name, value in matter.items() if value}
    dumper: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    links = [f"![{photo.caption}](../{_photo_name(photo)})" for photo in entry.photos]
    body = "\n\n".join(filter(None, [entry.text, *links]))
    return f"---\n{yaml.dump(filled, Dumper=dumper, sort_keys=False, allow_unicode=True)}---\n{body}\n"


def _photo_name(photo: Photo) -> str:
    return f"photos/{photo.origin}.jpg"


class _Outlet(io.RawIOBase):
    """Takes a zip as it is written, and hands it on."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self._pieces.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self._pieces = self._pieces, []
        return b"".join(taken)


def to_zip(
    entries: Iterable[tuple[Entry, Sequence[ListItem], str]], picture: Callable[[Photo], bytes | None]
) -> Iterator[bytes]:
    """Each entry comes with its items and its origin. `picture` gives None for a photo that was deleted meanwhile."""
    outlet, written = _Outlet(), set[str]()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, items, origin in entries:
            archive.writestr(f"{entry.at:%Y/%Y-%m-%d-%H%M}-{entry.id:06}.md", to_markdown(entry, items, origin))
            for photo in entry.photos:
                if photo.origin not in written and (jpeg := picture(photo)):
                    written.add(photo.origin)
                    archive.writestr(_photo_name(photo), jpeg, compresslevel=0)
                    yield outlet.take()
    yield outlet.take()


def restored(read: Arrival, matter: dict[str, Any]) -> Arrival:
    """An entry as the rules read it, with what its exported front matter says. People may have edited that."""

    def listed(name: str) -> list[str]:
        values = matter.get(name)
        return [value for value in values if isinstance(value, str)] if isinstance(values, list) else []

    makers = matter["madeby"] if isinstance(matter.get("madeby"), dict) else {}
    sums = str(matter.get("lifeoschecksums")).split("-")
    exported = dict(zip(FIELDS, sums, strict=True)) if len(sums) == len(FIELDS) else {}
    entry, edited = replace(read.entry, tags=clean_tags(listed("tags"))), []
    for name in CORRECTABLE:
        value = moods_named(listed(name)) if name == "moods" else matter.get(name)
        if not value or not isinstance(value, type(getattr(entry, name))):
            continue
        # A file with no checksums has the moods of an older reading, which say nothing of an edit.
        differs = name != "moods" and value != getattr(entry, name)
        if _checksum(value) != exported[name] if exported else differs and name not in makers:
            edited.append(name)
            entry = with_fields(entry, {name: value}, "user")
        elif name in makers:
            entry = with_fields(entry, {name: value}, "model" if makers[name] == "model" else "user")
    entry = replace(entry, read_by_model="model" in entry.made_by.values())
    ticked = [ListItem("todo", text, state) for state in get_args(ItemState) for text in listed(state)]
    now = checksums(entry, ticked)
    edited += [name for name in exported if name not in CORRECTABLE and now[name] != exported[name]]
    if entry.text == NO_TEXT and exported.get("text") == _checksum(""):  # only its photos did not come along
        edited.remove("text")
    # A box that was ticked in the file's text outweighs the front matter.
    boxes = {item.text for item in read.items if item.state == "done" and "text" in edited}
    items = with_ticks(read.items, [item for item in ticked if item.text not in boxes], entry.enhanced)
    origin = str(matter.get("lifeosid"))
    if not (exported and re.fullmatch("[0-9a-f]{24}", origin)):
        return replace(read, entry=entry, items=items)
    return replace(read, entry=entry, items=items, origin=origin, exported=exported, edited=edited)

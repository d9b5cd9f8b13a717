"""Apple Journal's export, which has one web page for each entry."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

from features.journal.logic.readers.found import Attachment, AttachmentKind, FoundEntry
from features.journal.logic.readers.markup import from_html
from features.journal.logic.readers.pages import date_in_name

_HEADER = re.compile(r"""<div class=["']pageHeader["']""")
_PARTS = {"pageHeader": "date", "title": "title", "assetType_stateOfMind": "mood", "gridItem": "asset"}
_PLACEHOLDERS = {"photo": "[Photo]", "livePhoto": "[Photo]", "video": "[Video]", "audio": "[Audio]"}
_PICTURED = ("photo", "livePhoto", "drawing")
"""The pictures of other assets are maps, covers and icons."""
_LEFT_OUT: dict[str, AttachmentKind] = {"video": "video", "audio": "recording"}


class _Page(HTMLParser):
    """Sorts the markup by the part of the page that it is in."""

    def __init__(self) -> None:
        super().__init__()
        self.parts = defaultdict[str, list[str]](list)
        self.assets: list[str] = []
        self.pictures: list[str] = []
        self._open = ["body"]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        self.assets += [name.removeprefix("assetType_") for name in classes if name.startswith("assetType_")]
        if tag == "img" and (source := dict(attrs).get("src")) and self._shows_own_picture(classes):
            self.pictures.append(source)
        if tag == "div":
            self._open.append(next((part for name, part in _PARTS.items() if name in classes), self._open[-1]))
        elif tag in ("style", "script", "title"):
            self._open.append("hidden")
        self.parts[self._open[-1]].append(self.get_starttag_text() or "")

    def _shows_own_picture(self, classes: list[str]) -> bool:
        is_overlay = any("overlay" in name.lower() or "icon" in name.lower() for name in classes)
        return self._open[-1] == "asset" and bool(self.assets) and self.assets[-1] in _PICTURED and not is_overlay

    def handle_endtag(self, tag: str) -> None:
        self.parts[self._open[-1]].append(f"</{tag}>")
        if tag in ("div", "style", "script", "title") and len(self._open) > 1:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self.parts[self._open[-1]].append(escape(data))

    def text(self, part: str) -> str:
        return from_html("".join(self.parts[part]))


def is_apple_page(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_HEADER.search(text))


def read_apple_page(text: str, name: str) -> Iterator[FoundEntry]:
    page = _Page()
    page.feed(text)
    page.close()
    title = page.text("title")
    written = "\n\n".join(filter(None, [title, page.text("body")]))
    attached = " ".join(dict.fromkeys(_PLACEHOLDERS[asset] for asset in page.assets if asset in _PLACEHOLDERS))
    # The file's name has the date in one form, whatever the phone's language.
    when = date_in_name(name) or page.text("date")
    feelings = re.split(r"[,\n]+", page.text("mood"))
    files = [Attachment("photo", [source, unquote(source)]) for source in page.pictures]
    files += [Attachment(_LEFT_OUT[asset], [asset]) for asset in page.assets if asset in _LEFT_OUT]
    yield FoundEntry(
        when,
        written or page.text("asset") or attached or page.text("mood"),
        title=title,
        moods=feelings,
        attachments=files,
        words=written or page.text("asset") or page.text("mood"),
    )

"""The files that entries point at: finds them in the upload, and says what had to be left out."""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote
from zipfile import ZipInfo

from core import wording
from core.files import Skipped
from features.journal.logic.entry import clean_text
from features.journal.logic.photo import MAX_CAPTION_CHARS, ZippedPhoto, origin_of
from features.journal.logic.readers.found import Attachment, AttachmentKind, FoundEntry

CUT = "\0"
"""Stands where a link was, until `closed_up`."""
_SUFFIXES: dict[AttachmentKind, str] = {
    "photo": ".jpg .jpeg .jfif .png .webp .heic .heif .avif .gif .tif .tiff .bmp",
    "video": ".mov .mp4 .m4v .mkv .avi .webm",
    "recording": ".m4a .mp3 .wav .aac .ogg .opus .flac .amr .3gp",
    "other file": ".pdf .svg .dng .sticker",
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_LINK = re.compile(
    r"""!\[\[(?P<wiki>[^\]|#\n]{1,300})(?:[|#](?P<label>[^\]\n]{0,300}))?\]\]
    |!\[(?P<alt>[^\]\n]{0,300})\]\(\ ?
        (?:<(?P<angled>[^>\n]{1,500})>|(?P<path>(?:[^()"\n]|\([^()\n]{0,50}\)){1,500}))
        (?:\ ?"[^"\n]{0,300}")?\)(?:\{[^}\n]{0,80}\})?
    |<img\b[^<>]{0,300}?\bsrc=["'](?P<source>[^"'\n]{1,500})["'][^<>]{0,300}>""",
    re.VERBOSE,
)
_EXPORTED = re.compile(r"\.\./photos/([0-9a-f]{16})\.jpg")
_UTF8_NAME = 0x800


def kind_of(name: str) -> AttachmentKind | None:
    return _KINDS.get(posixpath.splitext(name)[1].lower())


def closed_up(text: str) -> str:
    """Without the gaps that its links leave. A line that held nothing else goes."""
    text = re.sub(rf"{CUT}(?:\s*{CUT})+", CUT, text)
    text = re.sub(rf"(?m)^[ \t]*(?:[-*+>] )?{CUT}[ \t]*(\n*)", lambda gap: CUT + gap[1][1:2], text)
    text = text.replace(f"\n\n{CUT}\n", "\n\n")
    return re.sub(rf"(?<= ){CUT} ", "", text).replace(CUT, "")


def with_links(found: FoundEntry) -> FoundEntry:
    """A page of Markdown with the files that it embeds. A picture on the web stays a link, and is never fetched."""
    attachments = []
    for link in _LINK.finditer(found.text):
        target = (link["wiki"] or link["angled"] or link["path"] or link["source"]).strip()
        if (kind := kind_of(target)) and not re.match(r"(?i)(?:https?:)?//", target):
            caption = _caption(link["alt"] or link["label"] or "", target)
            attachments.append(Attachment(kind, [target, unquote(target)], link[0], caption))
    return replace(found, attachments=attachments)


def _caption(label: str, target: str) -> str:
    """Editors fill that place with the file's name, or with a width."""
    label = re.sub(r"(?:^|\|)\d+(?:x\d+)?$", "", label)
    is_name = kind_of(label) or label == posixpath.splitext(posixpath.basename(unquote(target)))[0]
    return "" if is_name else wording.shorten(clean_text(label), MAX_CAPTION_CHARS)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace("\\", "/")).casefold()


def _paths(member: ZipInfo) -> Iterator[str]:
    """A Mac writes its names in UTF-8 without saying so."""
    yield _folded(member.filename)
    if not member.flag_bits & _UTF8_NAME and not member.filename.isascii():
        with suppress(UnicodeError):
            yield _folded(member.filename.encode("cp437").decode())


class PhotoFinder:
    """Over the members of one upload, which a single file has none of."""

    def __init__(self, members: Iterable[ZipInfo], most_photos: int) -> None:
        self._most_photos = most_photos
        # Without their suffixes, since an export may list as .jpeg what it saves as .jpg.
        self._by_stem = defaultdict[str, dict[str, ZipInfo]](dict)
        for member in members:
            for path in _paths(member) if kind_of(member.filename) == "photo" else ():
                self._by_stem[_stem(path)][path] = member
        self._left_out = Counter[AttachmentKind]()
        self._missing: list[str] = []
        self._surplus = 0

    def take(self, found: FoundEntry, page: str) -> tuple[str, list[ZippedPhoto]]:
        """The entry's text without what stood for its photos, and those photos. `page` is the member that holds it."""
        text = found.text if found.words is None else found.words
        photos: dict[str, ZippedPhoto] = {}
        for attachment in found.attachments:
            if attachment.kind != "photo":
                self._left_out[attachment.kind] += 1
                continue
            exported = _EXPORTED.fullmatch(attachment.names[0]) if found.saved else None
            member = next(filter(None, (self._find(name, page) for name in attachment.names)), None)
            if member is None:
                self._missing.append(attachment.names[0])
            elif len(photos) == self._most_photos:
                self._surplus += 1
                continue
            else:
                origin = exported[1] if exported else origin_of(member.CRC, member.file_size)
                photos.setdefault(origin, ZippedPhoto(member.filename, origin, attachment.caption))
            if attachment.link and (member or exported):
                text = text.replace(attachment.link, CUT)
        return closed_up(text) if CUT in text else text, list(photos.values())

    def _find(self, name: str, page: str) -> ZipInfo | None:
        """Beside the page or in a folder above it, or else anywhere, if only one picture can be meant."""
        name, folder = _folded(name), posixpath.dirname(_folded(page))
        named = self._by_stem.get(_stem(name), {})
        steps = folder.split("/")
        for depth in range(len(steps), -1, -1):
            if member := named.get(posixpath.normpath(posixpath.join(*steps[:depth], "", name.lstrip("/")))):
                return member
        ending = "/" + re.sub(r"^(?:\.{0,2}/)+", "", name)
        for same in (str, lambda path: posixpath.splitext(path)[0]):
            fitting = {member.CRC: member for path, member in named.items() if same(f"/{path}").endswith(same(ending))}
            if len(fitting) == 1:
                return next(iter(fitting.values()))
        return None

    def report(self) -> Sequence[Skipped]:
        reasons = []
        if self._missing:
            example = wording.shorten(clean_text(self._missing[0]), 80)
            reasons.append(
                f"Left out: {wording.count(len(self._missing), 'photo')} that this upload does not hold, such as "
                f"{example}. Import a zip with the entries and their photos, and they will join them."
            )
        if self._surplus:
            most = f"the {self._most_photos} that an entry can hold"
            reasons.append(f"Left out: {wording.count(self._surplus, 'photo')} past {most}.")
        if self._left_out:
            kinds = wording.listing([wording.count(count, kind) for kind, count in self._left_out.items()])
            reasons.append(f"Left out: {kinds}. The journal keeps only text and photos.")
        return [Skipped(None, reason) for reason in reasons]


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]

"""Photos in other apps' exports, and in LifeOS's own."""

import io
import json
import unicodedata
import zipfile
from datetime import UTC, datetime

import pytest

from core.errors import Problem
from features.journal.logic.entry import Arrival, fingerprint, read_entry
from features.journal.services import editing, exporting, importing_photos
from features.journal.sql import entries, photos
from features.shared.undo import undo
from tests.journal.test_importing import upload
from tests.support.pictures import RED, is_near, opened, photo

GREEN = (30, 200, 30)
DAY_ONE = {
    "entries": [
        {
            "creationDate": "2024-06-01T10:00:00Z",
            "text": "Ferry\\!\n\n![](dayone-moment://B)\n![](dayone-moment://A)\n\nHome ![](dayone-moment:/video/V)",
            "photos": [{"identifier": key, "md5": key * 4, "type": "jpeg"} for key in "AB"],
            "videos": [{"identifier": "V", "md5": "VVVV", "type": "mov"}],
        },
        {"creationDate": "2024-06-02T10:00:00Z", "photos": [{"identifier": "A", "md5": "AAAA", "type": "jpeg"}]},
    ]
}
WITH_PHOTOS = [("Ferry!\n\nHome", [GREEN, RED]), ("", [RED])]


@pytest.fixture(autouse=True)
def read_in_this_process(context, monkeypatch):
    def run(read, *args, progress=None, **_):
        return read(*args, progress) if progress else read(*args)

    monkeypatch.setattr(context.machine.workers, "run", run)


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data if isinstance(data, str | bytes) else json.dumps(data))
    return content.getvalue()


def day_one(**others):
    files = {"photos/AAAA.jpeg": photo(), "photos/BBBB.jpeg": photo(colour=GREEN)}
    return zipped({"Journal.json": DAY_ONE} | files | others)


def journal(context):
    """Each entry's text, and the colour of each of its photos."""

    def colour(each):
        pixel = opened(photos.jpeg(db, each.id, "picture")).getpixel((9, 9))
        return next(known for known in (RED, GREEN) if is_near(pixel, known))

    with context.workspace.read() as db:
        return [(entry.text, list(map(colour, entry.photos))) for entry in entries.everything(db)]


def as_format_1_imported_it(context):
    texts = {1: "Ferry!\n\n[Photo]\n[Photo]\n\nHome [Video]", 2: "[Photo]"}
    dated = [(datetime(2024, 6, day, 10), text) for day, text in texts.items()]
    origins = [fingerprint(at.replace(tzinfo=UTC), text) for at, text in dated]
    editing.add_many(context, [Arrival(*read_entry(*one), origin) for one, origin in zip(dated, origins, strict=True)])


def test_day_one_brings_its_photos_in_order_and_says_what_stayed_behind(context):
    result = upload(context, day_one(), "a.zip")
    assert journal(context) == WITH_PHOTOS
    assert (result.imported, result.photos) == (2, 3)
    assert [skip.reason for skip in result.skipped] == ["Left out: 1 video. The journal keeps only text and photos."]
    again = upload(context, day_one(), "a.zip")
    assert (again.imported, again.duplicates, again.photos) == (0, 2, 0)


def test_entries_of_format_1_gain_their_photos_and_one_undo_takes_that_back(context):
    as_format_1_imported_it(context)
    before = journal(context)
    with context.workspace.change() as change:
        result = upload(context, day_one(), "a.zip")
    assert (result.imported, result.duplicates, result.photos) == (0, 2, 3)
    assert journal(context) == WITH_PHOTOS
    undo(context, change.id)
    assert journal(context) == before


def test_a_text_that_was_edited_stays_as_it_is(context):
    as_format_1_imported_it(context)
    editing.change(context, 2, {"text": "[Photo] of the pier"})
    upload(context, day_one(), "a.zip")
    assert journal(context)[1] == ("[Photo] of the pier", [RED])


def test_the_json_alone_says_that_photos_are_missing_and_the_zip_then_adds_them(context):
    assert "3 photos that this upload does not hold" in upload(context, json.dumps(DAY_ONE), "a.json").skipped[0].reason
    assert journal(context) == [("Ferry!\n\nHome", []), ("(No text)", [])]
    upload(context, day_one(), "a.zip")
    assert journal(context) == WITH_PHOTOS


def test_a_damaged_photo_costs_only_itself(context):
    result = upload(context, day_one(**{"photos/AAAA.jpeg": b"junk"}), "a.zip")
    assert journal(context) == [("Ferry!\n\nHome", [GREEN]), ("(No text)", [])]
    assert result.skipped[-1].reason.startswith("photos/AAAA.jpeg: This is not a picture")


def test_so_does_one_that_ends_the_worker(context, monkeypatch):
    run = context.machine.workers.run

    def crashing(read, path, wanted, *others, **options):
        if "BBBB" in str(wanted):
            raise Problem("It crashed.")
        return run(read, path, wanted, *others, **options)

    monkeypatch.setattr(context.machine.workers, "run", crashing)
    assert upload(context, day_one(), "a.zip").skipped[-1].reason == "photos/BBBB.jpeg: It crashed."
    assert journal(context) == [("Ferry!\n\nHome", [RED]), ("", [RED])]


def test_a_failure_takes_back_the_photos_that_older_entries_had_gained(context, monkeypatch):
    as_format_1_imported_it(context)
    before, decoded = journal(context), importing_photos.decoded

    def failing(*args):
        yield from decoded(*args)
        raise ZeroDivisionError

    monkeypatch.setattr(importing_photos, "decoded", failing)
    with pytest.raises(ZeroDivisionError):
        upload(context, day_one(), "a.zip")
    assert journal(context) == before


@pytest.mark.parametrize(
    ("member", "content", "picture"),
    [
        ("1.json", {"date_journal": 1700000000000, "text": "Pier", "photos": ["1-a.jpg"]}, "1-a.jpg"),
        ("a.json", {"createdTimestampUsec": 1, "title": "Pier", "attachments": [{"filePath": "b.jpeg"}]}, "b.jpg"),
        ("v/daily/2024-03-01.md", "Pier\n\n![[Pasted image 1.png|300]]", "v/files/Pasted image 1.png"),
        ("v/journals/2024_03_01.md", "Pier\n- ![a.png](../assets/a.png){:height 2}", "v/assets/a.png"),
        ("2024-03-01.md", '![](my%20pics/a%20(1).JPG "Title")\nPier', "my pics/a (1).jpg"),
        ("2024-03-01.md", "Pier ![](<pics/é 1.png>)", unicodedata.normalize("NFD", "pics/é 1.png")),
        ("2024-03-01.md", "Pier <img width=9 src='pics\\a.webp'>", "pics/a.webp"),
        (
            "J/Entries/2024-03-01.html",
            """<div class="pageHeader">x</div><div class="gridItem assetType_music"><img src="../Resources/b.heic">
            </div><div class="gridItem assetType_livePhoto"><img src="../Resources/a.heic"></div><p>Pier</p>""",
            "J/Resources/a.heic",
        ),
    ],
)
def test_each_app_names_its_photos_in_its_own_way(context, member, content, picture):
    result = upload(context, zipped({member: content, picture: photo()}), "a.zip")
    assert (journal(context), result.skipped) == ([("Pier", [RED])], [])


def test_a_link_that_cannot_be_followed_stays_and_gets_no_other_days_photo(context):
    text = "![](https://example.com/a.jpg) ![](a.jpg)"
    files = {f"{day}/2024-03-0{day}.md": text for day in (1, 2, 3)} | {
        "1/a.jpg": photo(),
        "2/a.jpg": photo(colour=GREEN),
    }
    upload(context, zipped(files), "a.zip")
    kept = "![](https://example.com/a.jpg)"
    assert journal(context) == [(kept, [RED]), (kept, [GREEN]), (text, [])]


def test_an_export_brings_its_photos_back_once(context):
    upload(context, day_one(), "a.zip")
    upload(context, zipped({"2024-07-01.md": "![Low tide](a.png)", "a.png": photo("PNG")}), "a.zip")
    before, exported = journal(context), b"".join(exporting.as_zip(context))
    again = upload(context, exported, "a.zip")
    assert (again.imported, again.photos, again.skipped) == (0, 0, [])
    with zipfile.ZipFile(io.BytesIO(exported)) as archive:
        upload(context, zipped({name: archive.read(name) for name in archive.namelist() if ".md" in name}), "a.zip")
    assert journal(context) == before

    context.workspace.erase()
    upload(context, exported, "a.zip")
    assert journal(context) == before
    assert editing.get(context, 3).photos[0].caption == "Low tide"
    assert upload(context, day_one(), "a.zip").photos == 0

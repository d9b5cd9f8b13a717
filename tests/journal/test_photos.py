"""What is stored of a photo, and that it goes wherever its entry goes."""

import base64
import io
import zipfile

import pytest
from PIL import Image

from core.db import projects
from core.errors import Problem, TooLarge
from core.limits import Limits
from features.journal.logic.readers.photos import read_photo
from features.journal.services import columns
from features.journal.sql import photos as stored
from features.shared.context import Context
from tests.support.pictures import BLUE, RED, SECRET, is_near, opened, photo
from tests.support.serving import eventually

JFIF, TABLES_AND_FRAME, SCAN = 0xE0, {0xDB, 0xC0, 0xC4}, 0xDA


@pytest.fixture
def read(tmp_path):
    def run(content, **limits):
        (path := tmp_path / "upload").write_bytes(content)
        return read_photo(path, Limits(**limits))

    return run


def segments(jpeg):
    """The markers before the pixels."""
    place, markers = 2, set()
    while jpeg[place + 1] != SCAN:
        markers.add(jpeg[place + 1])
        place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])
    return markers


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photo_is_upright_and_holds_only_pixels(read, kind):
    original = photo(kind)
    assert SECRET in original
    kept = read(original + (SECRET if kind == "JPEG" else b""))  # as the film behind a motion photo
    for jpeg in (kept.picture, kept.thumbnail):
        assert segments(jpeg) == {JFIF, *TABLES_AND_FRAME}
        assert jpeg.endswith(b"\xff\xd9")
        assert SECRET not in jpeg
    picture = opened(kept.picture)
    assert picture.size == (kept.photo.width, kept.photo.height) == (80, 120)
    assert is_near(picture.getpixel((40, 10)), RED)
    assert is_near(picture.getpixel((40, 110)), BLUE)


def test_a_large_photo_is_reduced(read):
    kept = read(photo(size=(4000, 3000)))
    assert (opened(kept.picture).size, opened(kept.thumbnail).size) == ((1342, 1789), (450, 600))


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("I;16", "PNG"), ("CMYK", "JPEG"), ("1", "PNG")])
def test_white_or_clear_stays_white_in_any_mode(read, mode, kind):
    Image.new(mode, (9, 9), {"I;16": 65535, "1": 1}.get(mode, 0)).save(saved := io.BytesIO(), kind)
    assert is_near(opened(read(saved.getvalue()).picture).getpixel((4, 4)), (255, 255, 255))


def test_what_cannot_be_kept_is_refused_with_the_cause(read):
    with pytest.raises(Problem, match="JPEG, PNG, WebP and HEIC"):
        read(b"<svg xmlns='http://www.w3.org/2000/svg'/>")
    with pytest.raises(Problem, match="cut short"):
        read(photo(size=(900, 900))[:-2000])
    with pytest.raises(TooLarge, match="megapixels"):
        read(photo(), image_pixels=1000)


def save(client, text, *pictures):
    for picture in pictures:
        waiting = client.upload("/upload/drafts/photos", picture).json()["photos"]
    return client.post("/api/entries/create-and-process", json={"text": text, "photos": [p["id"] for p in waiting]})


def undo(client, response):
    client.post(f"/api/changes/{response.headers['x-lifeos-change']}/undo").raise_for_status()


def is_on_disk(context, jpeg):
    """As it is, or as the change log spells it."""
    piece = jpeg[-90:-30]
    spelled = [base64.b64encode(piece[shift : shift + 48]) for shift in range(3)]
    files = [path.read_bytes() for path in context.workspace.folder.glob("lifeos.db*")]
    return any(sought in content for content in files for sought in (piece, *spelled))


def noise():
    Image.effect_noise((64, 64), 60).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def test_an_entry_may_be_photos_alone_and_goes_with_the_last(client, context):
    entry = save(client, "", photo(), photo(colour=BLUE), photo()).json()
    assert (entry["text"], entry["title"], len(entry["photos"])) == ("", "Photo", 2)
    assert client.get("/api/drafts/photos").json()["photos"] == []
    addresses = columns.entries(context).describe(0).pictures
    assert [client.get(address).headers["content-type"] for address in addresses] == ["image/jpeg"] * 2
    for each in entry["photos"]:
        deleted = client.delete(f"/api/photos/{each['id']}")
    assert client.get("/api/entries").json()["total"] == 0
    undo(client, deleted)
    assert client.get("/api/entries").json()["entries"][0]["photos"] == entry["photos"][1:]


def test_a_photo_that_left_the_composer_is_not_missed_in_silence(client):
    assert client.post("/api/entries/create-and-process", json={"text": "Hi", "photos": [7]}).status_code == 409
    assert client.post("/api/entries/create-and-process", json={"text": ""}).status_code == 422
    assert client.get("/api/entries").json()["total"] == 0


def test_a_deleted_photo_comes_back_by_undo_and_is_gone_once_erased(client, context):
    entry = save(client, "Fog", noise()).json()
    address = f"/api/photos/{entry['photos'][0]['id']}/picture"
    jpeg = client.get(address).content
    deleted = client.delete(f"/api/entries/{entry['id']}")
    assert client.get(address).status_code == 404
    undo(client, deleted)
    assert client.get(address).content == jpeg
    deleted = client.delete(address.removesuffix("/picture"))
    assert is_on_disk(context, jpeg)
    client.delete(f"/api/changes/{deleted.headers['x-lifeos-change']}").raise_for_status()
    eventually(lambda: not is_on_disk(context, jpeg))


def test_a_photo_taken_out_of_the_composer_is_gone_at_once(client, context):
    [waiting] = client.upload("/upload/drafts/photos", noise()).json()["photos"]
    jpeg = client.get(f"/api/drafts/photos/{waiting['id']}/thumbnail").content
    assert is_on_disk(context, jpeg)
    client.delete(f"/api/drafts/photos/{waiting['id']}")
    eventually(lambda: not is_on_disk(context, jpeg))


def test_photos_are_in_backups_and_the_full_export_and_go_with_an_erase(client, context):
    address = f"/api/photos/{save(client, 'Fog', noise()).json()['photos'][0]['id']}/picture"
    jpeg = client.get(address).content
    backup = client.get(f"/api/backups/{client.post('/api/backups').json()['name']}").content
    with zipfile.ZipFile(io.BytesIO(client.get("/api/export").content)) as everything:
        journal = zipfile.ZipFile(io.BytesIO(everything.read("journal.zip")))
    assert jpeg in map(journal.read, journal.namelist())
    client.delete("/api/data", params={"confirm": "erase"})
    assert not is_on_disk(context, jpeg)
    client.post("/upload/backup", files={"file": backup}, data={"confirm": "restore"}).raise_for_status()
    assert client.get(address).content == jpeg


class TestWithRoomForOne:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"limits": Limits(entry_photos=1)})

    def test_a_second_photo_is_refused(self, client):
        entry = save(client, "Fog", photo()).json()
        assert client.upload(f"/upload/entries/{entry['id']}/photos", photo(colour=BLUE)).status_code == 413
        assert client.get(f"/api/entries/{entry['id']}").json()["photos"] == entry["photos"]


def test_an_isolated_project_sees_no_photo(client, context):
    save(client, "Fog", photo())
    client.upload("/upload/drafts/photos", photo())
    project = client.post("/api/projects", json={"name": "Work", "isolated": True}).json()["id"]
    with Context(context.machine, context.workspace, project).workspace.read() as db:
        assert projects.realm(db, project).inside == project
        assert (stored.by_entry(db), stored.in_draft(db)) == ({}, [])

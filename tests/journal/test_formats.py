import json
import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import Ambiguous, Problem, TooLarge
from core.limits import Limits
from features.journal.logic.entry import clean_text, read_entry, with_fields
from features.journal.logic.export import to_zip
from features.journal.logic.readers.read import read_upload

DAYLIO = "full_date,date,weekday,time,mood,activities,note_title,note\n"
REUSED_FOLDER = settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    def run(name, content, order="", **limits):
        path = tmp_path / "upload"
        if name.endswith(".zip") and isinstance(content, dict):
            with zipfile.ZipFile(path, "w") as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
        else:
            text = content if isinstance(content, str | bytes) else json.dumps(content)
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        arrivals, skipped = read_upload(path, name, ZoneInfo("America/New_York"), order, Limits(**limits), lambda *_: 0)
        return [arrival.entry for arrival in arrivals], skipped

    return run


def dated(entries):
    return [(entry.at.isoformat(timespec="minutes"), entry.text) for entry in entries]


def test_day_one_uses_the_writers_zone_and_keeps_entries_of_only_media(read):
    records = [
        {
            "creationDate": "2024-06-01T23:30:00Z",
            "timeZone": "Asia/Tokyo",
            "text": r"Late \(again\)\.",
            "tags": ["Big Trip"],
        },
        {"creationDate": "2024-06-03T02:00:00Z", "timeZone": "Nowhere", "text": "![](dayone-moment:/video/AB)"},
        {"creationDate": "2024-06-04T12:00:00Z", "tags": 7},
    ]
    entries, skipped = read("Journal.json", {"metadata": {}, "entries": records})
    assert dated(entries) == [("2024-06-02T08:30", "Late (again)."), ("2024-06-02T22:00", "(No text)")]
    assert entries[0].tags == ["big-trip"]
    assert [skip.reason for skip in skipped] == [
        "Left out: 1 video. The journal keeps only text and photos.",
        "Entry 3 has a damaged field.",
    ]


def test_journey_turns_html_into_text(read):
    html = "<p>Tea &amp; <b>cake</b></p>\n<p></p><ul><li>one</li><li>two</li></ul>"
    entries, _ = read(
        "1.json", {"date_journal": 1700000000000, "timezone": "Europe/Oslo", "text": html, "type": "html"}
    )
    assert dated(entries) == [("2023-11-14T23:13", "Tea & cake\n\n- one\n- two")]


def test_a_keep_takeout_gives_its_notes_and_not_its_trash(read):
    note = {"createdTimestampUsec": 1700000000000000, "title": "Shop", "labels": [{"name": "Home"}]}
    boxes = [{"text": "milk", "isChecked": True}, {"text": "eggs", "isChecked": False}]
    takeout = {
        "Takeout/Keep/Shop.json": json.dumps(note | {"listContent": boxes}),
        "Takeout/Keep/Old.json": json.dumps(note | {"isTrashed": True}),
        "Takeout/Keep/Shop.html": "<html>",
        "Takeout/Keep/Labels.txt": "Home",
        "__MACOSX/._Shop.json": "\0\5",
    }
    entries, skipped = read("takeout.zip", takeout)
    assert dated(entries) == [("2023-11-14T17:13", "Shop\n\n- [x] milk\n- [ ] eggs")]
    assert entries[0].tags == ["todo", "home"]
    assert [skip.reason for skip in skipped] == ["Takeout/Keep/Old.json: This note is in the trash."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_daylio_reads_both_clocks_and_moods_of_the_users_own(read, encoding):
    rows = [
        '2024-03-02,2 March,Saturday,12:05\u202fam,awful,work | bad sleep,,"Up late,<br>again"',
        "2024-03-01,1 March,Friday,14:58,wobbly,,,",
        "soon,,,,good,,,",
    ]
    entries, skipped = read("daylio.csv", (DAYLIO + "\r\n".join(rows)).encode(encoding))
    assert dated(entries) == [("2024-03-02T00:05", "Up late,\nagain"), ("2024-03-01T14:58", "Feeling wobbly.")]
    assert (entries[0].moods, entries[0].tags) == (["miserable"], ["work", "bad-sleep"])
    assert [skip.line for skip in skipped] == [4]


def test_dates_that_read_two_ways_are_asked_about(read):
    unclear = DAYLIO + "03/04/2024,,,9:00,good,,,Hello\n"
    with pytest.raises(Ambiguous, match="03/04/2024"):
        read("daylio.csv", unclear)
    assert read("daylio.csv", unclear, "month")[0][0].at == datetime(2024, 3, 4, 9)
    assert read("daylio.csv", unclear + "25/04/2024,,,9:00,good,,,\n")[0][0].at == datetime(2024, 4, 3, 9)


def test_jrnl_text_and_json_agree(read):
    text, _ = read("journal.txt", "[2024-01-05 09:30:00 PM] Cold day. *\n\n[1] Saw @ana.\n\n[2024-01-06 08:00] Thaw.\n")
    record = {"title": "Cold day.", "body": "[1] Saw @ana.", "date": "2024-01-05", "time": "21:30", "tags": ["@ana"]}
    assert dated(text) == [("2024-01-05T21:30", "Cold day.\n\n[1] Saw @ana."), ("2024-01-06T08:00", "Thaw.")]
    assert read("export.json", {"entries": [record]})[0] == text[:1]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.md", "---\ndate: 2024-02-29\n---\nLeap", [("2024-02-29T00:00", "Leap")]),
        ("a.md", "---\r\ntitle: Re: it\r\ncreated: March 3, 2024 5:00 PM\r\n---\r\nHi", [("2024-03-03T17:00", "Hi")]),
        ("a.md", "---\ndate: 2024-01-01T23:30:00-08:00\n---\nFar", [("2024-01-01T23:30", "Far")]),
        ("a.md", "---\ntitle: T\ndate: 2024-01-01 10:00\nbody: |\n    Inside\n...\n", [("2024-01-01T10:00", "Inside")]),
        ("daily/2024-05-06.md", "# Notes\n\nRain", [("2024-05-06T00:00", "# Notes\n\nRain")]),
        ("2024-05-06.md", "Plans\n\n## 2024-06-01\nFly", [("2024-05-06T00:00", "Plans\n\n## 2024-06-01\nFly")]),
        ("a.md", "# Diary\n## 2024-05-06\nA\n## 7 May 2024\nB", [("2024-05-06T00:00", "A"), ("2024-05-07T00:00", "B")]),
        ("a.txt", "\tDate:\tMay 6, 2024 at 9:05:00 PM GMT+1\n\tWeather:\tRain\n\nHome", [("2024-05-06T21:05", "Home")]),
    ],
)
def test_markdown_and_text_are_dated(read, name, content, expected):
    assert dated(read(name, content)[0]) == expected


def test_a_page_with_no_date_is_not_given_one(read):
    entries, (skipped,) = read("note.md", "Just words")
    assert not entries
    assert "no date" in skipped.reason


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"entries": [', "not valid JSON"),
        ("a.csv", "date,amount\n2024-01-01,3", "not a Daylio export"),
        ("a.zip", b"PK\3\4 cut off", "damaged"),
        ("a.pdf", b"%PDF-1.4", "not plain text"),
    ],
)
def test_other_files_are_refused_with_the_cause(read, name, content, cause):
    with pytest.raises(Problem, match=cause):
        read(name, content)


def test_limits(read):
    with pytest.raises(TooLarge):
        read("a.txt", "[2024-01-01 10:00] A\n" * 3, rows=2)
    assert "longer than 5" in read("a.txt", "[2024-01-01 10:00] Far too long", text_chars=5)[1][0].reason


PIECES = st.sampled_from(
    ["---\n", "[2024-01-01 10:00] ", "date: ", "## 2020-02-02\n", "#tag ", "café ", "- [ ] ", "\n", '"', ": "]
)
TEXTS = st.lists(PIECES | st.text(max_size=8), min_size=1, max_size=8).map("".join).map(clean_text).filter(bool)


@REUSED_FOLDER
@given(TEXTS, TEXTS)
def test_an_export_imports_unchanged(read, text, title):
    entry, items = read_entry(datetime(2024, 2, 3, 4, 5, 6), text, ["no", "1984"])
    entry = with_fields(with_fields(entry, {"title": title}, "user"), {"moods": ["calm", "tired"]}, "user")
    assert read("journal.zip", b"".join(to_zip([(entry, items, "0" * 24)], bytes))) == ([entry], [])


@REUSED_FOLDER
@given(st.sampled_from(["a.md", "a.csv", "a.json"]), TEXTS)
def test_any_text_gives_entries_or_a_reason(read, name, text):
    try:
        entries, skipped = read(name, text)
    except Problem:
        return
    assert entries or skipped


@pytest.mark.parametrize(
    ("name", "content", "at"),
    [
        ("a.json", {"creationDate": "2025-03-13T23:30:00Z", "timeZone": "GMT+0900", "text": "Rain"}, "08:30"),
        ("a.json", {"creationDate": "2025-03-14T12:00:00Z", "richText": '{"contents": [{"text": "Rain"}]}'}, "08:00"),
        ("a.json", {"dateOfJournal": "2025-03-14T09:00:00.000Z", "text": "<p>Rain</p>", "timezone": "UTC"}, "09:00"),
        ("a.json", {"createdTimestampUsec": 1741953600000000, "annotations": [{"url": "Rain"}]}, "08:00"),
        ("a.csv", DAYLIO + "2025-03-14,,,午後8:05,good,,,Rain", "20:05"),
        ("a.csv", DAYLIO + "2025-03-14,,,20 h 05,good,,,Rain", "20:05"),
        ("a.csv", DAYLIO + "2025-03-14,,,24:05,good,,,Rain", "00:05"),
        ("a.csv", "year,date,weekday,time,mood,activities,note\n2025,March 14,Friday,8:05 PM,good,,Rain", "20:05"),
        ("a.json", {"creationDate": "2025-03-14T05:00:00-04:00", "timeZone": "Europe/Paris", "text": "Rain"}, "10:00"),
        ("a.json", {"date_journal": 1741953600, "type": "HTML", "text": "Rain", "sentiment": "n/a"}, "08:00"),
        ("a.txt", "\tDate:\tMarch\xa014,\xa02025 at\xa09:05:00\u202fPM GMT\n\nRain", "21:05"),
        ("a.txt", "[14.03.25 21:00] Rain", "21:00"),
        ("a.md", "## 14. März 2025\nRain\n## 10 goals 2025\n", "00:00"),
        ("a.md", "# Trip\n\nCreated: March 14, 2025 9:00 AM\n\nRain", "09:00"),
        ("a.md", '+++\ntitle = "A"\ndate = 2025-03-14T09:00:00+01:00\n+++\nRain', "09:00"),
        ("202503140900 weather.md", "Rain", "00:00"),
    ],
)
def test_less_usual_exports_keep_their_time_and_text(read, name, content, at):
    [(when, text)] = dated(read(name, content)[0])
    assert when == f"2025-03-14T{at}"
    assert "Rain" in text


@pytest.mark.parametrize("name", ["a.json", "a.md"])
def test_endless_nesting_is_refused(read, name):
    with pytest.raises(TooLarge, match="nested"):
        read(name, "[" * 100_000 if name == "a.json" else f"---\ndate:\n{'- ' * 100_000}x\n---\nRain")


def test_apple_journal_gives_text_title_and_state_of_mind(read):
    page = """<html><head><style>p.p1 {margin: 0}</style></head><body><p class="p1"><span>
        <div class='pageContainer'><div class="pageHeader">Sonntag, 3. November 2024</div><div class="assetGrid">
        <div class="gridItem assetType_stateOfMind"><div class='gridItemOverlayText'>Grateful, Calm</div></div>
        <div class="gridItem assetType_genericMap"><div class='gridItemOverlayFooter'>Pier 4</div></div></div>
        <div class='title'>Tea &amp; cake</div><div class='bodyText'></span></p>
        <p class="p2"><span class="s2">1 &lt; 2</span></p><ul><li>scones</li></ul></div></div></body></html>"""
    photo = """<div class="pageHeader">x</div><div class="gridItem assetType_photo">
        <img src="../Resources/a.heic"></div>"""
    export = {
        "AppleJournalEntries/index.html": "<html><a href='Entries/2024-11-03_Tea.html'>Tea</a></html>",
        "AppleJournalEntries/Entries/2024-11-03_Tea.html": page,
        "AppleJournalEntries/Entries/2024-11-04.html": photo,
        "AppleJournalEntries/Resources/a.HEIC": "decoded later",
        "AppleJournalEntries/Resources/AB12.json": '{"date": 752300000, "placeName": "Pier 4"}',
    }
    entries, skipped = read("AppleJournalEntries.zip", export)
    assert dated(entries) == [("2024-11-03T00:00", "Tea & cake\n\n1 < 2\n\n- scones"), ("2024-11-04T00:00", "")]
    assert (entries[0].title, entries[0].moods, skipped) == ("Tea & cake", ["grateful", "calm"], [])
    assert read("page.html", page)[0] == entries[:1]


def test_logseqs_backup_copies_are_left_out(read):
    graph = {
        "notes/journals/2024_03_01.md": "- Thaw",
        "notes/logseq/bak/journals/2024_03_01/2024-03-09T10_00_00.000Z.Desktop.md": "- Tha",
        "notes/logseq/version-files/local/journals/2024_03_01/2024-03-08T10_00_00.000Z.md": "- Th",
    }
    assert dated(read("graph.zip", graph)[0]) == [("2024-03-01T00:00", "- Thaw")]


def test_a_pasted_dated_line_does_not_decide_how_a_file_is_split(read):
    entries, _ = read("j.txt", "2024-03-01 08:00 Thaw.\n\n2024-03-02 08:00 She wrote:\n[2023-12-24 18:00] hello\n")
    assert [entry.at.day for entry in entries] == [1, 2]


@pytest.mark.parametrize(
    ("day", "clock"),
    [
        ("45730", "0.75"),
        ("3/14/2025 0:00", "6:00:00 PM"),
        ("3/14/25 12:00:00 AM", "18:00"),
        ("14-Mar-25", "1899-12-30 18:00:00"),
    ],
)
def test_daylio_as_a_spreadsheet_saves_it(read, day, clock):
    [entry], _ = read("daylio.csv", f"{DAYLIO}{day},,,{clock},schlecht,,,Rain")
    assert (entry.at, entry.moods) == (datetime(2025, 3, 14, 18), ["sad"])

"""Import and export."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from features.files import Imported
from features.journal.entry import Arrival, fingerprint
from panels.journal import enrichment
from panels.journal.entries import add_many
from panels.life import Life
from store.journal import entries, lists

TASK = "journal"


def import_file(
    life: Life,
    path: Path,
    name: str,
    date_order: str = "",
    with_model: bool = False,
    cancel: threading.Event | None = None,
) -> Imported:
    from features.journal.formats.reading import read_upload

    progress = life.progress(TASK)
    with life.workspace.pinned():
        arrivals, skipped = life.machine.workers.run(
            read_upload, path, name, life.profile.zone, date_order, life.limits, progress=progress, cancel=cancel
        )
        progress(0.9, "Saving the entries")
        with life.workspace.write("journal") as db:
            if new := list(_unknown(arrivals, entries.fingerprints(db))):
                ids = add_many(life, sorted(new, key=lambda arrival: arrival.entry.at))
                enrichment.queue(life, ids[::-1] if with_model else [])
    return Imported(len(new), len(arrivals) - len(new), skipped)


def _unknown(arrivals: Iterable[Arrival], stored: Sequence[tuple[int, str, str]]) -> Iterator[Arrival]:
    """A stored entry answers for one arrival, as it first came or as it now is, so true twins both stay."""
    holders = defaultdict[str, list[int]](list)
    for entry_id, *marks in stored:
        for mark in set(marks):
            holders[mark].append(entry_id)
    claimed: set[int] = set()

    def claim(mark: str) -> bool:
        while holders[mark]:
            if (entry_id := holders[mark].pop()) not in claimed:
                claimed.add(entry_id)
                return True
        return False

    return (one for one in arrivals if not (claim(one.origin) or claim(fingerprint(one.entry.at, one.entry.text))))


def export(life: Life) -> bytes:
    from features.journal.formats.export import to_zip

    with life.workspace.read() as db:
        items = lists.by_entry(db)
        return to_zip((entry, items.get(entry.id, [])) for entry in entries.everything(db))

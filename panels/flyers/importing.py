"""Takes in a flyer, from a file or as pasted text."""

import hashlib
import threading
from dataclasses import replace
from pathlib import Path
from typing import Any

from features.files import Skipped
from features.flyers.reading import Reading, read_file, read_text
from features.wording import listing
from panels.flyers import editing
from panels.flyers.deals import all_flyers
from panels.life import Life
from runtime.ocr import Ocr
from store import flyers as stored

NO_DEALS_IN_TEXT = "No deals were found in this text. Each needs a name and a price, as in: Bananas $0.59/lb."


def _stores(life: Life) -> list[str]:
    return list(dict.fromkeys(flyer.store for flyer in all_flyers(life) if flyer.store))


def import_file(life: Life, path: Path, pages: str, store: str, cancel: threading.Event) -> dict[str, Any]:
    settings = life.machine.settings
    ocr = Ocr(settings.ocr, settings.ocr_language, settings.threads)
    with life.workspace.pinned(), path.open("rb") as file:
        reading = life.machine.workers.run(
            *(read_file, path, pages, life.today, _stores(life), ocr, life.limits),
            progress=life.progress("flyer"),
            cancel=cancel,
        )
        return _report(life, reading, hashlib.file_digest(file, "sha256").hexdigest(), store)


def import_text(life: Life, text: str, store: str = "") -> dict[str, Any]:
    with life.workspace.pinned():
        reading = life.machine.workers.run(read_text, text, life.today, _stores(life), life.limits)
        return _report(life, reading, hashlib.sha256(" ".join(text.split()).encode()).hexdigest(), store)


def save(life: Life, reading: Reading, digest: str) -> int:
    """Pages that are already stored keep the user's fixes."""
    flyer = reading.flyer
    # The same undated list, sent again in another week, is that week's flyer.
    digest += f"{flyer.starts}{flyer.ends}" if flyer.starts or flyer.ends else f"{life.today:%G-%V}"
    with life.workspace.write("flyers") as db:
        if known := stored.flyer_of(db, digest):
            stored.update_flyer(db, replace(known, store=known.store or flyer.store))
        flyer_id = known.id if known else stored.add_flyer(db, flyer, digest)
        have = stored.pages(db, flyer_id)
        for page in reading.pages:
            if page.number not in have:
                stored.add_page(db, flyer_id, page.number, page.picture)
                for deal in page.deals:
                    stored.add_deal(db, replace(deal, flyer_id=flyer_id))
    return flyer_id


def _report(life: Life, reading: Reading, digest: str, store: str) -> dict[str, Any]:
    """A picture with no deals is kept, so that the user can add them on it. Text with none is not."""
    if not any(page.deals or page.picture for page in reading.pages):
        return {"flyer": None, "deals": [], "skipped": [Skipped(None, NO_DEALS_IN_TEXT)]}
    store = " ".join(store.split())[:80]
    store = next((name for name in _stores(life) if name.casefold() == store.casefold()), store or reading.flyer.store)
    opened = editing.opened(life, save(life, replace(reading, flyer=replace(reading.flyer, store=store)), digest))
    numbers = {page.number for page in reading.pages}
    bare = [str(page.number) for page in reading.pages if not page.deals]
    reason = f"No deals were found on {'pages' if len(bare) > 1 else 'page'} {listing(bare)}."
    advice = " For a photo, try a sharper one from straight above." * (len(bare) == len(numbers))
    return {
        "flyer": opened["flyer"],
        "deals": [deal for deal in opened["deals"] if deal.page in numbers],
        "skipped": [Skipped(None, reason + advice)] if bare else [],
    }

"""What a server does unasked: backups and Qdrant or, in the demo, erasing visitors and preparing answers."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from api.access import Access
from assistant import answering
from common.errors import CannotStart, Problem
from panels import backups, indexing, jobs
from panels.demo.visitors import Visitors
from panels.hooks import ANSWERS, JOBS
from panels.life import Life
from store.jobs import count_due

OWN_SECONDS, DEMO_SECONDS = 30.0, 1.0
log = logging.getLogger(__name__)


def start_upkeep(access: Access, stop: threading.Event) -> None:
    def repeat(step: Callable[[], None], seconds: float) -> None:
        def loop() -> None:
            while not stop.wait(seconds):
                try:
                    step()
                except Exception:
                    if not stop.is_set():
                        log.exception("Upkeep failed")

        threading.Thread(target=loop, name="upkeep", daemon=True).start()

    if (visitors := access.visitors) is not None:
        repeat(visitors.sweep, DEMO_SECONDS)
        repeat(lambda: prepare_answers(visitors), DEMO_SECONDS)
    else:
        repeat(lambda: look_after_own_data(access), OWN_SECONDS)


def look_after_own_data(access: Access) -> None:
    for life in access.workspaces.own():
        if access.settings.qdrant_url:
            indexing.catch_up(life)
        try:
            backups.daily(life)
        except (Problem, CannotStart, OSError) as error:
            log.warning("A daily backup failed with %s", type(error).__name__)


def prepare_answers(visitors: Visitors) -> None:
    """Have the model word each panel's answer once the sample's notes can be recalled.

    The model's own background work may change the prompts, so those that differ after it are worded again.
    """

    def prepare(life: Life) -> None:
        visitors.engine.keep_replies_of(life.workspace.id)
        for recommend in ANSWERS.values():
            deque(answering.stream(life, recommend(life), time.perf_counter()), maxlen=0)
        visitors.answers_prepared = True
        log.info("The sample's first answers are prepared")

    visitors.original()
    for life in list(visitors.originals.values()):
        with life.workspace.read() as db:
            indexed = not count_due(db, [name for name, kind in JOBS.items() if kind.needs != "chat"])
        if visitors.engine.ready and (indexed or not jobs.pending(life)):
            life.workspace.cached("prepared answers", [], partial(prepare, life), not jobs.pending(life))

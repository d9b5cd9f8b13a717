"""What a running server does unasked: daily backups or, in the demo, erasing visitors and preparing answers."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from api.access import Access
from assistant import answering
from common.errors import CannotStart, Problem
from panels import backups, jobs
from panels.demo.visitors import Visitors
from panels.hooks import ANSWERS
from panels.life import Life

BACKUP_SECONDS, DEMO_SECONDS = 30.0, 1.0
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
        repeat(lambda: back_up_daily(access), BACKUP_SECONDS)


def back_up_daily(access: Access) -> None:
    for life in access.workspaces.own():
        try:
            backups.daily(life)
        except (Problem, CannotStart, OSError) as error:
            log.warning("A daily backup failed with %s", type(error).__name__)


def prepare_answers(visitors: Visitors) -> None:
    """Have the model word each panel's answer once a sample's background work, which changes prompts, is done."""

    def prepare(life: Life) -> None:
        visitors.engine.keep_replies_of(life.workspace.id)
        for recommend in ANSWERS.values():
            deque(answering.stream(life, recommend(life), time.perf_counter()), maxlen=0)
        log.info("The sample's first answers are prepared")

    visitors.original()
    for life in list(visitors.originals.values()):
        if visitors.engine.ready and not jobs.pending(life):
            life.workspace.cached("prepared answers", [], partial(prepare, life))

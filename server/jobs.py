"""Runs each open workspace's jobs in the background, giving way to people who wait for the model."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from assistant import chat
from core.db import jobs
from core.errors import Conflict, DiskFull, Problem
from core.subjects import CoreSubject
from features.notes.services import deleting
from features.shared.context import Context, Machine

POLL_SECONDS = 1.0  # for jobs whose time has come; a new job wakes the runner at once
log = logging.getLogger(__name__)


def _kinds(machine: Machine, *states: str) -> list[str]:
    slots = machine.models.slots()
    return [name for name, kind in machine.areas.jobs.items() if not kind.needs or slots[kind.needs].state in states]


def pending(context: Context) -> int:
    """Jobs that can run now, or as soon as a model that is loading is ready."""
    with context.workspace.read() as db:
        return jobs.count_due(db, _kinds(context.machine, "ready", "loading"))


def run_next(context: Context, kinds: Sequence[str] | None = None) -> bool:
    """Run one job that is due. False if there was none."""
    workspace, limits, known = context.workspace, context.limits, context.machine.areas.jobs
    with workspace.pinned():
        deleting.expire(context)
        kinds = _kinds(context.machine, "ready") if kinds is None else kinds
        with workspace.read() as db:
            job = jobs.next_due(db, [kind for kind in kinds if known[kind].urgent]) or jobs.next_due(db, kinds)
        if job is None:
            return False
        try:
            known[job.kind].handler(context, job)
            with workspace.write(CoreSubject.JOBS) as db:
                jobs.finish(db, job)
        except DiskFull:
            raise  # no fault of the job's, so it keeps its retries
        except Exception as error:
            with workspace.write(CoreSubject.JOBS) as db:
                if job.attempts < limits.job_retries:
                    jobs.postpone(db, job, limits.job_backoff_seconds * 2**job.attempts)
                else:
                    jobs.give_up(db, job, str(error) if isinstance(error, Problem) else "This step failed.")
            log.warning("The job %s failed with %s", job.kind, type(error).__name__)
    return True


class Runner:
    """Two threads, so that quick jobs never wait behind the chat model's."""

    def __init__(self, machine: Machine, contexts: Callable[[], Sequence[Context]]) -> None:
        self._machine, self._contexts = machine, contexts
        self._stopped = threading.Event()
        self._alarms = {False: threading.Event(), True: threading.Event()}
        self._threads = [threading.Thread(target=self._work, args=[c], name="jobs", daemon=True) for c in self._alarms]

    def start(self) -> None:
        for slot in self._machine.models.slots().values():
            slot.on_change.append(self.wake)
        for thread in self._threads:
            thread.start()

    def wake(self, _event: object = None) -> None:
        for alarm in self._alarms.values():
            alarm.set()

    def stop(self) -> None:
        self._stopped.set()
        self.wake()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(timeout=5)

    def _work(self, with_chat: bool) -> None:
        alarm, engine = self._alarms[with_chat], self._machine.engine
        known, idled_at = self._machine.areas.jobs, 0.0
        while not self._stopped.is_set():
            alarm.clear()
            busy = False
            for context in self._contexts():
                ready = _kinds(self._machine, "ready")
                kinds = [name for name in ready if (known[name].needs == "chat") == with_chat]
                if engine.serving_people:
                    kinds = [name for name in kinds if not known[name].needs]
                # The workspace may be erased or closed meanwhile, or the disk full: the job stays for the next round.
                with suppress(Conflict, DiskFull, sqlite3.Error):
                    busy |= not self._stopped.is_set() and run_next(context, kinds)
            # Any event ends the wait, and two rounds in quick succession would pass for a pause in the writes.
            if not (busy or with_chat or engine.serving_people) and time.monotonic() - idled_at >= POLL_SECONDS:
                self._use_idle_time()
                idled_at = time.monotonic()
            if not busy:
                alarm.wait(POLL_SECONDS)

    def _use_idle_time(self) -> None:
        for context in self._contexts():
            for step in [*(step for area in self._machine.areas.listed for step in area.when_idle), chat.rehearse]:
                try:
                    if not (self._stopped.is_set() or context.workspace.closed):
                        step(context)
                except Exception as error:  # the next card that needs the cache meets the same error, and shows it
                    log.warning("%s failed with %s", step.__name__, type(error).__name__)

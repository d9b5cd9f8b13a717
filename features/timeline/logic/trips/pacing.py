"""Lets the finder's long loops stand aside while other threads have work, since Python runs one thread at a time."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")
WORK_SECONDS, REST_SECONDS, MOST_RESTS = 0.003, 0.005, 20
"""Beside a thread that never stops, the finder still gets a turn after so many rests."""
BUSY_SECONDS = 0.0004
"""Of processor time. Other threads that took less were only waking to look for work."""
_awaited: ContextVar[Event | None] = ContextVar("awaited", default=None)


@contextmanager
def in_the_background(awaited: Event) -> Iterator[None]:
    """Until `awaited` is set, by someone who needs the result."""
    token = _awaited.set(awaited)
    try:
        yield
    finally:
        _awaited.reset(token)


def paced(items: Iterable[T]) -> Iterable[T]:
    awaited = _awaited.get()
    return _with_rests(items, awaited) if awaited else items


def _with_rests(items: Iterable[T], awaited: Event) -> Iterator[T]:
    due, used = 0.0, _used_by_others()
    for item in items:
        if time.monotonic() >= due:
            for _ in range(MOST_RESTS):
                before, used = used, _used_by_others()
                if used - before < BUSY_SECONDS or awaited.wait(REST_SECONDS):
                    break
            due = time.monotonic() + WORK_SECONDS
        yield item


def _used_by_others() -> float:
    return time.process_time() - time.thread_time()

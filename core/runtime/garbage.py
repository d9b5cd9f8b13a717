"""Keeps Python's full collections for quiet moments. With a large workspace open, each stops all threads for 100 ms."""

import gc
import time
from threading import Event

YOUNG = 20_000
"""New objects between small collections. The rows of a request are mostly gone before one."""
DUE, OVERDUE = 1, 100
"""Counts of middle collections. After the second, Python makes a full one however busy it is."""
QUIET_SECONDS = 0.02
"""Of processor time in a second."""


def start_collecting() -> None:
    """Once the start is over. Most of its objects last, so no collection looks at them."""
    gc.freeze()
    gc.set_threshold(YOUNG, gc.get_threshold()[1], OVERDUE)
    gc.enable()


def collect_when_quiet(stop: Event) -> None:
    """Returns once `stop` is set."""
    used = time.process_time()
    while not stop.wait(1):
        if time.process_time() - used < QUIET_SECONDS and gc.get_count()[2] >= DUE and gc.isenabled():
            gc.collect()
        used = time.process_time()

"""One model's life: off, loading in the background, ready or failed."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, Literal, TypeVar

from core.errors import Problem, Unavailable, missing_package
from core.runtime.download import DownloadFailed, Refused
from core.runtime.sources import Obtained, Source, obtain

T = TypeVar("T")
SlotState = Literal["loading", "ready", "off", "failed"]
log = logging.getLogger(__name__)


class Slot(Generic[T]):
    """`load` runs in a thread of its own, at `start` or the first `wait`. With none, the slot stays off."""

    def __init__(self, name: str | None = None, load: "Callable[[Slot[T]], T] | None" = None) -> None:
        self.name = name
        self.state: SlotState = "off"
        self.value: T | None = None
        self.early: T | None = None
        """The model while its last warm-ups still run, for a caller that needs none of those."""
        self.note = ""
        self.progress: float | None = None
        self.remote = False
        self.on_change: list[Callable[[], None]] = []
        self._load = load
        self._refusal_mark: Path | None = None
        self._changed = threading.Condition()

    @classmethod
    def holding(cls, name: str, value: T) -> "Slot[T]":
        slot = cls(name)
        slot.state, slot.value = "ready", value
        return slot

    def start(self) -> None:
        with self._changed:
            if self._load and self.state != "loading":
                self.state, self.note = "loading", ""
                threading.Thread(target=self._run, args=(self._load,), name=f"load {self.name}", daemon=True).start()

    def start_once(self) -> None:
        with self._changed:
            if self.state == "off":
                self.start()

    def wait(self, *, retry: bool = True) -> T:
        """The model, loading it first if need be. Without `retry`, a load that has failed is not run again."""
        with self._changed:
            if self.value is None and (retry or self.state == "off"):
                self.start()
            self._changed.wait_for(lambda: self.state != "loading" or self.value is not None)
        if self.value is None:
            raise Unavailable(self.note or "The model for this is turned off.")
        return self.value

    def wait_while_loading(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.state != "loading")

    @property
    def can_retry(self) -> bool:
        return self.state == "failed" or (self.state == "ready" and self._refusal_mark is not None)

    def retry(self) -> None:
        """Load again after a failure, or ask again for a model that the network refused."""
        if self.can_retry:
            if self._refusal_mark:
                self._refusal_mark.unlink(missing_ok=True)
            self.start()

    def obtain(self, wanted: Source, fallback: Source, folder: Path) -> Obtained:
        """For `load`: get the files, showing progress and any fallback in this slot's status."""
        got = obtain(wanted, fallback, folder, self.report)
        self.name, self.note, self.progress = got.source.name, got.note, None
        self._refusal_mark = wanted.refusal_mark(folder) if got.note else None
        return got

    def status(self) -> dict[str, object]:
        fields = ("name", "state", "note", "progress", "remote", "can_retry")
        return {field: getattr(self, field) for field in fields}

    def report(self, share: float | None, words: str) -> None:
        """For `load`: what the page shows meanwhile."""
        self.progress, self.note = share, words

    def _run(self, load: "Callable[[Slot[T]], T]") -> None:
        value = self.value
        try:
            value = load(self)
            log.info("%s is ready", self.name)
        except Exception as caught:
            error = missing_package(caught) if isinstance(caught, ModuleNotFoundError) else caught
            known = isinstance(error, Problem | Refused | DownloadFailed | OSError)
            self.note = f"{str(error).rstrip('.')}." if known else f"{self.name} could not be loaded."
            log.error(self.note, exc_info=not known)
        with self._changed:
            self.value, self.state, self.progress = value, "failed" if value is None else "ready", None
            self._changed.notify_all()
        for listener in self.on_change:
            listener()

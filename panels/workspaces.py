"""Opens, fills, erases and closes the workspaces of one data folder."""

import hashlib
import re
import shutil
import threading
from datetime import date
from decimal import Decimal

from filelock import FileLock, Timeout

import memory
import panels
from common.discover import import_all
from common.errors import CannotStart
from features.profile import Profile
from panels import hooks
from panels.jobs import Runner
from panels.life import Life, Machine
from store.workspace import Workspace

PERSONAL, SAMPLE, USERS = "personal", "sample", "users"
DEMO = "demo"
SAMPLE_PROFILE = Profile(
    name="Sam",
    onboarded=True,
    allergies=["peanuts"],
    likes=["Mexican", "curry"],
    dislikes=["olives"],
    pantry=["rice", "olive oil", "garlic", "onion", "pasta", "canned tomatoes"],
    goals=["run a 10k", "get stronger"],
    injury_limits=["my knee needs a rest day between runs"],
    workouts_per_week=4,
    monthly_income=Decimal(4800),
    monthly_budget=Decimal(3600),
)


class AlreadyRunning(CannotStart):
    pass


def workspace_of(user: str, sample: bool = False) -> str:
    """The workspace of a proxy's user, or with no name the owner's. The hash keeps look-alike names apart."""
    if not user:
        return SAMPLE if sample else PERSONAL
    readable = re.sub(r"[^a-z0-9]+", "-", user.lower())[:32].strip("-") or "user"
    return f"{'samples' if sample else USERS}/{readable}-{hashlib.sha256(user.encode()).hexdigest()[:20]}"


def is_own(name: str) -> bool:
    """Whether a workspace holds someone's own data, as against a sample."""
    return name.partition("/")[0] in (PERSONAL, USERS)


def fill_sample(life: Life, timezone: str | None = None) -> None:
    """Give an empty workspace the made-up sample."""
    memory.save_profile(life.workspace, SAMPLE_PROFILE.model_copy(update={"timezone": timezone} if timezone else {}))
    hooks.sample.run(life)


def erase(life: Life) -> None:
    life.workspace.erase()
    life.machine.engine.forget(life.workspace.id)
    hooks.opened.run(life)


class Workspaces:
    """Holds the data folder's lock. A workspace's name is its path inside that folder."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.folder = machine, machine.settings.data_dir
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder_lock = FileLock(self.folder / "lock", thread_local=False)
            self._folder_lock.acquire(timeout=0)
        except Timeout:
            raise AlreadyRunning(
                f"Another LifeOS is using {self.folder}. Stop it, or choose another --data-dir."
            ) from None
        except OSError as error:
            raise CannotStart(f"The data folder {self.folder} cannot be used: {error.strerror}.") from None
        import_all(panels)
        shutil.rmtree(self.folder / DEMO, ignore_errors=True)
        self._open: dict[str, Life] = {}
        self._samples: dict[str, date] = {}
        self._lock = threading.RLock()
        self.runner = Runner(machine, lambda: list(self._open.values()))
        for slot in machine.models.slots().values():
            slot.on_change.append(self._announce_models)

    def open(self, name: str) -> Life:
        if life := self._open.get(name):
            return life
        with self._lock:
            if name not in self._open:
                life = Life(self.machine, Workspace(self.folder / name))
                try:
                    memory.profile(life.workspace)
                    hooks.opened.run(life)
                except BaseException:
                    life.workspace.close()
                    raise
                life.workspace.listeners.append(self.runner.wake)
                self._open[name] = life
            return self._open[name]

    def own(self) -> list[Life]:
        return [life for name, life in list(self._open.items()) if is_own(name)]

    def sample(self, name: str = SAMPLE, timezone: str | None = None) -> Life:
        """A sample workspace, made anew each day so that its dates stay relative to today."""
        with self._lock:
            if name not in self._open or self._samples.get(name) != self._open[name].today:
                self.remove(name)
                fill_sample(life := self.open(name), timezone)
                self._samples[name] = life.today
            return self._open[name]

    def remove(self, name: str) -> None:
        """Close a workspace and delete its folder."""
        with self._lock:
            self._samples.pop(name, None)
            if life := self._open.pop(name, None):
                life.workspace.close()
                self.machine.engine.forget(life.workspace.id)
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def _announce_models(self) -> None:
        for life in list(self._open.values()):
            life.workspace.publish({"type": "models"})

    def close(self) -> None:
        self.machine.close()
        self.runner.stop()
        for life in list(self._open.values()):
            life.workspace.close()
        shutil.rmtree(self.folder / DEMO, ignore_errors=True)
        self._folder_lock.release()

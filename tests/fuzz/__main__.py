"""Any error but `Problem`, and any input that takes seconds, is a finding. Each is saved, to be made a test."""

import argparse
import logging
import signal
import sys
import tempfile
import time
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from random import Random

from core.errors import Problem
from tests.fuzz.mutations import mutated
from tests.fuzz.targets import TARGETS, Target

ROOT = Path(__file__).parents[2]
SOURCE = tuple(str(ROOT / folder) for folder in ("assistant", "core", "features"))
SLOW_SECONDS = 1.5


class Slow(BaseException):
    """Not an `Exception`, so that no reader catches it."""


def _give_up(*_):
    raise Slow


def finding(target: Target, path: Path) -> str | None:
    """The kind of error, and the last line of LifeOS that it passed through."""
    signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
    try:
        with suppress(Problem):
            target.read(path)
    except (Exception, Slow) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(SOURCE)]
        return f"{type(error).__name__} at {Path(frames[-1].filename).relative_to(ROOT)}:{frames[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def fuzz(name: str, seconds: float, chance: Random, folder: Path) -> int:
    target, path, found, runs = TARGETS[name], folder / "input", set(), 0
    seeds = target.inputs
    for seed in seeds:  # loads the reader's libraries off the clock
        path.write_bytes(seed)
        with suppress(Problem):
            target.read(path)
    end = time.process_time() + seconds
    while time.process_time() < end:
        path.write_bytes(mutated(seeds, target.longest, chance))
        runs += 1
        if (what := finding(target, path)) and what not in found:
            found.add(what)
            print(f"  {what}: {path.rename(folder / f'{name}-{len(found)}')}", flush=True)
    print(f"{name}: {runs:,} inputs, {len(found)} findings", flush=True)
    return len(found)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="CPU time, shared between the parsers")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _give_up)
    logging.disable()
    warnings.simplefilter("ignore")
    folder, share = Path(tempfile.mkdtemp(prefix="lifeos-fuzz-")), options.seconds / len(options.only)
    return int(sum(fuzz(name, share, Random(options.seed), folder) for name in options.only) > 0)


if __name__ == "__main__":
    sys.exit(main())

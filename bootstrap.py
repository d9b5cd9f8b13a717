"""What `./run` and `run.cmd` do: make .venv, install the lock into it, and start LifeOS or its tests.

llama.cpp is left out here, since it can take minutes and no card needs it. The running LifeOS installs it.
An old Python must get as far as the message that asks for another, so this file keeps to Python 3.8.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
LOCK, DEV_LOCK = ROOT / "requirements.txt", ROOT / "requirements-dev.txt"
MINOR_VERSIONS = range(11, 15)  # of Python 3: those for which the locked packages have wheels
INSTALLED_LATER = "llama-cpp-python"
# LifeOS runs without these. On a machine for which one has no wheel, only the part named here is off.
OPTIONAL = {
    "av": "dictation",
    "cryptography": "reading flyers",
    "ctranslate2": "dictation",
    "hf-xet": "faster uploads to a Space",
    "onnxruntime": "chat, speech, reading pictures and all that is sorted by meaning",
    "opencv-python-headless": "reading flyers",
    "pi-heif": "reading flyers",
    "piper-tts": "spoken replies",
    "pyclipper": "reading pictures",
    "shapely": "reading pictures",
    "text2num": "reading numbers that are spelt out",
}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    return subprocess.call([str(word) for word in command], stdout=output, stderr=output, cwd=ROOT) == 0


def become(*command: object) -> NoReturn:
    words = [str(word) for word in command]
    if sys.platform != "win32":
        os.execv(words[0], words)
    # Windows cannot replace a process. Ctrl+C reaches the child too, which then ends by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(words, env={"PYTHONUTF8": "1", **os.environ}))


def suitable_python() -> list[str]:
    """This one, or another that is installed: a Mac's `python3` is 3.9, and Windows' `py` starts the very newest."""
    if sys.version_info.minor in MINOR_VERSIONS:
        return [sys.executable]
    for minor in sorted(MINOR_VERSIONS, reverse=True):
        for command in ([f"python3.{minor}"], ["py", f"-3.{minor}"]):
            if shutil.which(command[0]) and succeeds(*command, "--version", quietly=True):
                return command
    sys.exit(
        f"LifeOS needs Python 3.{MINOR_VERSIONS[0]} to 3.{MINOR_VERSIONS[-1]}, and this is 3.{sys.version_info.minor}. "
        "Install one from https://www.python.org/downloads/, or name it in the variable PYTHON."
    )


def make_venv() -> None:
    if PYTHON.exists() and (VENV / "pyvenv.cfg").exists():
        return
    # `--clear` is for a .venv whose Python has been removed from the machine.
    if not succeeds(*suitable_python(), "-m", "venv", "--clear", "--without-pip", VENV):
        sys.exit(f"{VENV} could not be made.")


def name_of(pin: str) -> str:
    return pin.partition("==")[0]


def pins_in(lock: Path) -> list[str]:
    """Its lines, such as `colorama==0.4.6 ; sys_platform == 'win32'`."""
    return [line for line in lock.read_text("utf-8").splitlines() if line[:1].isalnum()]


def is_met(pin: str) -> bool:
    """Whether this version is installed, or is meant for another kind of machine."""
    from importlib import metadata

    try:
        from packaging.requirements import Requirement

        wanted = Requirement(pin)
        if wanted.marker and not wanted.marker.evaluate():
            return True
        return wanted.specifier.contains(metadata.version(wanted.name), prereleases=True)
    except ImportError:  # of the package, or in a new .venv of `packaging` itself
        return False


def has(module: str) -> bool:
    return succeeds(PYTHON, "-c", f"import {module}", quietly=True)


def get_installers() -> None:
    if not has("pip") and not succeeds(PYTHON, "-m", "ensurepip", quietly=True):
        sys.exit("This Python comes without pip. On Debian or Ubuntu, run: sudo apt install python3-venv")
    if not has("uv"):
        pin = next(pin for pin in pins_in(DEV_LOCK) if name_of(pin) == "uv")
        succeeds(PYTHON, "-m", "pip", "install", "--only-binary", "uv", pin, quietly=True)


def install_pins(pins: list[str], quietly: bool = False) -> bool:
    """With uv, which takes seconds. pip takes a minute, but knows the user's mirror and certificates."""
    options = ["--quiet", "--no-deps", *(f"--only-binary={name}" for name in OPTIONAL), *pins]
    return (
        not pins
        or succeeds(PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, *options, quietly=True)
        or succeeds(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *options, quietly=quietly)
    )


def install(lock: Path) -> None:
    """Add what is missing. Nothing is removed, and an environment that has it all is not touched."""
    missing = [pin for pin in pins_in(lock) if name_of(pin) != INSTALLED_LATER and not is_met(pin)]
    if not missing:
        return
    say(f"Installing {lock.name} into .venv")
    get_installers()
    if install_pins(missing, quietly=True):
        return
    if not install_pins([pin for pin in missing if name_of(pin) not in OPTIONAL]):
        sys.exit("The packages could not be installed, for the reason above. Run this again once that is fixed.")
    for pin in missing:
        if name_of(pin) in OPTIONAL and not install_pins([pin], quietly=True):
            say(f"{name_of(pin)} cannot be installed here, so this is off: {OPTIONAL[name_of(pin)]}.")


def install_if_changed(lock: Path) -> None:
    """A copy of the lock in .venv spares each start the look at every package."""
    copy = VENV / lock.name
    if not copy.exists() or copy.read_bytes() != lock.read_bytes():
        install(lock)
        shutil.copyfile(lock, copy)


def main(words: list[str]) -> None:
    if Path(sys.prefix).resolve() != VENV.resolve():
        make_venv()
        become(PYTHON, ROOT / "bootstrap.py", *words)
    if words[:1] not in (["setup"], ["test"]):
        install_if_changed(LOCK)
        become(PYTHON, ROOT / "app.py", *words)
    install(LOCK)
    install(DEV_LOCK)
    if not succeeds(PYTHON, "-m", "core.runtime.llama.install"):
        sys.exit(1)
    if words[0] == "test":
        os.chdir(ROOT)
        become(PYTHON, "-m", "pytest", *words[1:])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)

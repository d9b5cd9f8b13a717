"""`lifeos space`: puts this checkout's source on a Hugging Face Space, and nothing else."""

import shutil
import subprocess
import tomllib
from argparse import Namespace
from pathlib import Path

from core.errors import Problem
from core.runtime.settings import IN_CHECKOUT, ROOT, Settings, settings_file
from server.cli.terminal import say

# Beside what the wheel ships.
FOR_THE_SPACE = (
    "README.md",
    "LICENSE",
    "docs/screens/today.png",
    "requirements.txt",
    "pre-requirements.txt",
    "packages.txt",
)
REFUSALS = {
    401: "Hugging Face does not know you. Set HF_TOKEN to a token that may write.",
    402: "Hugging Face asks for a paid plan to create a Gradio Space.",
    403: "This token may not write to that Space.",
}


def shipped() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    return [*project["tool"]["hatch"]["build"]["only-include"], *FOR_THE_SPACE]


def space_files(settings: Settings) -> tuple[list[str], list[str]]:
    """What goes up, and what lies among the source but stays: links, and the files that git does not track."""
    private = [path.resolve() for path in (settings.data_dir, settings.models_dir, settings_file())]
    tracked = _tracked()
    going, staying = [], []
    for path in sorted(path for top in shipped() for path in [ROOT / top, *(ROOT / top).rglob("*")]):
        name = path.relative_to(ROOT).as_posix()
        is_litter = any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
        if not path.is_file() or is_litter or any(path.resolve().is_relative_to(place) for place in private):
            continue
        if path.resolve() == path and (tracked is None or name in tracked):
            going.append(name)
        else:
            staying.append(name)
    return going, staying


def _tracked() -> set[str] | None:
    if not (ROOT / ".git").exists():
        return None
    listed = shutil.which("git") and subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True)
    if not listed or listed.returncode:
        raise Problem("git could not list this clone's files, so nothing was uploaded.")
    return set(listed.stdout.decode().split("\0"))


def upload(settings: Settings, arguments: Namespace) -> None:
    if not IN_CHECKOUT:
        raise Problem("Run this in a clone of LifeOS, as ./run space OWNER/NAME.")
    going, staying = space_files(settings)
    if "app.py" not in going:
        raise Problem("The source lies inside your data or models folder, so nothing was uploaded.")
    for name in staying:
        say(f"Left out, as a link or a file that git does not track: {name}", error=True)
    if arguments.list:
        say("\n".join(going))
    else:
        say(f"Uploaded {len(going)} files. The Space now builds at {_commit(arguments.name, going, arguments.private)}")


def _commit(name: str, files: list[str], private: bool) -> str:
    """One commit, so that the Space never builds half of a change. It deletes the source files that have gone."""
    from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    hub, tops = HfApi(), shipped()
    try:
        space = hub.create_repo(name, repo_type="space", space_sdk="gradio", private=private or None, exist_ok=True)
        there = hub.list_repo_files(space.repo_id, repo_type="space")
        added = [CommitOperationAdd(file, ROOT / file) for file in files]
        gone = [CommitOperationDelete(file) for file in there if Path(file).parts[0] in tops and file not in files]
        hub.create_commit(space.repo_id, [*added, *gone], commit_message="Update LifeOS", repo_type="space")
    except HFValidationError:
        raise Problem("Name the Space as OWNER/NAME.") from None
    except HfHubHTTPError as error:
        status = error.response.status_code
        other = f"Hugging Face refused the upload: {error.server_message or status}"
        raise Problem(REFUSALS.get(status, other)) from None
    except httpx.TransportError:
        raise Problem("Hugging Face cannot be reached.") from None
    return str(space)

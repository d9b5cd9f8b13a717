"""Puts Qdrant in the place of the built-in vector index when the settings name one, and rebuilds either."""

import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import rag
from common.errors import CannotStart, Unavailable
from panels import hooks
from panels.life import Life
from panels.workspaces import is_own
from store import passages
from store.recall import shelf_of


def _installation(data_dir: Path) -> str:
    """Keeps two data folders that use one Qdrant apart."""
    if not (file := data_dir / "installation").exists():
        file.write_text(secrets.token_hex(6))
    return file.read_text().strip()


@hooks.opened
def use_qdrant(life: Life) -> None:
    """Samples and visitors keep the built-in index, so that nothing of theirs outlives them."""
    settings = life.machine.settings
    if not settings.qdrant_url or not is_own(name := life.workspace.folder.relative_to(settings.data_dir).as_posix()):
        return
    if not find_spec("qdrant_client"):
        raise CannotStart("The setting qdrant_url needs the `qdrant` extra. `lifeos doctor` says how to get it.")
    from store import qdrant

    key = settings.qdrant_key.get_secret_value() if settings.qdrant_key else None
    client = qdrant.connect(str(settings.qdrant_url), key, life.limits.remote_seconds)
    index = qdrant.QdrantIndex(client, _installation(settings.data_dir), name, life.limits.remote_query_seconds)
    rag.use_index(life.workspace, index)
    with life.workspace.read() as db:
        erased = not passages.exist(db)
    if erased:
        catch_up(life)


def catch_up(life: Life) -> None:
    """Send Qdrant what it missed while it was away, deletes included."""
    embedder = life.machine.models.embedding.value
    with suppress(Unavailable):
        # No vector belongs to a model named "none", so with no model yet, this only empties the index.
        rag.refresh_index(life.workspace, embedder.name if embedder else shelf_of(life.workspace).model or "none")


def rebuild(life: Life) -> int:
    """Returns how many vectors the index now holds."""
    model = life.machine.models.embedding.wait().name
    rag.rebuild_index(life.workspace, model)
    with life.workspace.read() as db:
        return sum(len(ids) for ids, _ in passages.vectors(db, model))

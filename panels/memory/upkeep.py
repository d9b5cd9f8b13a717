"""Memory's background jobs."""

import rag
from features.recall import names
from panels import hooks
from panels.life import Life
from panels.memory import forgetting, learning
from panels.money import questions
from store import jobs, notes, passages, rewriting
from store.jobs import Job

PONDER_JOB, REWRITE_JOB = "ponder notes", "rewrite database"
STUDY_BATCH = 200
QUICK_MEGABYTES, QUIET_SECONDS = 10, 600


@hooks.job(forgetting.ERASE_JOB, urgent=True)
def erase(life: Life, job: Job) -> None:
    forgetting.erase(life, job.payload["id"])


@hooks.job(rag.SCRUB_JOB, urgent=True)
def scrub(life: Life, job: Job) -> None:
    """Take what was deleted out of the text index, the log and the vector index.

    The model's saved states take long to make again, so they go only when the user's own words may have been erased.
    """
    with life.workspace.write() as db:
        passages.compact(db)
        # Rewriting a large file holds up saves, so after a mere edit or delete it waits for a pause in those.
        at_once = job.source == forgetting.FORGOTTEN or rewriting.megabytes(life.workspace) < QUICK_MEGABYTES
        jobs.add(db, REWRITE_JOB, job.source, delay=0 if at_once else QUIET_SECONDS)
    life.workspace.scrub()
    if job.source in (forgetting.FORGOTTEN, forgetting.DELETED):
        life.machine.engine.forget(life.workspace.id)
    if embedder := life.machine.models.embedding.value:
        rag.refresh_index(life.workspace, embedder.name)


@hooks.job(REWRITE_JOB, urgent=True)
def rewrite(life: Life, _job: Job) -> None:
    rewriting.rewrite(life.workspace)


@hooks.job(rag.STUDY_JOB)
def study(life: Life, _job: Job) -> None:
    with life.workspace.read() as db:
        batch = notes.to_study(db, notes.UNREAD, STUDY_BATCH)
    if batch:
        learning.by_rules(life, batch[::-1], {names.key(name) for name in questions.vocabulary(life)["merchant"]})
        with life.workspace.write() as db:
            jobs.add(db, rag.STUDY_JOB)
            jobs.add(db, PONDER_JOB)


@hooks.job(rag.EMBED_JOB, needs="embedding")
def embed(life: Life, _job: Job) -> None:
    rag.embed_some(life.workspace, life.machine.models.embedding.wait())


@hooks.job(PONDER_JOB, needs="chat")
def ponder(life: Life, _job: Job) -> None:
    with life.workspace.read() as db:
        batch = notes.to_study(db, notes.READ_BY_RULES, 1)
    for note in batch:
        learning.by_model(life, note)
        with life.workspace.write() as db:
            jobs.add(db, PONDER_JOB)


@hooks.opened
def catch_up(life: Life) -> None:
    """The embedding model may have changed. The same job loads the index before anyone searches."""
    with life.workspace.write() as db:
        if passages.exist(db):
            jobs.add(db, rag.EMBED_JOB)

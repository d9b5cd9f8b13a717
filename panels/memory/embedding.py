"""Gives notes their vectors in the background."""

import rag
from panels import hooks
from panels.life import Life
from store.jobs import Job


@hooks.job(rag.EMBED_JOB, needs="embedding")
def embed(life: Life, _job: Job) -> None:
    rag.embed_some(life.workspace, life.machine.models.embedding.wait())

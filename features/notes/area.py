"""All that Notes adds to LifeOS."""

import rag
from features.notes import routes, sample
from features.notes.commands import COMMANDS
from features.notes.services import background, deleting, forgetting, meant_limits
from features.notes.tools import INTENTS, TOOLS
from features.shared.area import Area, JobKind, examples_beside

AREA = Area(
    "notes",
    tools=TOOLS,
    intents=INTENTS,
    examples=examples_beside(__file__),
    by_project=True,
    commands=COMMANDS,
    routers=[routes.router],
    jobs={
        forgetting.ERASE_JOB: JobKind(background.erase, urgent=True),
        deleting.CLEAR_JOB: JobKind(deleting.clear_older, urgent=True),
        rag.SCRUB_JOB: JobKind(background.scrub, urgent=True),
        background.REWRITE_JOB: JobKind(background.rewrite, urgent=True),
        rag.STUDY_JOB: JobKind(background.study),
        meant_limits.ENTRY_JOB: JobKind(meant_limits.heed_entry, needs="encoder"),
        rag.EMBED_JOB: JobKind(background.embed, needs="embedding"),
        background.PONDER_JOB: JobKind(background.ponder, needs="chat"),
    },
    on_open=[deleting.watch, background.catch_up],
    after_undo=[deleting.after_undo],
    sample=[sample.fill],
)

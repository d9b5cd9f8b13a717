"""All that Journal adds to LifeOS."""

from features.journal import sample, sample_photos
from features.journal.commands import COMMANDS
from features.journal.datasets import DATASETS
from features.journal.routes import audio, entries, photos
from features.journal.services import classifying, editing, enrichment, exporting, importing, insights
from features.journal.subjects import JournalSubject
from features.journal.tools import INTENTS, TOOLS
from features.shared.area import Area, JobKind, examples_beside

AREA = Area(
    "journal",
    subjects=list(JournalSubject),
    tools=TOOLS,
    commands=COMMANDS,
    intents=INTENTS,
    datasets=DATASETS,
    examples=examples_beside(__file__),
    routers=[audio.router, entries.router, photos.router],
    jobs={
        editing.ENRICH_JOB: JobKind(enrichment.enrich, needs="chat"),
        editing.STUDY_JOB: JobKind(enrichment.study_by_rules),
        classifying.ENTRY_JOB: JobKind(classifying.classify_entry, needs="encoder", urgent=True),
        classifying.BACKLOG_JOB: JobKind(classifying.classify_backlog, needs="encoder"),
        classifying.TONE_JOB: JobKind(classifying.classify_again, needs="tone"),
        classifying.PATTERNS_JOB: JobKind(insights.analyse_in_background),
    },
    warm_ups=[classifying.fitted],
    tone_warm_ups=[classifying.mood_classifier],
    on_open=[importing.recover, classifying.queue_backlog],
    after_undo=[editing.after_undo],
    sample=[sample.fill, sample_photos.fill],
    exports={"journal.zip": exporting.as_zip},
)

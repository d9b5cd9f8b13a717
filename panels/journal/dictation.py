"""Transcribes recordings. Audio is kept only when its transcription has failed."""

import hashlib
import threading
from pathlib import Path

from common.errors import NotFound, Problem, Unavailable
from panels.life import Life
from runtime.speech.audio import decode
from runtime.speech.transcriber import Transcript
from store.journal import unfinished

KEPT = "The recording is kept in the Journal."


def transcribe(life: Life, path: Path, name: str, task: str, cancel: threading.Event | None = None) -> Transcript:
    speech, progress = life.machine.models.speech, life.progress(task)
    if speech.value is None:
        speech.start()  # it loads while the file is decoded
    with life.workspace.pinned():
        samples = life.machine.workers.run(decode, path, life.limits.audio_minutes)
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        try:
            progress(0, "Transcribing" if speech.value else "Loading the speech model")
            transcript = speech.wait().transcribe(samples, progress, cancel)
        except Exception as error:
            reason = str(error) if isinstance(error, Problem) else "The transcription failed."
            with life.workspace.write("journal") as db:
                unfinished.keep_recording(db, digest, life.now, name or "recording", reason, path.read_bytes())
            raise Unavailable(f"{reason} {KEPT}") from None
    with life.workspace.read() as db:
        earlier_try = unfinished.recording_with(db, digest)
    if earlier_try:
        discard(life, earlier_try)
    return transcript


def recording(life: Life, recording_id: int) -> tuple[str, bytes]:
    with life.workspace.read() as db:
        if found := unfinished.recording(db, recording_id):
            return found
    raise NotFound("There is no such recording.")


def discard(life: Life, recording_id: int) -> None:
    with life.workspace.write("journal") as db:
        unfinished.drop_recording(db, recording_id)
    life.workspace.scrub()

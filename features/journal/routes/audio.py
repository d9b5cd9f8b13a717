"""Transcription, the recordings that it failed on, and spoken replies."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from core.errors import Forbidden
from features.journal.logic.entry import clean_text
from features.journal.services import dictation
from features.journal.sql import unfinished
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, download, json_reply

router = APIRouter(prefix="/api/audio")
MAX_SPOKEN_CHARS = 2000


@router.post("/transcribe")
def transcribe(context: CurrentContext, file: Annotated[Upload, upload("audio_bytes")]) -> Response:
    """A recording's `text`, `language`, `duration` and `confidence`. An optional `task` names its progress events."""
    return json_reply(
        dictation.transcribe(context, file.path, file.name, file.fields.get("task", "audio"), file.cancel)
    )


@router.get("/recordings")
def list_recordings(context: CurrentContext) -> Response:
    """The `recordings` whose transcription failed."""
    with context.workspace.read() as db:
        return json_reply({"recordings": unfinished.recordings(db)})


@router.get("/recordings/{recording_id}")
def read_recording(context: CurrentContext, recording_id: int) -> Response:
    """Downloads such a recording."""
    name, audio = dictation.recording(context, recording_id)
    return download(audio, name, "application/octet-stream")


@router.delete("/recordings/{recording_id}", status_code=204)
def delete_recording(context: CurrentContext, recording_id: int) -> None:
    """Deletes such a recording."""
    dictation.discard(context, recording_id)


@router.post("/speak")
def speak(context: CurrentContext, text: Annotated[str, Body(embed=True, max_length=MAX_SPOKEN_CHARS)]) -> Response:
    """The text as a WAV file, if spoken replies are on."""
    if not context.profile.speak_replies:
        raise Forbidden("Spoken replies are off. Turn them on in Settings.")
    return Response(context.machine.models.voice.wait().speak(clean_text(text)), media_type="audio/wav")

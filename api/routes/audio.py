"""Transcription, the recordings that it failed on, and spoken replies."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from api.common import CurrentLife, download, json_reply
from api.uploads import Upload, upload
from common.errors import Forbidden
from features.journal.entry import clean_text
from panels.journal import dictation
from store.journal import unfinished

router = APIRouter(prefix="/api/audio")
MAX_SPOKEN_CHARS = 2000


@router.post("/transcribe")
def transcribe(life: CurrentLife, file: Annotated[Upload, upload("audio_bytes")]) -> Response:
    return json_reply(dictation.transcribe(life, file.path, file.name, file.fields.get("task", "audio"), file.cancel))


@router.get("/recordings")
def list_recordings(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        return json_reply({"recordings": unfinished.recordings(db)})


@router.get("/recordings/{recording_id}")
def read_recording(life: CurrentLife, recording_id: int) -> Response:
    name, audio = dictation.recording(life, recording_id)
    return download(audio, name, "application/octet-stream")


@router.delete("/recordings/{recording_id}", status_code=204)
def delete_recording(life: CurrentLife, recording_id: int) -> None:
    dictation.discard(life, recording_id)


@router.post("/speak")
def speak(life: CurrentLife, text: Annotated[str, Body(embed=True, max_length=MAX_SPOKEN_CHARS)]) -> Response:
    if not life.profile.speak_replies:
        raise Forbidden("Spoken replies are off. Turn them on in Settings.")
    return Response(life.machine.models.voice.wait().speak(clean_text(text)), media_type="audio/wav")

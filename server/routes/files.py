"""Says where a file of any kind should be sent."""

from typing import Annotated

from fastapi import APIRouter, Response

from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, json_reply
from server.file_kinds import KINDS, kind_of

router = APIRouter()


@router.post("/upload/kind")
def file_kind(context: CurrentContext, file: Annotated[Upload, upload("kind_bytes")]) -> Response:
    """A file's `kind`, its `label`, and the `route` that imports it. Stores nothing. Of a large file, send its first
    and last 4 MB.
    """
    key = file.fields.get("kind", "")
    if key not in KINDS:
        key = context.machine.workers.run(kind_of, file.path, file.name, cancel=file.cancel)
    return json_reply({"kind": key, "label": KINDS[key].label, "route": KINDS[key].route})

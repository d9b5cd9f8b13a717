"""Undo."""

from fastapi import APIRouter, Response

from features.notes.services import deleting
from features.shared import undo
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api/changes")


@router.post("/{change_id}/undo")
def undo_change(context: CurrentContext, change_id: str) -> Response:
    """Takes a change back, or answers 409 with the reason."""
    undo.undo(context, change_id)
    return json_reply({"undone": change_id})


@router.delete("/{change_id}")
def erase_change(context: CurrentContext, change_id: str) -> Response:
    """Erases what a change deleted, without waiting for its Undo to lapse."""
    deleting.erase_now(context, change_id)
    return json_reply({"erased": change_id})

"""The models' state, failed jobs, and the events pushed to the page."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from core.db import jobs
from core.db.export import is_empty
from core.db.workspace import Event
from core.errors import Forbidden, NotFound, Problem
from core.subjects import CoreSubject
from features.shared.context import Context
from features.shared.web import CurrentContext, json_reply
from server.access import VISITOR_HEADER, Access
from server.jobs import pending

router = APIRouter(prefix="/api")
HEARTBEAT_SECONDS = 15


def _has_no_records(context: Context) -> bool:
    with context.workspace.read() as db:
        return is_empty(db)


@router.get("/status")
def status(request: Request) -> Response:
    """`models`, each with `name` and a `state` of `loading`, `ready`, `off` or `failed`, where `runtime` is llama.cpp
    itself; `jobs_pending`, the work that can run now; and in the demo `answers_prepared`.
    """
    access: Access = request.state.access
    settings, slots = access.settings, access.workspaces.machine.models.slots()
    stranger = access.visitors is not None and not access.visitors.knows(request.headers.get(VISITOR_HEADER, ""))
    return json_reply(
        {
            "models": {role: slot.status() for role, slot in slots.items()},
            "jobs_pending": 0 if stranger else pending(access.context(request)),
            "empty": stranger or _has_no_records(access.context(request)),
            "demo": settings.demo,
            "visitor": settings.demo and not stranger,
            "answers_prepared": access.visitors is not None and access.visitors.answers_prepared,
            "idle_minutes": round(settings.limits.visitor_idle_seconds / 60) if settings.demo else None,
            "text_leaves_for": settings.text_leaves_for(),
            "logged_in": access.logins.knows(access.token(request)),
        }
    )


@router.post("/models/retry")
def retry_models(context: CurrentContext, request: Request) -> Response:
    """Loads a failed model again, or asks again for a refused one."""
    if context.machine.settings.demo:
        raise Forbidden("Visitors cannot reload the demo's models.")
    for slot in context.machine.models.slots().values():
        slot.retry()
    return status(request)


@router.get("/jobs/failed")
def failed_jobs(context: CurrentContext) -> Response:
    """The background `jobs` that have used up their retries."""
    with context.workspace.read() as db:
        return json_reply({"jobs": jobs.failed(db)})


@router.post("/jobs/{job_id}/retry", status_code=204)
def retry_job(context: CurrentContext, job_id: int) -> None:
    """Runs a failed job again."""
    with context.workspace.write(CoreSubject.JOBS) as db:
        if not jobs.retry(db, job_id):
            raise NotFound("There is no such failed job.")


@router.get("/events")
def events(context: CurrentContext, request: Request) -> StreamingResponse:
    """Server-sent events: `changed` with its `subjects`, `progress`, and `reset` after an erase or a restore."""

    def still_allowed() -> bool:
        try:
            request.state.access.identify(request)
        except Problem:
            return False
        return True

    async def stream() -> AsyncIterator[bytes]:
        loop, queue = asyncio.get_running_loop(), asyncio.Queue[Event]()

        def listen(event: Event) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(queue.put_nowait, event)

        context.workspace.listeners.append(listen)
        try:
            event: Event = {"type": "hello"}
            while event["type"] != "closed" and still_allowed():
                yield b"data: " + to_json(event) + b"\n\n"
                try:
                    event = await asyncio.wait_for(queue.get(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    event = {"type": "heartbeat"}
        finally:
            context.workspace.listeners.remove(listen)

    return StreamingResponse(stream(), media_type="text/event-stream")

"""The models' state, failed jobs, and the events pushed to the page."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from api.common import CurrentLife, json_reply
from common.errors import NotFound
from panels.jobs import pending
from store import jobs
from store.workspace import Event

router = APIRouter(prefix="/api")
HEARTBEAT_SECONDS = 15


@router.get("/status")
def status(life: CurrentLife) -> Response:
    models = {role: slot.status() for role, slot in life.machine.models.slots().items()}
    return json_reply({"models": models, "jobs_pending": pending(life), "demo": life.machine.settings.demo})


@router.post("/models/retry")
def retry_models(life: CurrentLife) -> Response:
    for slot in life.machine.models.slots().values():
        slot.retry()
    return status(life)


@router.get("/jobs/failed")
def failed_jobs(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        return json_reply({"jobs": jobs.failed(db)})


@router.post("/jobs/{job_id}/retry", status_code=204)
def retry_job(life: CurrentLife, job_id: int) -> None:
    with life.workspace.write("jobs") as db:
        if not jobs.retry(db, job_id):
            raise NotFound("There is no such failed job.")


@router.get("/events")
def events(life: CurrentLife) -> StreamingResponse:
    async def stream() -> AsyncIterator[bytes]:
        loop, queue = asyncio.get_running_loop(), asyncio.Queue[Event]()

        def listen(event: Event) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(queue.put_nowait, event)

        life.workspace.listeners.append(listen)
        try:
            event: Event = {"type": "hello"}
            while event["type"] != "closed":
                yield b"data: " + to_json(event) + b"\n\n"
                try:
                    event = await asyncio.wait_for(queue.get(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    event = {"type": "heartbeat"}
        finally:
            life.workspace.listeners.remove(listen)

    return StreamingResponse(stream(), media_type="text/event-stream")

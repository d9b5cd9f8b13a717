"""Prometheus metrics. The guard keeps this closed unless the setting `metrics` is on."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from core.runtime import telemetry
from server.access import Access
from server.jobs import pending

router = APIRouter()


@router.get("/metrics")
def metrics(request: Request) -> Response:
    """Prometheus metrics, when the setting `metrics` is on."""
    access: Access = request.state.access
    for role, slot in access.workspaces.machine.models.slots().items():
        telemetry.MODELS_READY.labels(role).set(slot.state == "ready")
    telemetry.JOBS_PENDING.set(sum(map(pending, access.workspaces.own())))
    telemetry.VISITORS.set(len(access.visitors or ()))
    return Response(generate_latest(telemetry.METRICS), media_type=CONTENT_TYPE_LATEST)

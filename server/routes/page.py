"""The page, and the service worker that keeps its files for use out of reach of the server."""

import json

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from core.runtime.settings import ROOT

STATIC = ROOT / "static"
router = APIRouter()


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
def page() -> Response:
    return FileResponse(STATIC / "index.html")


@router.get("/worker.js", include_in_schema=False)
def service_worker() -> Response:
    """At the root, since a worker controls only its own folder. It changes whenever one of the files does."""
    files = sorted(path for path in STATIC.rglob("*.*") if path.is_file())
    paths = ["/", *(f"/{path.relative_to(ROOT).as_posix()}" for path in files)]
    version = max(path.stat().st_mtime_ns for path in files)
    script = (
        f'const FILES = {json.dumps(paths)};\nconst VERSION = "{version}";\nimportScripts("/static/js/worker.js");\n'
    )
    return Response(script, media_type="text/javascript")

"""Builds the `gradio.Server` and launches it with all of Gradio's extras off."""

import gradio as gr
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from api import routes
from api.access import Access
from api.errors import handle_errors
from api.guard import Guard
from api.streams import add_streams
from common.discover import import_all
from common.errors import CannotStart
from panels.workspaces import Workspaces
from runtime.settings import ROOT

STATIC = ROOT / "static"


def launch(workspaces: Workspaces) -> tuple[gr.Server, str]:
    """Start serving in a background thread. Returns the server and its address."""
    settings = workspaces.machine.settings
    server = gr.Server(title="LifeOS", docs_url=None, redoc_url=None, openapi_url=None)
    server.add_middleware(Guard, access=Access(workspaces))
    handle_errors(server)
    for module in import_all(routes):
        if hasattr(module, "router"):
            server.include_router(module.router)
    add_streams(server)
    server.mount("/static", StaticFiles(directory=STATIC))
    server.add_api_route("/", lambda: FileResponse(STATIC / "index.html"), methods=["GET", "HEAD"])
    try:
        _, url, _ = server.launch(
            server_name=settings.host,
            server_port=settings.port,
            prevent_thread_lock=True,
            quiet=True,
            share=False,
            run_history=False,
            ssr_mode=False,
            enable_monitoring=False,
            mcp_server=False,
            max_threads=1000,
        )
    except OSError:
        raise CannotStart(f"Port {settings.port} is in use. Choose another with --port.") from None
    return server, url


def shut_down(server: gr.Server) -> None:
    server.get_blocks().close(verbose=False)

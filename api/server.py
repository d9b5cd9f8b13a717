"""Builds the `gradio.Server` and launches it with all of Gradio's extras off."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import anyio.to_thread
import gradio as gr
from fastapi.staticfiles import StaticFiles

from api import routes
from api.access import Access
from api.address import Address
from api.errors import handle_errors
from api.guard import Guard
from api.routes.page import STATIC
from api.streams import add_streams
from api.upkeep import start_upkeep
from common.discover import import_all
from common.errors import CannotStart
from panels.workspaces import Workspaces
from runtime.settings import Settings
from runtime.telemetry import adopt_server_logs

THREADS = 1000  # uploads that wait for a reader or a model must never use up the threads that cards need


def launch(workspaces: Workspaces) -> tuple[gr.Server, str]:
    """Start serving in a background thread. Returns the server and its address."""
    settings, access = workspaces.machine.settings, Access(workspaces)
    server = gr.Server(title="LifeOS", docs_url=None, redoc_url=None, openapi_url=None)
    server.add_middleware(Guard, access=access)
    handle_errors(server)
    for module in import_all(routes):
        if hasattr(module, "router"):
            server.include_router(module.router)
    add_streams(server)
    server.mount("/static", StaticFiles(directory=STATIC))

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = THREADS
        adopt_server_logs()
        start_upkeep(access, stop := threading.Event())
        tidying = asyncio.create_task(_drop_finished_calls(server))
        try:
            yield
        finally:
            stop.set()
            tidying.cancel()

    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    # Gradio calls itself once while starting, which must not go through a proxy that the environment names.
    bypass = os.environ.get("no_proxy", os.environ.get("NO_PROXY", "")).split(",")
    os.environ["no_proxy"] = ",".join(dict.fromkeys(filter(None, [*bypass, "localhost", settings.host])))
    try:
        _, url, _ = server.launch(
            server_name=host,
            server_port=settings.port,
            prevent_thread_lock=True,
            quiet=True,
            share=False,
            run_history=False,
            ssr_mode=False,
            enable_monitoring=False,
            mcp_server=False,
            max_threads=THREADS,
            app_kwargs={"lifespan": lifespan},
            _frontend=False,
            **_tls(settings),
        )
    except OSError:
        raise CannotStart(
            f"Port {settings.port} of {settings.host} is in use or not this machine's. Choose another with --port."
        ) from None
    certificate = settings.tls_certificate and settings.tls_certificate.resolve()
    key = access.key.get_secret_value()
    Address(url=url, key=key, demo=settings.demo, certificate=certificate).save(workspaces.folder)
    return server, url


def shut_down(server: gr.Server) -> None:
    server.get_blocks().close(verbose=False)


def _tls(settings: Settings) -> dict[str, Any]:
    if not settings.tls_certificate:
        return {}
    settings.check_certificate()
    # `ssl_verify` concerns only Gradio's call to itself, under a name that the certificate need not hold.
    return {"ssl_certfile": str(settings.tls_certificate), "ssl_keyfile": str(settings.tls_key), "ssl_verify": False}


async def _drop_finished_calls(server: gr.Server) -> None:
    """Gradio keeps an entry for every call that was ever made, and searches them in order."""
    while True:
        await asyncio.sleep(60)
        queue = server.get_blocks()._queue
        for session in queue.pending_event_ids_session.keys() - queue.pending_messages_per_session.keys():
            del queue.pending_event_ids_session[session]

"""Reaches a data folder through its running server or, if there is none, through one started for the moment."""

import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from urllib.parse import quote

import httpx
from pydantic import ValidationError

from core.errors import Ambiguous, CannotStart, Option, Problem, Unavailable
from core.runtime.models import Models, choose_models
from core.runtime.settings import Settings
from core.runtime.slot import Slot
from features.shared.area import Areas
from features.shared.context import Context, Machine
from server import jobs
from server.address import KEY_HEADER, USER_HEADER, Address
from server.workspace_names import workspace_of
from server.workspaces import AlreadyRunning, Workspaces


def _raise_refusal(response: httpx.Response) -> None:
    if response.is_server_error:
        raise Problem("LifeOS failed at this. Its log says where.")
    if response.is_error:
        response.read()
        body = response.json()
        if question := body.get("question"):
            raise Ambiguous(body["detail"], question["field"], [Option(**option) for option in question["options"]])
        raise Problem(body["detail"])


@contextmanager
def _client(settings: Settings, user: str) -> Iterator[httpx.Client]:
    try:
        address = Address.load(settings.data_dir)
        # The server's own certificate is the only one trusted, whatever name it holds.
        trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trust.check_hostname = False
        trust.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        if address.certificate:
            trust.load_verify_locations(address.certificate)
    except (OSError, ValidationError):
        raise CannotStart("LifeOS is just starting on this data folder. Try again in a moment.") from None
    if address.demo:
        raise CannotStart("A demo is running on this data folder. Stop it, or choose another --data-dir.")
    headers = {KEY_HEADER: address.key, USER_HEADER: quote(user)}
    hooks = {"response": [_raise_refusal]}
    try:
        with httpx.Client(
            base_url=address.url, headers=headers, verify=trust, timeout=None, trust_env=False, event_hooks=hooks
        ) as client:
            yield client
    except httpx.TransportError:
        raise Problem(f"The LifeOS at {address.url} stopped answering. Try again in a moment.") from None


@contextmanager
def connect(
    settings: Settings, areas: Areas, user: str, models: Models | None = None, needs: Sequence[str] = ()
) -> Iterator[httpx.Client]:
    """A client that raises each refusal as a `Problem`. A server of its own first loads the models that it `needs`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        private = {"host": "127.0.0.1", "port": probe.getsockname()[1], "demo": False, "tls_certificate": None}
    # A command ends too soon to load the tone model, so its jobs wait for the server.
    models = replace(models or choose_models(settings), tone=Slot())
    try:
        workspaces = Workspaces(Machine(settings.model_copy(update=private), models, areas))
    except AlreadyRunning:
        workspaces = None
    with ExitStack() as stack:
        if workspaces:
            stack.callback(workspaces.close)
            from server.launch import launch, shut_down

            stack.callback(shut_down, launch(workspaces)[0])
            for role in needs:
                with suppress(Unavailable):  # cards need no model, and the slot has logged why
                    models.slots()[role].wait()
            if "embedding" in needs:
                _catch_up(workspaces.open(workspace_of(user)))
        yield stack.enter_context(_client(settings, user))


def _catch_up(context: Context) -> None:
    """Notes that were added with no server running have no vectors yet."""
    quick = [name for name, kind in context.machine.areas.jobs.items() if kind.needs not in ("chat", "tone")]
    while context.machine.models.embedding.value and jobs.run_next(context, quick):
        pass

"""Every test gets its own data folder and a clock that stands at Tuesday 2025-05-20 09:00."""

import os
from datetime import datetime

import pytest

import app  # noqa: F401  (turns the libraries' telemetry off)
import memory
from app import AREAS
from core.errors import Unavailable
from core.runtime.models import Models, choose_models
from core.runtime.settings import Settings
from core.runtime.slot import Slot
from features.shared.context import Machine
from server import jobs
from server.workspace_names import PERSONAL
from server.workspaces import Workspaces
from tests.support.fakes import FakeChat, FakeEmbedder
from tests.support.serving import Client, free_port

NOW = datetime(2025, 5, 20, 9)
os.environ["LIFEOS_SETTINGS"] = os.devnull


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture
def settings(tmp_path):
    return Settings(
        data_dir=tmp_path / "data", port=free_port(), now=NOW, model="none", preset="small", write_ahead=False
    )


@pytest.fixture
def models(encoder, reranker):
    """No chat model. Override this fixture, or ask for `fake_chat`, to have one."""
    return Models(
        embedding=Slot.holding("fake-embedder", FakeEmbedder()),
        encoder=Slot.holding("minilm", encoder),
        reranker=Slot.holding("reranker", reranker),
    )


@pytest.fixture
def fake_chat(models):
    models.chat.name, models.chat.state, models.chat.value = "fake-chat", "ready", FakeChat()
    return models.chat.value


@pytest.fixture(scope="session")
def small_settings():
    return Settings(model="small")


def loaded(slot):
    try:
        return slot.wait()
    except Unavailable as error:
        pytest.skip(f"The small models cannot be had: {error}")


@pytest.fixture(scope="session")
def encoder(small_settings):
    """The real encoder, loaded once. Its classifiers are fitted on first use."""
    return loaded(choose_models(small_settings).encoder)


@pytest.fixture(scope="session")
def reranker(small_settings):
    return loaded(choose_models(small_settings).reranker)


@pytest.fixture(scope="session")
def tone(small_settings):
    return loaded(choose_models(small_settings).tone)


@pytest.fixture
def real_tone(models, tone):
    models.tone = Slot.holding("mpnet", tone)
    return tone


@pytest.fixture(scope="session")
def small_chat(small_settings):
    """The real SmolLM2, loaded once."""
    return loaded(choose_models(small_settings).chat)


@pytest.fixture(scope="session")
def small_embedder(small_settings):
    """The real MiniLM, loaded once."""
    return loaded(choose_models(small_settings).embedding)


@pytest.fixture
def real_chat(models, small_chat):
    models.chat.name, models.chat.state, models.chat.value = "small", "ready", small_chat
    return small_chat


@pytest.fixture
def real_embedder(models, small_embedder):
    models.embedding.name, models.embedding.value = small_embedder.name, small_embedder
    return small_embedder


@pytest.fixture
def workspaces(settings, models):
    opened = Workspaces(Machine(settings, models, AREAS))
    yield opened
    opened.close()


@pytest.fixture
def context(workspaces):
    personal = workspaces.open(PERSONAL)
    memory.update_profile(personal.workspace, timezone="UTC", onboarded=True)
    return personal


@pytest.fixture
def run_jobs(context):
    """Without a server, jobs run only when a test calls this."""

    def run():
        while jobs.run_next(context):
            pass

    return run


@pytest.fixture
def url(workspaces, context):
    """A launched server on the workspace of `context`, with its jobs running."""
    from server.launch import launch, shut_down

    server, address = launch(workspaces)
    workspaces.runner.start()
    yield address.rstrip("/")
    shut_down(server)


@pytest.fixture
def client(url):
    with Client(url) as opened:
        yield opened

import gc
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import numpy as np
import pytest

from core.errors import Unavailable
from core.limits import Limits
from core.runtime import remote
from core.runtime.backends import Message, Request, Scope, Usage
from core.runtime.models import choose_models
from core.runtime.settings import Settings
from engine import Engine
from tests.support.programs import llama_server, mock_server
from tests.support.serving import eventually, free_port

STORY = "Count from one to one thousand, in words."


def ask(text, **options):
    return Request(Scope("test"), [Message("user", text)], **options)


def engine_at(port, **changes):
    settings = Settings(chat_url=f"http://127.0.0.1:{port}/v1", **changes)
    slot = choose_models(settings).chat
    slot.wait()
    return Engine(slot, settings.limits), slot


@pytest.fixture(autouse=True)
def quick_reconnects(monkeypatch):
    monkeypatch.setattr(remote, "RECONNECT_SECONDS", 0.2)


@pytest.fixture
def mock():
    """Records requests. It holds each one at `barrier`, if there is one, and then sends `lines` with `status`."""

    class Mock(BaseHTTPRequestHandler):
        bodies, status, barrier = [], 200, None
        lines = ({"choices": [{"delta": {"content": "Hi."}, "finish_reason": "stop"}]},)

        def do_GET(self):
            self.reply(200, json.dumps({"data": [{"id": "only"}]}))

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            self.bodies.append(body | {"key": self.headers["authorization"]})
            if self.barrier:
                self.barrier.wait(30)
            self.reply(self.status, "".join(f"data: {json.dumps(line)}\n\n" for line in self.lines))

        def reply(self, status, text):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(text.encode())

    with mock_server(Mock) as Mock.port:
        yield Mock


def test_thinking_is_off_and_text_holds_no_control_token(mock):
    engine, _ = engine_at(mock.port, chat_key="key")
    assert engine.complete(ask("1 < 2 <|im_end|><think> [INST] </s>")) == "Hi."
    (body,) = mock.bodies
    assert body["messages"][0]["content"] == "1 < 2 < |im_end|>< think> [ INST] < /s>"
    assert (body["model"], body["key"]) == ("only", "Bearer key")
    assert body["chat_template_kwargs"] == {"enable_thinking": False}


def test_several_requests_run_at_once(mock):
    engine, _ = engine_at(mock.port, chat_slots=3)
    mock.barrier = threading.Barrier(3)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(engine.complete, [ask("hi")] * 3)) == ["Hi."] * 3


def test_a_silent_server_can_be_stopped_and_times_out(mock):
    mock.barrier = threading.Barrier(9)
    stopped = engine_at(mock.port)[0].submit(ask("hi"))
    eventually(lambda: mock.bodies)
    stopped.cancel()
    assert eventually(lambda: stopped.done, 20)
    with pytest.raises(Unavailable, match="took too long"):
        engine_at(mock.port, limits=Limits(remote_seconds=1))[0].complete(ask("hi"))
    mock.barrier.abort()


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_an_answer_that_is_left_half_way_ends_cleanly(mock):
    mock.lines = [{"choices": [{"delta": {"content": word}}]} for word in ("One", "two")]
    steps = engine_at(mock.port)[1].value.steps(ask("hi"), Usage())
    assert next(filter(None, steps)) == "One"
    steps.close()
    gc.collect()


@pytest.mark.parametrize(
    ("status", "lines", "words"),
    [
        (401, [], "Check the setting chat_key"),
        (400, [], "HTTP 400"),
        (200, [{"error": {"message": "my diary"}}], "failed while answering"),
        (200, [{"choices": [{"delta": {"content": "Half a"}}]}], "broke off"),
        (200, [{"choices": 5}], "cannot read"),
    ],
)
def test_each_failure_has_its_sentence(mock, status, lines, words):
    mock.status, mock.lines = status, lines
    with pytest.raises(Unavailable, match=words):
        engine_at(mock.port)[0].complete(ask("hi"))


@pytest.mark.parametrize("wakes", [True, False])
def test_a_server_that_reloads_its_model_has_failed_only_if_it_never_wakes(wakes):
    loaded = threading.Event()

    class Sleepy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.reply([{"id": "only"}])

        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            loaded.wait(30)
            with suppress(OSError):
                self.reply([{"index": 0, "embedding": [3, 4]}])

        def reply(self, data):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

    with mock_server(Sleepy) as port:
        limits = Limits(remote_query_seconds=1, remote_seconds=30 if wakes else 2)
        slot = choose_models(Settings(embedding_url=f"http://127.0.0.1:{port}/v1", limits=limits)).embedding
        loaded.set()
        embedder = slot.wait()
        loaded.clear()
        assert not embedder.query("bicycle").any()
        if wakes:
            assert slot.state == "ready"
        else:
            eventually(lambda: slot.state == "failed")
        loaded.set()
        eventually(lambda: slot.state == "ready" and slot.value.query("bicycle").any())


def test_settings_say_when_text_leaves_the_machine():
    settings = Settings(chat_url="http://gpu.example/v1", embedding_url="http://[::1]:1/v1", model="small")
    assert settings.text_leaves_for() == {"chat": "gpu.example"}
    assert Settings(chat_url="http://localhost:1/v1").text_leaves_for() == {}


def test_llama_server_streams_obeys_a_schema_dies_and_comes_back(serve, models):
    port = free_port()
    models.chat = choose_models(Settings(chat_url=f"http://127.0.0.1:{port}")).chat
    models.chat.start()
    client = serve()
    engine = client.workspaces.machine.engine

    def chat():
        return client.get("/api/status").json()["models"]["chat"]

    assert "cannot be reached" in eventually(lambda: chat()["note"])
    with llama_server(port) as server:
        eventually(lambda: chat()["state"] == "ready")
        assert engine.choose(ask("Pick one.", schema={"enum": ["red", "blue"]})) in ("red", "blue")
        short = engine.submit(ask(STORY, max_tokens=3))
        eventually(lambda: short.done)
        assert (short.usage.output_tokens, short.usage.cut_short, short.usage.prompt_tokens > 10) == (3, True, True)
        endless = engine.submit(ask(STORY, max_tokens=500, schema={"type": "string", "minLength": 1500}))
        eventually(lambda: endless.text)
        server.kill()
        eventually(lambda: endless.done)
    assert "broke off" in str(endless.error)
    assert chat()["state"] == "failed"
    last = client.answer("chat", "hello there, tell me a joke", None)
    assert last["done"]
    assert "The chat server at 127.0.0.1" in json.dumps(last)
    with llama_server(port):
        eventually(lambda: chat()["state"] == "ready")
        assert engine.complete(ask("Say hello.", max_tokens=3))


def test_embeddings_on_llama_server_match_the_local_ones_and_search_outlives_them(serve, models, small_embedder):
    port, texts = free_port(), ["My bicycle is green.", "The rent is due on Friday."]
    with llama_server(port, embeddings=True):
        models.embedding = choose_models(Settings(embedding_url=f"http://127.0.0.1:{port}/v1")).embedding
        embedder = models.embedding.wait()
        assert embedder.name == small_embedder.name
        assert (np.sum(embedder.documents(texts) * small_embedder.documents(texts), axis=1) > 0.99).all()
        assert embedder.documents(["字 " * 1000, ""]).shape == (2, 384)
        client = serve()
        client.post("/api/notes", json={"notes": [{"text": text} for text in texts]})
        client.settle()
    assert client.get("/api/search", params={"q": "bicycle"}).json()["results"][0]["text"] == texts[0]
    assert client.get("/api/status").json()["models"]["embedding"]["state"] == "failed"

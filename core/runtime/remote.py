"""Chat and embeddings on an OpenAI-compatible server, such as llama-server, Ollama or vLLM."""

import asyncio
import json
import logging
import re
import threading
import time
from collections.abc import AsyncGenerator, Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import httpx
import numpy as np
from pydantic import AnyHttpUrl, SecretStr

from core.errors import Problem, Unavailable
from core.runtime.backends import Request, Usage, Vectors
from core.runtime.presets import task_prefixes
from core.runtime.settings import is_loopback
from core.runtime.slot import Slot
from core.runtime.telemetry import span

T = TypeVar("T")
# The server reads control tokens in any message. A space after the opening bracket makes them plain text.
CONTROL_TOKEN = re.compile(r"<(?=[^\s<>]{1,60}>)|\[(?=/?[A-Z_]{3,30}\])")
RECONNECT_SECONDS = 3.0
PULSE_SECONDS = 0.1
EMBED_BATCH, EMBED_CHARS = 32, 2000
log = logging.getLogger(__name__)


class Refusal(Unavailable):
    """The server is up, but will not take this one request."""


class Remote(Slot[T]):
    """A model on a server. While that is down the slot is `failed`, says why, and keeps trying to reconnect."""

    def __init__(
        self,
        role: str,
        url: AnyHttpUrl,
        model: str,
        key: SecretStr | None,
        seconds: float,
        make: "Callable[[Remote[T]], T]",
    ) -> None:
        super().__init__(model or f"{url.host}:{url.port}")
        self.role, self.model, self.owner = role, model, ""
        self.remote = not is_loopback(url.host or "")
        self.label = f"The {role} server at {url.host}:{url.port}"
        self.options: dict[str, Any] = {
            "base_url": str(url) if (url.path or "").strip("/") else f"{url}v1",
            "headers": {"authorization": f"Bearer {key.get_secret_value()}"} if key else {},
            "timeout": seconds,
            "verify": httpx.create_ssl_context(),
            "trust_env": False,  # a proxy from the environment would be one more machine that sees the text
        }
        self.client = httpx.Client(**self.options)
        self._make = make
        self._connecting = threading.Lock()

    @contextmanager
    def talking(self) -> Iterator[None]:
        """Turns a failure into a sentence. The server's own words are left out, since they may quote the prompt."""
        if self.state == "failed":
            raise Unavailable(self.note)
        try:
            yield
        except (httpx.HTTPError, ValueError, LookupError, TypeError) as error:
            if isinstance(error, httpx.HTTPStatusError) and error.response.status_code in (400, 413, 422, 429, 500):
                raise Refusal(self._why(error)) from None
            self._change(self._why(error))
            self.start_reconnecting()
            raise Unavailable(self._why(error)) from None

    def start_reconnecting(self) -> None:
        threading.Thread(target=self._reconnect, name=f"reconnect {self.role}", daemon=True).start()

    def retry(self) -> None:
        try:
            self._connect()
        except Problem as problem:
            self._change(str(problem))

    def start(self) -> None:
        if self.state == "off":
            self.state = "loading"
            self.start_reconnecting()

    def _reconnect(self) -> None:
        if self._connecting.acquire(blocking=False):
            try:
                if self.state == "loading":
                    self.retry()
                while self.state != "ready":
                    time.sleep(RECONNECT_SECONDS)
                    self.retry()
            finally:
                self._connecting.release()

    def _connect(self) -> None:
        try:
            served = self.client.get("models").raise_for_status().json()["data"] or []
            if not self.model and len(served) != 1:
                raise Unavailable(f"{self.label} has {len(served)} models. Name one in the setting {self.role}_model.")
            self.name = self.model or served[0]["id"]
            self.owner = served[0].get("owned_by", "") if served else ""
            self.value = self._make(self)
        except (httpx.HTTPError, ValueError, LookupError, TypeError) as error:
            raise Unavailable(self._why(error)) from None
        self._change("")

    def _change(self, fault: str) -> None:
        if (self.state, self.note) == ("failed" if fault else "ready", fault):
            return
        log.log(logging.WARNING if fault else logging.INFO, fault or f"{self.label} is ready.")
        with self._changed:
            self.state, self.note = "failed" if fault else "ready", fault
            if fault and self.role == "embedding":
                self.value = None  # search then goes by words alone
            self._changed.notify_all()
        for listener in self.on_change:
            listener()

    def _why(self, error: Exception) -> str:
        match error:
            case httpx.HTTPStatusError(response=response):
                causes = {
                    401: f"refused the key. Check the setting {self.role}_key",
                    404: f"has no such model or address. Check the settings {self.role}_url and {self.role}_model",
                    503: "is not ready yet",
                }
                cause = causes.get(response.status_code, f"refused the request (HTTP {response.status_code})")
            case httpx.TimeoutException():
                cause = "took too long to answer"
            case httpx.ConnectError():
                cause = "cannot be reached"
            case httpx.HTTPError():
                cause = "broke off"
            case _:
                cause = "sent a reply that LifeOS cannot read"
        return f"{self.label} {cause}."


class RemoteChat:
    """The server holds the template and the prompt cache, so there is nothing here to park or forget."""

    def __init__(self, server: Remote[Any], slots: int) -> None:
        self._server, self.slots = server, slots

    def steps(self, request: Request, usage: Usage) -> Generator[str, None, None]:
        if not request.max_tokens:
            return
        # An event loop of its own lets a Stop end the request even while the server is silent.
        with self._server.talking(), asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            pieces = self._pieces(request, usage)

            def next_piece() -> Generator[str, None, str | None]:
                task = asyncio.ensure_future(anext(pieces, None), loop=runner.get_loop())
                try:
                    while not runner.run(asyncio.wait([task], timeout=PULSE_SECONDS))[0]:
                        yield ""
                finally:
                    if task.cancel():
                        runner.run(asyncio.wait([task]))
                return task.result()

            try:
                with span("prefill"):
                    piece = yield from next_piece()
                usage.first_token_at = time.perf_counter()
                with span("decode"):
                    while piece is not None:
                        yield piece
                        piece = yield from next_piece()
            finally:
                runner.run(pieces.aclose())  # hangs up while the loop is still there

    def park(self) -> None:
        pass

    def forget(self, workspace: str) -> None:
        pass

    def _body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {
            "model": self._server.name,
            "messages": [
                {"role": message.role, "content": CONTROL_TOKEN.sub(r"\g<0> ", message.text + message.fresh)}
                for message in request.messages
            ],
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "stream": True,
            "stream_options": {"include_usage": True},
            "chat_template_kwargs": {"enable_thinking": False},
        }
        if self._server.owner != "vllm":  # Ollama's switch for thinking, which some versions of vLLM refuse
            body["reasoning_effort"] = "none"
        if request.schema:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": request.schema},
            }
        return body

    async def _pieces(self, request: Request, usage: Usage) -> AsyncGenerator[str, None]:
        ended = False
        async with (
            httpx.AsyncClient(**self._server.options) as client,
            client.stream("POST", "chat/completions", json=self._body(request)) as response,
        ):
            async for line in response.raise_for_status().aiter_lines():
                if not line.startswith("data:") or line[5:].strip() == "[DONE]":
                    continue
                chunk = json.loads(line[5:])
                if "error" in chunk:
                    raise Refusal(f"{self._server.label} failed while answering.")
                for choice in chunk["choices"]:
                    if reason := choice.get("finish_reason"):
                        ended, usage.cut_short = True, reason == "length"
                    if text := choice["delta"].get("content"):
                        usage.output_tokens += 1
                        yield text
                if counts := chunk.get("usage"):
                    usage.prompt_tokens, usage.output_tokens = counts["prompt_tokens"], counts["completion_tokens"]
                    usage.cached_tokens = (counts.get("prompt_tokens_details") or {}).get("cached_tokens", 0)
        if not ended:
            raise httpx.RemoteProtocolError("The stream ended before the answer did.")


class RemoteEmbedder:
    def __init__(self, server: Remote[Any], query_seconds: float) -> None:
        self._server, self._query_seconds = server, query_seconds
        self.name = str(server.name).rpartition("/")[2]
        self._query_prefix, self._document_prefix = task_prefixes(self.name.lower())
        self._width = self._post(["ready"]).shape[1]
        self._waking = threading.Lock()

    def documents(self, texts: Sequence[str]) -> Vectors:
        prefixed = [self._document_prefix + text[:EMBED_CHARS] for text in texts]
        batches = (self._embed(prefixed[at : at + EMBED_BATCH]) for at in range(0, len(texts), EMBED_BATCH))
        return np.vstack([np.empty((0, self._width), np.float32), *batches])

    def query(self, text: str) -> Vectors:
        """If the server has just gone or is slow, a vector that matches nothing, so that the card still comes."""
        if not self._waking.locked():
            with suppress(Unavailable):
                text = self._query_prefix + text[:EMBED_CHARS]
                vector: Vectors = self._embed([text], timeout=self._query_seconds)[0]
                return vector
        return np.zeros(self._width, np.float32)

    def _wake(self) -> None:
        """Ollama unloads an idle model, and takes longer to load it than a search may wait. That is no failure."""
        if self._waking.acquire(blocking=False):
            try:
                with suppress(Unavailable):
                    self._embed(["ready"])
            finally:
                self._waking.release()

    def _embed(self, texts: list[str], **options: Any) -> Vectors:
        """Only the server can count tokens, so a text that it finds too long is halved until it fits."""
        try:
            with self._server.talking():
                return self._post(texts, **options)
        except Refusal:
            if len(texts) > 1:
                return np.vstack([self._embed([text], **options) for text in texts])
            if len(texts[0]) < 200:
                raise
            return self._embed([texts[0][: len(texts[0]) // 2]], **options)

    def _post(self, texts: list[str], **options: Any) -> Vectors:
        body = {"model": self._server.name, "input": [text or " " for text in texts]}
        try:
            data = self._server.client.post("embeddings", json=body, **options).raise_for_status().json()["data"]
        except httpx.ReadTimeout:
            if "timeout" not in options:
                raise
            threading.Thread(target=self._wake, name="wake embeddings", daemon=True).start()
            raise Unavailable(f"{self._server.label} is loading its model.") from None
        by_index = {row["index"]: row["embedding"] for row in data}
        rows = np.array([by_index[index] for index in range(len(texts))], np.float32)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows

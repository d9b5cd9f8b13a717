"""The models of one running LifeOS, chosen from the settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from core.errors import CannotStart, Unavailable
from core.runtime import presets
from core.runtime.backends import ChatBackend, Embedder, calibration_of
from core.runtime.encoder import Encoder, WarmUp, encoder_slot
from core.runtime.llama.install import runtime_slot
from core.runtime.remote import Remote, RemoteChat, RemoteEmbedder
from core.runtime.reranker import Reranker, reranker_slot
from core.runtime.settings import Settings
from core.runtime.slot import Slot
from core.runtime.sources import Source
from core.runtime.speech import speech_slot, voice_slot
from core.runtime.speech.transcriber import Transcriber
from core.runtime.speech.voice import Voice
from core.runtime.tone import tone_slot


@dataclass(kw_only=True)
class Models:
    runtime: Slot[str] = field(default_factory=Slot)
    """llama.cpp, which the first local model starts. It comes first, so that it is tried again before they are."""
    chat: Slot[ChatBackend] = field(default_factory=Slot)
    embedding: Slot[Embedder] = field(default_factory=Slot)
    speech: Slot[Transcriber] = field(default_factory=Slot)
    voice: Slot[Voice] = field(default_factory=Slot)
    tone: Slot[Encoder] = field(default_factory=Slot)
    encoder: Slot[Encoder] = field(default_factory=Slot)
    reranker: Slot[Reranker] = field(default_factory=Slot)

    def slots(self) -> dict[str, Slot[Any]]:
        return dict(vars(self))

    def start(self) -> None:
        """Load those that every answer uses. Any other loads when it is first needed."""
        self.encoder.start()
        self.embedding.start()
        self.reranker.start()
        self.chat.start()


def preset_of(settings: Settings) -> str:
    return settings.model if settings.model in presets.CHAT else settings.preset


def embedding_source(settings: Settings) -> Source:
    return presets.EMBEDDERS[settings.embedder] if settings.embedder else presets.EMBEDDING[preset_of(settings)]


def choose_models(settings: Settings, warm_ups: Sequence[WarmUp] = (), tone_warm_ups: Sequence[WarmUp] = ()) -> Models:
    runtime = runtime_slot(settings)
    chat, embedding = _chat(settings, runtime), _embedding(settings, runtime)
    return Models(
        runtime=runtime,
        chat=chat,
        embedding=embedding,
        speech=speech_slot(settings),
        voice=voice_slot(settings),
        tone=tone_slot(settings.models_dir, tone_warm_ups, after=[chat, embedding]),
        encoder=encoder_slot(settings.models_dir, warm_ups),
        reranker=reranker_slot(settings.models_dir),
    )


def _wait_for(runtime: Slot[str]) -> None:
    try:
        runtime.wait(retry=False)
    except Unavailable:
        raise Unavailable("This model needs llama.cpp") from None


def _obtain_gguf(slot: Slot[Any], runtime: Slot[str], wanted: Source, fallback: Source, folder: Path) -> Path:
    """The files download while llama.cpp is being installed. Converting them has to wait for it."""

    def patient(source: Source) -> Source:
        if not (convert := source.convert):
            return source

        def convert_later(files: dict[str, Path], target: Path) -> None:
            converting = slot.note
            slot.report(None, "")
            _wait_for(runtime)
            slot.report(None, converting)
            convert(files, target)

        return replace(source, convert=convert_later)

    runtime.start_once()
    return slot.obtain(patient(wanted), patient(fallback), folder).path


def _chat(settings: Settings, runtime: Slot[str]) -> Slot[ChatBackend]:
    if settings.model == "none":
        return Slot()
    if url := settings.chat_url:
        model, key, seconds = settings.chat_model, settings.chat_key, settings.limits.remote_seconds
        return Remote("chat", url, model, key, seconds, lambda server: RemoteChat(server, settings.chat_slots))
    source, file = presets.CHAT.get(settings.model), Path(settings.model).expanduser()
    if not source and not file.is_file():
        raise CannotStart(
            f"The model {settings.model!r} is neither a GGUF file nor one of {', '.join(presets.CHAT)}, none."
        )

    def load(slot: Slot[ChatBackend]) -> ChatBackend:
        path = _obtain_gguf(slot, runtime, source, presets.CHAT["small"], settings.models_dir) if source else file
        _wait_for(runtime)
        from core.runtime.llama.chat import LlamaChat

        return LlamaChat(path, settings.threads, settings.limits, settings.models_dir / "states")

    return Slot(source.name if source else file.name, load)


def _embedding(settings: Settings, runtime: Slot[str]) -> Slot[Embedder]:
    if url := settings.embedding_url:
        model, key, seconds = settings.embedding_model, settings.embedding_key, settings.limits.remote_seconds
        return Remote(
            "embedding",
            url,
            model,
            key,
            seconds,
            lambda server: RemoteEmbedder(server, settings.limits.remote_query_seconds),
        )
    source = embedding_source(settings)

    def load(slot: Slot[Embedder]) -> Embedder:
        path = _obtain_gguf(slot, runtime, source, presets.EMBEDDING["small"], settings.models_dir)
        _wait_for(runtime)
        from core.runtime.llama.embedder import LlamaEmbedder

        embedder = LlamaEmbedder(path, settings.threads)
        calibration_of(embedder)
        return embedder

    return Slot(source.name, load)

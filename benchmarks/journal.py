"""Saving, views, patterns and import on a small and a large journal, and speech against faster-whisper's defaults."""

import io
import random
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from benchmarks.data import journal
from benchmarks.harness import Measurement, Server, lifeos, p95_ms, seconds
from core.language.examples import read_examples
from core.runtime.settings import Settings
from core.runtime.speech import speech_slot, voice_slot
from features.journal.logic.moods import EVEN

VIEWS = {
    "entries": "/api/entries?limit=20",
    "search": "/api/entries?limit=20&q=boiler+Priya",
    "one entry": "/api/entries/1",
    "to-dos": "/api/journal/items",
    "insights": "/api/journal/insights",
    "last four weeks": "/api/journal/lately",
    "prompts": "/api/prompts",
}
PHOTOS = 200
# About a minute of speech. It has no numbers, which can be written down in more than one right way.
SCRIPT = """This morning I walked to the market before it got busy. The baker had just put out the bread, and the whole
street smelled of it. I bought apples, carrots and a piece of cheese for the weekend. On the way home I called my
sister, who is thinking about moving to the coast. She sounded happier than she has in months. At work we had a long
meeting about the new project, and we decided to start with the simplest version. I am not sure that everyone agreed,
but at least we have a plan. I need to write down what was said before I forget it. In the evening I went for a slow
run along the river. My knee was fine, and the light on the water was beautiful. I had an idea for the garden while I
was running. We could grow beans along the fence, where nothing else seems to live. Tomorrow I want to finish the book
that I borrowed from the library, and then go to bed early for once. It was an ordinary day, and I am grateful for it.
The house is quiet now, and the rain has started again."""


def measure() -> Iterator[Measurement]:
    for scale in (0.01, 1):
        with lifeos() as server:
            yield from _journal(server, scale)
            yield from _photos(server, scale)
    yield _moods("an implied mood", "journal_moods.txt")
    yield _moods("a longer entry's mood", "journal_long_moods.txt")
    yield from _speech()


def _alongside(server: Server, name: str, work: Callable[[], object]) -> Iterator[Measurement]:
    """How long the work takes, and the longest that someone waits meanwhile."""
    dice, waits = random.Random(2), [0.0]
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(seconds, work)
        while not wait([working], timeout=0.5).done:
            entry = {"text": journal.text(dice)}
            waits.append(seconds(partial(server.post, "/api/entries/create-and-process", json=entry)))
            waits.append(seconds(lambda: server.card("chat", "What is on today?", None)))
    yield Measurement(name, working.result(), "s")
    yield Measurement(f"{name}: slowest save or chat meanwhile", max(waits) * 1000, "ms", at_most=1000)


def _photos(server: Server, scale: float) -> Iterator[Measurement]:
    """The journal is here already, so the import adds only its photos."""
    count, jpeg = max(12, round(PHOTOS * scale)), journal.photo()
    with tempfile.TemporaryDirectory() as folder:
        journal.write_with_photos(export := Path(folder) / "Export.zip", scale, count)
        name = f"Journal import, {count} photos of 12 MP for {round(journal.LARGE * scale):,} entries"
        yield from _alongside(server, name, lambda: server.upload("/upload/journal", export))
    added = p95_ms(lambda: server.post("/upload/drafts/photos", files={"file": jpeg}), 10)
    yield Measurement("Add a photo of 12 MP, p95", added, "ms")
    yield Measurement("A thumbnail, p95", p95_ms(lambda: server.get("/api/photos/1/thumbnail")), "ms", at_most=100)


def _journal(server: Server, scale: float) -> Iterator[Measurement]:
    size, dice = f"{round(journal.LARGE * scale):,} entries", random.Random(1)

    def save() -> None:
        server.post("/api/entries/create-and-process", json={"text": journal.text(dice)})

    def after_a_save(path: str) -> float:
        save()
        return seconds(partial(server.get, path))

    yield from _alongside(server, f"Journal import, {size}", lambda: journal.fill(server, scale))
    yield Measurement(f"Embedding and learning after it, {size}", seconds(server.settle), "s")
    yield Measurement(f"Save an entry, {size}, p95", p95_ms(save), "ms", at_most=20)
    for name, path in VIEWS.items():
        slowest = sorted(after_a_save(path) for _ in range(20))[-2]
        yield Measurement(f"Journal {name} after a save, {size}, p95", slowest * 1000, "ms", at_most=100)
    card = p95_ms(lambda: server.card("chat", "What did I write about the boiler?", None), 20)
    yield Measurement(f"Journal search card in chat, {size}, p95", card, "ms", at_most=100)
    yield Measurement(f"Pattern analysis, {size}", seconds(lambda: server.post("/api/patterns/analyze")) * 1000, "ms")
    yield Measurement(f"Journal export, {size}", seconds(lambda: server.get("/api/journal/export")), "s")


def _moods(kind: str, file: str) -> Measurement:
    """Nearly all of these entries only imply their mood, or name someone else's."""
    cases, right = read_examples([Path(journal.__file__).with_name(file)]), 0
    with lifeos() as server:
        server.post("/api/entries/create-and-process", json={"text": "The first entry starts the tone model."})
        server.settle()
        for text, direction in cases:
            score = server.post("/api/entries/analyze-mood", json={"text": text}).json()["mood_score"] or 0
            right += direction == ("neutral" if abs(score) < EVEN else "positive" if score > 0 else "negative")
    return Measurement(f"Direction of {kind}, {len(cases)} entries", 100 * right / len(cases), "%")


def _word_errors(heard: str) -> int:
    return Levenshtein.distance(*(re.findall(r"[a-z']+", text.lower()) for text in (SCRIPT, heard)))


def _speech() -> Iterator[Measurement]:
    """Three readings of one script. Piper draws noise for each, so the seed keeps them the same from run to run."""
    import onnxruntime
    from faster_whisper import WhisperModel

    onnxruntime.set_seed(0)
    settings = Settings(model="small")
    voice = voice_slot(settings).wait()
    clips = [voice.speak("Good morning."), *(voice.speak(" ".join(SCRIPT.split())) for _ in range(3))]
    replies: list[Any] = []
    with lifeos() as server:

        def by_lifeos(clip: bytes) -> None:
            replies.append(server.post("/api/audio/transcribe", files={"file": ("clip.wav", clip)}).json())

        ours = sum([seconds(partial(by_lifeos, clip)) for clip in clips][1:])

    plain, texts = WhisperModel(str(speech_slot(settings).wait().folder)), []

    def by_default(clip: bytes) -> None:
        texts.append("".join(segment.text for segment in plain.transcribe(io.BytesIO(clip))[0]))

    theirs = sum([seconds(partial(by_default, clip)) for clip in clips][1:])
    duration, errors = sum(reply["duration"] for reply in replies[1:]), sum(map(_word_errors, texts[1:]))
    yield Measurement(
        f"Three clips of {duration / 3:.0f} s, faster-whisper's defaults", duration / theirs, "× real time"
    )
    yield Measurement("The same through LifeOS, upload included", duration / ours, "× real time")
    yield Measurement("Transcription against the defaults", theirs / ours, "× as fast", at_least=2)
    yield Measurement("Word errors with the defaults", errors, "words")
    yield Measurement(
        "Word errors with LifeOS", sum(_word_errors(r["text"]) for r in replies[1:]), "words", at_most=errors
    )

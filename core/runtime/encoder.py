"""MiniLM on onnxruntime: the sentence vectors behind every classifier, whichever model the notes use."""

import hashlib
import io
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np

from core import classifier
from core.classifier import Classifier, Fit, Matrix
from core.language.examples import Example, read_examples
from core.runtime.slot import Slot
from core.runtime.sources import Source

MINILM = Source("all-MiniLM-L6-v2", "Xenova/all-MiniLM-L6-v2", ("onnx/model_quantized.onnx", "tokenizer.json"))
MAX_TOKENS = 128
FITS_KEPT = 24
_TABLES = """
    CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, value BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS fits (key TEXT PRIMARY KEY, value BLOB NOT NULL);
"""


def onnx_session(model: Path) -> Any:
    import onnxruntime

    # More threads, or one that spins, would take a core from the chat model.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Encoder:
    """Only `embed` may be given a user's text. The other methods keep theirs in a file that all workspaces share."""

    def __init__(self, model: Path, cache: Path) -> None:
        from tokenizers import Tokenizer

        self._session = onnx_session(model)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._width: int = self._session.get_outputs()[0].shape[-1]
        self._tokenizer = Tokenizer.from_file(str(model.parents[1] / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._cache = cache
        self._classifiers: dict[tuple[tuple[Path, ...], float], Classifier] = {}
        self._fitting = threading.Lock()

    def embed(self, texts: Sequence[str]) -> Matrix:
        """One unit-length row for each text, at about 2 ms a text with MiniLM. Nothing is kept."""
        return np.array([self._vector(text) for text in texts], np.float32).reshape(-1, self._width)

    def knows(self, word: str) -> bool:
        """Whether it is one of the 20,000 or so common words and names that the model has a token for."""
        return self._tokenizer.token_to_id(word) is not None

    def embed_shipped(self, texts: Sequence[str]) -> Matrix:
        """As `embed`, for texts that come with LifeOS. Each is embedded once, ever."""
        stored = self._read("vectors", texts)
        new = {text: self._vector(text).tobytes() for text in dict.fromkeys(texts) if text not in stored}
        self._write("vectors", new)
        stored |= new
        vectors = [np.frombuffer(stored[text], np.float32) for text in texts]
        return np.array(vectors, np.float32).reshape(-1, self._width)

    def classifier(self, *files: Path, wording: float = 1.0) -> Classifier:
        """The classifier of these example files. Only the first call costs anything."""
        if (files, wording) not in self._classifiers:
            with self._fitting:
                if (files, wording) not in self._classifiers:
                    self._classifiers[files, wording] = self.fit_shipped(read_examples(files), wording)
        return self._classifiers[files, wording]

    def fit_shipped(self, examples: Sequence[Example], wording: float = 1.0) -> Classifier:
        """For examples that come with LifeOS in some other form, such as a table. Keep the result."""
        vectors = self.embed_shipped([example.text for example in examples])
        recipe = Path(classifier.__file__).read_bytes() + repr((list(examples), wording)).encode()
        key = hashlib.sha256(recipe).hexdigest()
        if stored := self._read("fits", [key]):
            return Classifier(Fit(**np.load(io.BytesIO(stored[key]))), vectors, self.embed)
        fitted = classifier.fit(examples, vectors, wording)
        np.savez(packed := io.BytesIO(), **vars(fitted))
        self._write("fits", {key: packed.getvalue()})
        return Classifier(fitted, vectors, self.embed)

    def _vector(self, text: str) -> Matrix:
        # One text a run: the 8-bit model scales by the whole batch, so a text's vector would depend on its company.
        ids = np.array([self._tokenizer.encode(text[: MAX_TOKENS * 12]).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Matrix = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0].mean(axis=0)
        vector /= np.linalg.norm(vector)
        return vector

    def _read(self, table: str, keys: Sequence[str]) -> dict[str, bytes]:
        # A cache that cannot be read or written, as in a read-only folder, costs only time.
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._cache)) as db:
            query = f"SELECT key, value FROM {table} WHERE key = ?"
            return dict(row for key in keys for row in db.execute(query, [key]))
        return {}

    def _write(self, table: str, values: dict[str, bytes]) -> None:
        if not values:
            return
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._cache)) as db, db:
            db.executescript(_TABLES)
            db.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", values.items())
            db.execute("DELETE FROM fits WHERE rowid <= (SELECT max(rowid) FROM fits) - ?", [FITS_KEPT])


WarmUp = Callable[[Encoder], object]


def encoder_slot(folder: Path, warm_ups: Sequence[WarmUp] = ()) -> Slot[Encoder]:
    """It is ready once `warm_ups` have run, so that no request pays for fitting a classifier."""

    def load(slot: Slot[Encoder]) -> Encoder:
        model = slot.obtain(MINILM, MINILM, folder).path
        encoder = Encoder(model, folder / f"{MINILM.name}.cache")
        for warm_up in warm_ups:
            warm_up(encoder)
        return encoder

    return Slot(MINILM.name, load)

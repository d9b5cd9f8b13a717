"""A cross-encoder on onnxruntime. It reads a question and a note together, whichever model the notes use."""

from pathlib import Path

import numpy as np

from core.runtime.convert.bert import MODEL, TOKENIZER, convert_cross_encoder
from core.runtime.encoder import onnx_session
from core.runtime.slot import Slot
from core.runtime.sources import Source

MS_MARCO = Source(
    "ms-marco-MiniLM-L6-v2",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    ("config.json", TOKENIZER, "model.safetensors"),
    convert_cross_encoder,
)
MAX_TOKENS = 128


class Reranker:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._session = onnx_session(folder / MODEL)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def relevance(self, question: str, text: str) -> float:
        """A logit: about -11 for an unrelated text, and up to about 10 for one that answers."""
        pair = self._tokenizer.encode(question[: MAX_TOKENS * 12], text[: MAX_TOKENS * 12])
        inputs = {"word": pair.ids, "position": range(len(pair.ids)), "token_type": pair.type_ids}
        (logit,) = self._session.run(None, {name: np.array([ids], np.int64) for name, ids in inputs.items()})
        return float(logit.item())


def reranker_slot(folder: Path) -> Slot[Reranker]:
    return Slot(MS_MARCO.name, lambda slot: Reranker(slot.obtain(MS_MARCO, MS_MARCO, folder).path))

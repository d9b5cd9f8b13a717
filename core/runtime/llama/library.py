"""llama.cpp's C interface: a loaded model, its vocabulary and batches of tokens."""

import ctypes
import logging
import weakref
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import llama_cpp

from core.errors import Unavailable
from core.runtime.llama import huge_pages

llama: Any = llama_cpp
logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)
llama.llama_backend_init()


class Model:
    """A GGUF file with one context. `options` are fields of llama.cpp's context parameters."""

    def __init__(self, path: Path, threads: int, *, mapped: bool = False, **options: object) -> None:
        # llama.cpp rearranges some weights for the CPU. With the file mapped, it would hold those twice.
        loading = llama.llama_model_default_params()
        loading.load_mode = llama.LLAMA_LOAD_MODE_MMAP if mapped else llama.LLAMA_LOAD_MODE_NONE
        # Loading reports for the first time when the weights' memory is reserved, but not yet filled.
        ask_once = cache(huge_pages.ask_for_them)
        loading.progress_callback = llama.llama_progress_callback(lambda *_: ask_once() or True)
        self.handle = llama.llama_model_load_from_file(bytes(path), loading)
        if not self.handle:
            raise Unavailable(f"{path.name} is not a GGUF model that llama.cpp can load")
        params = llama.llama_context_default_params()
        for name, value in {"n_threads": threads, "n_threads_batch": threads, **options}.items():
            setattr(params, name, value)
        self.context = llama.llama_init_from_model(self.handle, params)
        if not self.context:
            raise Unavailable(f"There is not enough memory for {path.name}")
        self.vocab = llama.llama_model_get_vocab(self.handle)
        self.memory = llama.llama_get_memory(self.context)
        self._batch = llama.llama_batch_init(params.n_batch, 0, 1)
        # Not at exit, when another thread may still be decoding.
        weakref.finalize(self, _free, self._batch, self.context, self.handle).atexit = False

    def tokenize(self, text: str, *, control: bool = False, wrap: bool = False) -> list[int]:
        """`control` reads control tokens in the text. `wrap` adds the model's own start and end tokens."""
        data = text.encode(errors="replace")
        tokens = (llama.llama_token * (len(data) + 8))()
        return list(tokens[: llama.llama_tokenize(self.vocab, data, len(data), tokens, len(tokens), wrap, control)])

    def piece(self, token: int) -> bytes:
        buffer = ctypes.create_string_buffer(256)
        size = llama.llama_token_to_piece(self.vocab, token, buffer, len(buffer), 0, True)
        return buffer.raw[:size]

    def decode(self, rows: Iterable[tuple[int, int, int, bool]]) -> None:
        """Evaluate rows of token, position, sequence and whether its output is wanted."""
        batch = self._batch
        for index, (token, position, sequence, wanted) in enumerate(rows):
            batch.token[index], batch.pos[index], batch.logits[index] = token, position, wanted
            batch.n_seq_id[index], batch.seq_id[index][0] = 1, sequence
            batch.n_tokens = index + 1
        if llama.llama_decode(self.context, batch):
            raise Unavailable("The model failed to read the text")


def _free(batch: object, context: object, handle: object) -> None:
    llama.llama_batch_free(batch)
    llama.llama_free(context)
    llama.llama_model_free(handle)

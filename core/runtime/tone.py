"""A second `Encoder`, whose vectors follow a text's tone where MiniLM's follow its subject. It is 7 times slower."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.runtime.convert.mpnet import MODEL, convert_mpnet
from core.runtime.encoder import Encoder, WarmUp
from core.runtime.slot import Slot
from core.runtime.sources import Source

MPNET = Source(
    "all-mpnet-base-v2",
    "sentence-transformers/all-mpnet-base-v2",
    ("config.json", "tokenizer.json", "model.safetensors"),
    convert_mpnet,
)


def tone_slot(folder: Path, warm_ups: Sequence[WarmUp] = (), after: Sequence[Slot[Any]] = ()) -> Slot[Encoder]:
    """It lets those of `after` that are loading finish first, so that it takes no time from a first start."""

    def load(slot: Slot[Encoder]) -> Encoder:
        for other in after:
            other.wait_while_loading()
        converted = slot.obtain(MPNET, MPNET, folder).path
        encoder = Encoder(converted / MODEL, converted / "examples.cache")
        for warm_up in warm_ups:
            warm_up(encoder)
        return encoder

    return Slot(MPNET.name, load)

"""Writes the lower layers of MPNet as 8-bit ONNX, in the layout that `Encoder` reads."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.runtime.convert.bert import TOKENIZER, OnnxGraph, add_layer

MODEL = "onnx/model.onnx"
LAYERS = 8
"""Of twelve. The last ones were trained to find a text's subject, and give up much of its tone for that."""
BLOCK = 128
FIRST_POSITION = 2
FAR = 128
"""Tokens that are this far apart, or more, share one attention bias."""
_BERT_NAMES = {
    "attn.q": "self.query",
    "attn.k": "self.key",
    "attn.v": "self.value",
    "attention.attn.o": "attention.output.dense",
    "attention.LayerNorm": "attention.output.LayerNorm",
}


class _Weights(dict[str, Any]):
    """Under BERT's names. Each is read when it is asked for, since the chat model leaves no room for all at once."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def __missing__(self, name: str) -> Any:
        from safetensors import safe_open

        for own, berts in _BERT_NAMES.items():
            name = name.replace(berts, own)
        with safe_open(self._file, "numpy") as opened:
            return opened.get_tensor(name)


class _BlockGraph(OnnxGraph):
    def linear(self, values: str, layer: str) -> str:
        """The wide inputs get a scale for each block, since a few are so large that one scale would blur the rest."""
        matrix = self._weights[f"{layer}.weight"]
        outputs, inputs = matrix.shape
        if inputs <= outputs:
            return super().linear(values, layer)
        blocks = matrix.reshape(outputs, -1, BLOCK)
        scales = np.abs(blocks).max(axis=2, keepdims=True) / 127
        whole = self.constant((np.round(blocks / scales) + 128).astype(np.uint8))
        options = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        product = self.run(
            "MatMulNBits", values, whole, self.constant(scales.ravel()), domain="com.microsoft", **options
        )
        return self.run("Add", product, self.weight(f"{layer}.bias"))


def convert_mpnet(files: dict[str, Path], target: Path) -> None:
    """The model takes one row of `input_ids`, and gives a vector for each token."""
    from onnx import TensorProto, helper

    config = json.loads(files["config.json"].read_bytes())
    graph = _BlockGraph(_Weights(files["model.safetensors"]), config["layer_norm_eps"])
    places = np.arange(config["max_position_embeddings"] - FIRST_POSITION)
    count = graph.run("Shape", "input_ids", start=1)
    used = graph.run("Slice", graph.constant(places), graph.constant(np.array([0])), count)
    positions = graph.run("Add", used, graph.constant(np.array([FIRST_POSITION])))
    words = graph.looked_up("input_ids", "embeddings.word_embeddings")
    embedded = graph.run("Add", words, graph.looked_up(positions, "embeddings.position_embeddings"))
    states = graph.normalised(embedded, "embeddings")

    buckets = graph.constant(_buckets(places[None, :, None] - places, config["relative_attention_num_buckets"]))
    buckets = graph.run("Gather", graph.run("Gather", buckets, used, axis=1), used, axis=2)
    bias = graph.run("Transpose", graph.looked_up(buckets, "encoder.relative_attention_bias"), perm=[0, 3, 1, 2])
    for number in range(LAYERS):
        states = add_layer(graph, states, f"encoder.layer.{number}", config["num_attention_heads"], bias)

    taken = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])]
    given = [helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, "tokens", config["hidden_size"]])]
    graph.save(taken, given, target / MODEL)
    shutil.copyfile(files[TOKENIZER], target / TOKENIZER)


def _buckets(offsets: NDArray[np.int64], count: int) -> NDArray[np.int32]:
    """Each direction has half of the buckets. Near tokens get one each, and far ones share on a log scale."""
    half, exact, distances = count // 2, count // 4, np.abs(offsets)
    steps = np.log(np.maximum(distances, exact) / exact) / np.log(FAR / exact) * (half - exact)
    shared = np.minimum(exact + steps.astype(int), half - 1)
    return np.array((offsets < 0) * half + np.where(distances < exact, distances, shared), np.int32)

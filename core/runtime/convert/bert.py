"""Writes a model of the BERT family as 8-bit ONNX."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

MODEL, TOKENIZER = "model.onnx", "tokenizer.json"


class OnnxGraph:
    """Collects nodes and weights. Each method returns the name of its result."""

    def __init__(self, weights: dict[str, Any], epsilon: float) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._weights, self._epsilon = weights, epsilon

    def run(self, operator: str, *inputs: str, **attributes: Any) -> str:
        from onnx import helper

        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, value: Any) -> str:
        from onnx import numpy_helper

        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name

    def weight(self, name: str) -> str:
        return self.constant(self._weights[name])

    def looked_up(self, ids: str, layer: str) -> str:
        """The table is most of a small model, so it is kept in 16 bits."""
        from onnx import TensorProto

        table = self.constant(self._weights[f"{layer}.weight"].astype(np.float16))
        return self.run("Cast", self.run("Gather", table, ids), to=TensorProto.FLOAT)

    def linear(self, values: str, layer: str) -> str:
        """With a scale for each column of 8-bit weights. The 7-bit range keeps sums from overflowing on AVX2."""
        matrix = self._weights[f"{layer}.weight"].T
        scales = np.abs(matrix).max(axis=0) / 63
        whole = self.constant(np.round(matrix / scales).astype(np.int8))
        zeros = self.constant(np.zeros(len(scales), np.int8))
        bias = self.weight(f"{layer}.bias")
        return self.run("DynamicQuantizeMatMul", values, whole, self.constant(scales), zeros, bias, domain=_RUNTIME)

    def normalised(self, values: str, layer: str) -> str:
        scale, bias = self.weight(f"{layer}.LayerNorm.weight"), self.weight(f"{layer}.LayerNorm.bias")
        return self.run("LayerNormalization", values, scale, bias, epsilon=self._epsilon)

    def save(self, taken: list[Any], given: list[Any], file: Path) -> None:
        import onnx
        from onnx import helper

        whole = helper.make_graph(self.nodes, file.stem, taken, given, self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        file.parent.mkdir(parents=True, exist_ok=True)
        onnx.save(helper.make_model(whole, opset_imports=versions, ir_version=8), file)


_RUNTIME = "com.microsoft"


def add_layer(graph: OnnxGraph, states: str, layer: str, heads: int, bias: str = "") -> str:
    """`bias` names what is added to the attention between each pair of tokens."""
    parts = [graph.linear(states, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
    attended = graph.run("MultiHeadAttention", *parts, "", "", bias, num_heads=heads, domain=_RUNTIME)
    attended = graph.linear(attended, f"{layer}.attention.output.dense")
    states = graph.normalised(graph.run("Add", states, attended), f"{layer}.attention.output")
    wide = graph.run("Gelu", graph.linear(states, f"{layer}.intermediate.dense"), domain=_RUNTIME)
    return graph.normalised(graph.run("Add", states, graph.linear(wide, f"{layer}.output.dense")), f"{layer}.output")


def convert_cross_encoder(files: dict[str, Path], target: Path) -> None:
    """The model takes `word`, `position` and `token_type` ids, each of one row, and returns one logit."""
    from onnx import TensorProto, helper
    from safetensors.numpy import load_file

    config = json.loads(files["config.json"].read_bytes())
    graph = OnnxGraph(load_file(files["model.safetensors"]), config["layer_norm_eps"])
    inputs = ("word", "position", "token_type")
    embedded = [graph.looked_up(ids, f"bert.embeddings.{ids}_embeddings") for ids in inputs]
    states = graph.normalised(graph.run("Sum", *embedded), "bert.embeddings")
    for number in range(config["num_hidden_layers"]):
        states = add_layer(graph, states, f"bert.encoder.layer.{number}", config["num_attention_heads"])
    first = graph.run("Gather", states, graph.constant(np.array([0])), axis=1)
    logit = graph.linear(graph.run("Tanh", graph.linear(first, "bert.pooler.dense")), "classifier")

    taken = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in inputs]
    given = [helper.make_tensor_value_info(logit, TensorProto.FLOAT, None)]
    graph.save(taken, given, target / MODEL)
    shutil.copyfile(files[TOKENIZER], target / TOKENIZER)

"""Read an exported reader back into the network, to train on from it with no checkpoint."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from training.network import Network


def restore(network: Network, folder: Path) -> None:
    """Load the weights that training changes. The frozen ones stay the base model's, which are not rounded."""
    graph = onnx.load(folder / "encoder.onnx").graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}

    def unrounded(name: str) -> Tensor:
        if not name.endswith("_quantized"):
            return stored[name]
        stem = name.removesuffix("_quantized")
        return (stored[name].float() - stored[f"{stem}_zero_point"]) * stored[f"{stem}_scale"]

    # The export drops the names of the layers' matrices, so each is known by its place in the order of use.
    matrices = [
        unrounded(node.input[1]).T
        for node in graph.node
        if node.op_type in ("MatMul", "MatMulInteger") and node.input[1].startswith("onnx::")
    ]
    heads = {"text_head": network.text_head, "meaning_head": network.meaning_head}
    linears = [part for part in network.modules() if isinstance(part, nn.Linear) and part not in heads.values()]
    weights = {linear.weight: matrix for linear, matrix in zip(linears, matrices, strict=True)}
    weights |= {h.weight: unrounded(f"network.{name}.weight_Transposed_quantized").T for name, h in heads.items()}
    with torch.no_grad():
        for name, parameter in network.named_parameters():
            if parameter.requires_grad:
                parameter.copy_(weights[parameter] if parameter in weights else stored[f"network.{name}"])
    network.centre, network.spread = stored["network.centre"], stored["network.spread"]

"""From checkpoints to ONNX, in float and in static int8."""

import shutil
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import askew_models.runtime  # noqa: F401 - turns telemetry off before ONNX Runtime is imported.

# isort: split
import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime import quantization
from torch import Tensor, nn

from askew.detect.anchors import END_COLUMNS, INNER_COLUMNS, ROWS
from askew.recognize.crops import HEIGHT
from askew_training.networks.detector import FEATURES, Detector, rroi_align
from askew_training.networks.layers import Stem
from askew_training.networks.recognizer import Recognizer
from askew_training.synth.material import Material
from askew_training.train import RECIPES, load_network

HEADS = ("proposals", "second_stage")
_CALIBRATION_BATCHES = 6


class _FoldedStem(nn.Module):
    def __init__(self, stem: Stem) -> None:
        super().__init__()
        plain = nn.Conv2d(3, len(stem.kernel), 4, stem.stride, (4 - stem.stride) // 2, bias=False).eval()
        plain.weight.data = stem.weight().detach()
        self.convolution = nn.utils.fuse_conv_bn_eval(plain, stem.norm)

    def forward(self, pixels: Tensor) -> Tensor:
        return self.convolution(pixels.permute(0, 3, 1, 2).float()).relu()


class _Proposals(nn.Module):
    def __init__(self, detector: Detector) -> None:
        super().__init__()
        self.head = detector.proposals

    def forward(self, features: Tensor) -> Tensor:
        return self.head(features.float())


class _SecondStage(nn.Module):
    def __init__(self, detector: Detector) -> None:
        super().__init__()
        self.head = detector.second_stage

    def forward(self, features: Tensor, points: Tensor, descriptions: Tensor) -> Tensor:
        return self.head(rroi_align(features, points, torch.tensor(0)), descriptions)


def _write(
    module: nn.Module, path: Path, inputs: dict[str, Tensor], free: dict[str, list[int]], outputs: list[str]
) -> None:
    axes = {name: {axis: f"{name}_{axis}" for axis in numbers} for name, numbers in free.items()}
    examples = tuple(inputs.values())
    torch.onnx.export(
        module.eval(),
        examples,
        path,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )


def export(name: str, checkpoint: Path, folder: Path) -> None:
    """Write a network's float graphs."""
    folder.mkdir(parents=True, exist_ok=True)
    network, path = load_network(RECIPES[name], checkpoint), folder / f"{name}.onnx"
    if isinstance(network, Detector):
        network.backbone.to_8[0] = _FoldedStem(network.backbone.get_submodule("to_8.0"))  # type: ignore[arg-type]
        pixels = torch.zeros(1, 64, 64, 3, dtype=torch.uint8)
        _write(network.backbone, path, {"pixels": pixels}, {"pixels": [0, 1, 2]}, ["features", "scores"])
        _write(
            _Proposals(network),
            folder / "proposals.onnx",
            {"features": torch.zeros(2, FEATURES).double()},
            {"features": [0]},
            ["outputs"],
        )
        inputs = {
            "features": torch.zeros(1, 8, 8, FEATURES).double(),
            "points": torch.zeros(2, 2 * END_COLUMNS + INNER_COLUMNS, ROWS, 2),
            "descriptions": torch.zeros(2, 4),
        }
        _write(
            _SecondStage(network),
            folder / "second_stage.onnx",
            inputs,
            {"features": [1, 2], "points": [0], "descriptions": [0]},
            ["verdicts"],
        )
        for head in HEADS:
            _feed_head(folder / f"{head}.onnx", onnx.TensorProto.FLOAT, 1)
    elif isinstance(network, Recognizer):
        body = network.body
        body.set_submodule("0", _FoldedStem(body.get_submodule("0")))  # type: ignore[arg-type]
        strip = torch.zeros(1, HEIGHT, 64, 3, dtype=torch.uint8)
        _write(
            nn.Sequential(body, network.classifier(), nn.Softmax(-1)),
            path,
            {"pixels": strip},
            {"pixels": [2]},
            ["probabilities"],
        )


def _feed_head(path: Path, element: int, scale: float) -> None:
    """Make a head take features of the given type and scale. It casts only the few that it gathers."""
    model = onnx.load(path)
    model.graph.input[0].type.tensor_type.elem_type = element
    first = next(node for node in model.graph.node if node.op_type in ("Gemm", "MatMul"))
    weight = next(each for each in model.graph.initializer if each.name == first.input[1])
    weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight) * np.float32(scale), weight.name))
    onnx.save(model, path)


class _Calibration(quantization.CalibrationDataReader):
    def __init__(self, batches: Iterator[dict[str, np.ndarray]]) -> None:
        some = islice(batches, _CALIBRATION_BATCHES)
        self._feeds = iter([{"pixels": batch["strip" if "strip" in batch else "pictures"]} for batch in some])

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


def _bypass(node: onnx.NodeProto) -> None:
    node.op_type = "Identity"
    del node.input[1:], node.attribute[:]


def quantise(name: str, floats: Path, folder: Path, material: Material) -> None:
    """Write a network's int8 graph: QDQ, per channel, in 7-bit weights, which cannot saturate without VNNI."""
    folder.mkdir(parents=True, exist_ok=True)
    model = onnx.load(floats / f"{name}.onnx")
    cast = next(node for node in model.graph.node if node.op_type == "Cast")
    raw = {cast.output[0]: [{"scale": np.array(1, np.float32), "zero_point": np.array(0, np.uint8)}]}
    with tempfile.TemporaryDirectory() as scratch:
        quantization.quantize_static(
            floats / f"{name}.onnx",
            draft := Path(scratch, "draft.onnx"),
            _Calibration(RECIPES[name].batches(material)),
            op_types_to_quantize=["Conv", "Relu", "Add", "Resize", "MatMul"],
            nodes_to_exclude=[
                node.name for node in model.graph.node if node.op_type == "Add" and "linear" in node.name
            ],
            per_channel=True,
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"TensorQuantOverrides": raw, "OpTypesToExcludeOutputQuantization": ["MatMul"]},
        )
        model = onnx.load(draft)
    graph = model.graph
    maker = {output: node for node in graph.node for output in node.output}
    # Pixels are int8 activations as they stand.
    _bypass(next(node for node in graph.node if node.input[:1] == cast.output and node.op_type == "QuantizeLinear"))
    _bypass(maker[cast.output[0]])
    if name == "detector":
        transpose = maker["features"]
        dequantise = maker[transpose.input[0]]
        transpose.input[0] = dequantise.input[0]
        graph.output[0].type.tensor_type.elem_type = onnx.TensorProto.UINT8
        scale = next(numpy_helper.to_array(each) for each in graph.initializer if each.name == dequantise.input[1])
        for head in HEADS:
            _feed_head(Path(shutil.copy(floats / f"{head}.onnx", folder)), onnx.TensorProto.UINT8, float(scale))
    del graph.value_info[:]
    onnx.save(model, folder / f"{name}.onnx")

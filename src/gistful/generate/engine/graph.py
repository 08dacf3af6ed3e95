"""Writing an ONNX graph, with its weights in a file beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_PAGE = 65_536  # weights that start on a page boundary are mapped, not copied, on every system
_CONTRIB = "com.microsoft"


class WeightFile:
    """The file that holds the large tensors of several graphs, each tensor once."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def add(self, name: str, array: np.ndarray) -> TensorProto:
        if array.nbytes < _PAGE:
            return numpy_helper.from_array(array, name)
        self._file.write(bytes(-self._file.tell() % _PAGE))
        place = {
            "location": Path(self._file.name).name,
            "offset": self._file.tell(),
            "length": array.nbytes,
        }
        self._file.write(np.ascontiguousarray(array).data)
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        return tensor


Value = str | np.ndarray | np.generic | TensorProto | Sequence[int]
"""An operator's input: another's output by name, or a constant."""


class Graph:
    """Collects operators. `graph.op("Add", a, b)` adds one, and returns its output's name."""

    def __init__(self, weights: WeightFile) -> None:
        self.weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: dict[str, TensorProto] = {}
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._renamed: dict[str, str] = {}

    def input(self, name: str, dtype: type, *shape: int | str | None) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        """Give a value a name by which it can be fetched."""
        self._renamed[value] = name
        self._outputs.append(helper.make_empty_tensor_value_info(name))

    def op(self, kind: str, *inputs: Value, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, outputs: int, *inputs: Value, **attributes: Any) -> list[str]:
        """An operator with several outputs. ONNX Runtime's own are written "ms.Name"."""
        domain = _CONTRIB if kind.startswith("ms.") else ""
        kind = kind.removeprefix("ms.")
        label = f"{kind}{len(self._nodes)}"
        names = [f"{label}.{index}" for index in range(outputs)]
        given = [self._name(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, given, names, label, domain=domain, **attributes))
        return names

    def _name(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if not isinstance(value, TensorProto):
            array = np.asarray(value, np.int64 if isinstance(value, Sequence) else None)
            value = self.weights.add(f"constant{len(self._constants)}", array)
        self._constants[value.name] = value
        return str(value.name)

    def serialize(self) -> bytes:
        for node in self._nodes:
            for names in (node.input, node.output):
                names[:] = [self._renamed.get(name, name) for name in names]
        constants = list(self._constants.values())
        graph = helper.make_graph(self._nodes, "gistful", self._inputs, self._outputs, constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        return bytes(model.SerializeToString())

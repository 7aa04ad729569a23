"""Export a trained model as ONNX, with imputation, scaling and decoding in the graph."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from iris_gui import __version__
from iris_gui.jobs import Job
from iris_gui.notes import Problem, ProblemError
from iris_gui.parallel.processes import call_in_process
from iris_gui.project.atomic import write_bytes
from iris_gui.tables.dataset import TaskName
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.names import feature_names
from iris_gui.text.tasks import task_text
from iris_gui.training.model import Model

_OPERATORS = {
    "sigmoid": "Sigmoid",
    "tanh": "Tanh",
    "relu": "Relu",
    "softmax": "Softmax",
    "linear": "Identity",
}


class _GraphBuilder:
    """Collects the nodes, initialisers, inputs and outputs of an ONNX graph."""

    def __init__(self) -> None:
        self.onnx = import_onnx()
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.inputs: list[Any] = []
        self.outputs: list[Any] = []

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = f"value{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(operator, names, [name], **attributes))
        return name

    def input(self, name: str, dtype: type, width: int) -> str:
        self.inputs.append(self._value_info(name, dtype, width))
        return name

    def output(self, name: str, value: str, dtype: type, width: int | None = None) -> None:
        self.nodes.append(self.onnx.helper.make_node("Identity", [value], [name]))
        self.outputs.append(self._value_info(name, dtype, width))

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(self.onnx.numpy_helper.from_array(array, name))
        return name

    def _value_info(self, name: str, dtype: type, width: int | None) -> Any:
        element = self.onnx.TensorProto.STRING if dtype is str else self.onnx.TensorProto.DOUBLE
        shape = ["rows"] if width is None else ["rows", width]
        return self.onnx.helper.make_tensor_value_info(name, element, shape)


def import_onnx() -> Any:
    try:
        import onnx
    except ImportError as error:
        raise ProblemError(Problem.NEEDS_ONNX) from error
    return onnx


def save_onnx(model: Model, path: Path) -> None:
    """Write the model.

    Its inputs, where it has such columns, are `numbers` (float64, NaN if missing) and `words`
    (strings).
    """
    write_bytes(path, _serialise(model, _column_metadata(model)))


def save_onnx_in_worker(model: Model, path: Path) -> Job[None]:
    """Like `save_onnx`, in a worker process: importing onnx holds the GIL for about 0.5 s."""
    write_bytes(
        path, (yield from call_in_process(partial(_serialise, model, _column_metadata(model))))
    )


def _column_metadata(model: Model) -> dict[str, list[str]]:
    names, is_number = np.array(feature_names(model.schema)), model.encoder.is_number
    return {
        "numbers": names[is_number].tolist(),
        "words": names[~is_number].tolist(),
        "outputs": task_text(model.task).output_names(),
    }


def _serialise(model: Model, columns: dict[str, list[str]]) -> bytes:
    graph = _GraphBuilder()
    inputs = _add_scaling(graph, model, _add_imputation(graph, model))
    outputs = _add_member(graph, model, 0, inputs)
    for member in range(1, len(model.weights)):
        outputs = graph.node("Add", outputs, _add_member(graph, model, member, inputs))
    _DECODERS[model.task.name](
        model.task, graph, graph.node("Div", outputs, np.array(len(model.weights), float))
    )

    helper = graph.onnx.helper
    exported = helper.make_model(
        helper.make_graph(graph.nodes, "iris-gui", graph.inputs, graph.outputs, graph.constants),
        ir_version=8,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 2)],
        producer_name="iris-gui",
        producer_version=__version__,
    )
    helper.set_model_props(exported, {key: json.dumps(each) for key, each in columns.items()})
    return bytes(exported.SerializeToString())


def _add_imputation(graph: _GraphBuilder, model: Model) -> str:
    """Add one-hot encoding and imputation. The result has shape (rows, inputs)."""
    node, encoder, specs = graph.node, model.encoder, model.schema.features
    numeric = np.flatnonzero(encoder.is_number)
    categorical = np.flatnonzero(~encoder.is_number)
    parts, order = [], []
    if len(numeric):
        input_indices = np.flatnonzero(encoder.is_number[encoder.feature])
        columns = np.searchsorted(numeric, encoder.feature[input_indices])
        values = node("Gather", graph.input("numbers", float, len(numeric)), columns, axis=1)
        is_missing = node("IsNaN", values)
        for nth in range(max(len(spec.missing_codes) for spec in specs)):
            codes = [
                (*specs[f].missing_codes[nth:], np.nan)[0] for f in encoder.feature[input_indices]
            ]
            is_missing = node("Or", is_missing, node("Equal", values, np.array(codes)))
        parts.append(node("Where", is_missing, encoder.fill[input_indices], values))
        order.append(input_indices)
    if len(categorical):
        graph.input("words", str, len(categorical))
    for position, feature in enumerate(categorical):
        input_indices = np.flatnonzero(encoder.feature == feature)
        index = node(
            "LabelEncoder",
            node("Gather", "words", np.array(position), axis=1),
            domain="ai.onnx.ml",
            keys_strings=[
                specs[feature].format_value(category_index)
                for category_index in encoder.word_index[input_indices]
            ],
            values_int64s=list(range(len(input_indices))),
            default_int64=len(input_indices),
        )
        parts.append(
            node(
                "Gather",
                np.vstack([np.eye(len(input_indices)), encoder.fill[input_indices]]),
                index,
            )
        )
        order.append(input_indices)
    return node("Gather", node("Concat", *parts, axis=1), np.argsort(np.concatenate(order)), axis=1)


def _add_scaling(graph: _GraphBuilder, model: Model, values: str) -> str:
    node, encoder = graph.node, model.encoder
    values = node("Div", node("Sub", values, encoder.shift), encoder.scale)
    values = node("Min", node("Max", values, encoder.floor), encoder.ceiling)
    soft = node("Mul", values, encoder.softness)
    return node("Div", values, node("Sqrt", node("Add", node("Mul", soft, soft), np.array(1.0))))


def _add_member(graph: _GraphBuilder, model: Model, member: int, values: str) -> str:
    for layer, matrix in enumerate(model.matrices[member]):
        sums = graph.node("Add", graph.node("MatMul", values, matrix[:-1]), matrix[-1])
        values = graph.node(_OPERATORS[model.network.layer_activation(layer)], sums)
    return values


def _decode_classes(task: Classification, graph: _GraphBuilder, outputs: str) -> None:
    """Add the outputs `class` and `outputs`, as `apply_calibration` and `decode` give them."""
    node, across = graph.node, np.array([1])
    if task.temperature != 1:
        outputs = node("Pow", outputs, np.array(1 / task.temperature))
        outputs = node("Div", outputs, node("ReduceSum", outputs, across))
    if task.threshold is None:
        closeness = node("MatMul", outputs, task.codes.T)
        closeness = node("Sub", closeness, task.codes.sum(axis=1) / 2)
    else:
        # Each class's match with its code, weighted so that they tie at the threshold.
        matches = node("MatMul", outputs, task.codes.T)
        if task.output_count == 1:
            matches = node("Concat", outputs, node("Sub", np.array(1.0), outputs), axis=1)
        is_positive = np.arange(2) == task.positive
        closeness = node("Div", matches, np.where(is_positive, task.threshold, 1 - task.threshold))
    nearest = node("ArgMax", closeness, axis=1, keepdims=0)
    graph.output("class", node("Gather", np.array(task.classes, object), nearest), str)
    graph.output("outputs", outputs, float, task.output_count)


def _decode_number(task: Regression, graph: _GraphBuilder, outputs: str) -> None:
    """Add the outputs `prediction` and `interval`, as `decode` and `intervals` give them."""
    node, floor = graph.node, np.array(task.floor)
    number = node("Add", node("Mul", outputs, np.array(task.std)), np.array(task.mean))
    number = node("Max", number, floor)
    graph.output("prediction", node("Squeeze", number, np.array([1])), float)
    ends = node("Add", number, np.array([-task.conformal_radius, task.conformal_radius]))
    graph.output("interval", node("Max", ends, floor), float, 2)


_DECODERS: dict[TaskName, Callable[[Any, _GraphBuilder, str], None]] = {
    TaskName.CLASSIFICATION: _decode_classes,
    TaskName.REGRESSION: _decode_number,
}

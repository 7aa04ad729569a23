"""Export a trained model as ONNX, with imputation, scaling and decoding in the graph."""

import json
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from iris_gui import __version__
from iris_gui.arrays import Numbers
from iris_gui.jobs import Job
from iris_gui.notes import Problem, ProblemError
from iris_gui.parallel.processes import call_in_process
from iris_gui.project.atomic import write_bytes
from iris_gui.tables.column_types.categorical import UNKNOWN_CATEGORY
from iris_gui.tables.column_types.checklist import ChecklistSpec
from iris_gui.tables.dataset import TaskName
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.names import feature_names
from iris_gui.text.tasks import task_text
from iris_gui.training.inputs.encoder import Operation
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


def _column_metadata(model: Model) -> dict[str, object]:
    if model.schema.is_embedded:
        raise ProblemError(Problem.CANNOT_EXPORT_IMAGES)
    names, is_text = np.array(feature_names(model.schema)), model.encoder.is_categorical
    return {
        "numbers": names[~is_text].tolist(),
        "words": names[is_text].tolist(),
        "outputs": task_text(model.task).output_names(),
        "options": {
            str(names[feature]): {
                each.name: int(each.step) for each in model.encoder.lookups_of(feature)
            }
            for feature, spec in enumerate(model.schema.features)
            if isinstance(spec, ChecklistSpec)
        },
    }


def _serialise(model: Model, columns: dict[str, object]) -> bytes:
    graph = _GraphBuilder()
    inputs = _add_encoder(graph, model, _add_values(graph, model))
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


def _add_values(graph: _GraphBuilder, model: Model) -> str:
    """Add the inputs. The result is (rows, features), with NaN for all that must be imputed."""
    node, encoder, specs = graph.node, model.encoder, model.schema.features
    numbers, texts = np.flatnonzero(~encoder.is_categorical), np.flatnonzero(encoder.is_categorical)
    parts = []
    if len(numbers):
        values = graph.input("numbers", float, len(numbers))
        codes = (specs[feature].missing_codes for feature in numbers)
        for nth_codes in zip_longest(*codes, fillvalue=np.nan):
            is_code = node("Equal", values, np.array(nth_codes, float))
            values = node("Where", is_code, np.array(np.nan), values)
        parts.append(values)
    if len(texts):
        graph.input("words", str, len(texts))
    for position, feature in enumerate(texts.tolist()):
        seen = encoder.seen_categories(feature)
        other = UNKNOWN_CATEGORY if encoder.has_pool(feature) else np.nan
        index = node(
            "LabelEncoder",
            node("Gather", "words", np.array([position]), axis=1),
            domain="ai.onnx.ml",
            keys_strings=[*map(specs[feature].format_value, seen), ""],
            values_int64s=list(range(len(seen) + 1)),
            default_int64=len(seen) + 1,
        )
        parts.append(node("Gather", np.array([*seen, np.nan, other]), index))
    order = np.argsort(np.concatenate([numbers, texts]))
    return node("Gather", node("Concat", *parts, axis=1), order, axis=1)


def _add_encoder(graph: _GraphBuilder, model: Model, values: str) -> str:
    """Add the encoder's steps. The result is (rows, inputs)."""
    node, count = graph.node, len(model.encoder.feature)
    x = node("Gather", values, model.encoder.feature, axis=1)
    is_missing = node("IsNaN", x)
    for operation, operands, inputs in model.encoder.steps:
        if inputs is None:
            x = _add_operation(graph, operation, x, operands, is_missing)
            continue
        chosen = node("Gather", x, inputs, axis=1)
        changed = _add_operation(graph, operation, chosen, operands, is_missing)
        order = np.arange(count)
        order[inputs] = count + np.arange(len(inputs))
        x = node("Gather", node("Concat", x, changed, axis=1), order, axis=1)
    if projection := model.encoder.projection:
        return node("Add", node("MatMul", x, projection.matrix[:-1]), projection.matrix[-1])
    return x


def _add_operation(
    graph: _GraphBuilder, operation: Operation, x: str, operands: Numbers, is_missing: str
) -> str:
    node, types = graph.node, graph.onnx.TensorProto
    match operation:
        case Operation.EQUALS:
            return node("Cast", node("Equal", x, operands), to=types.DOUBLE)
        case Operation.LOOK_UP:
            whole = node("Cast", node("Floor", x), to=types.INT64)
            return node("Gather", operands[0], node("Mod", whole, np.array(len(operands[0]))))
        case Operation.IMPUTE:
            return node("Where", is_missing, operands, x)
        case Operation.SUBTRACT:
            return node("Sub", x, operands)
        case Operation.DIVIDE:
            return node("Div", x, operands)
        case Operation.MAXIMUM:
            return node("Max", x, operands)
        case Operation.MINIMUM:
            return node("Min", x, operands)
        case Operation.SOFT_CLIP:
            soft = node("Mul", x, operands)
            return node("Div", x, node("Sqrt", node("Add", node("Mul", soft, soft), np.array(1.0))))


def _add_member(graph: _GraphBuilder, model: Model, member: int, values: str) -> str:
    for layer, matrix in enumerate(model.matrices[member]):
        sums = graph.node("Add", graph.node("MatMul", values, matrix[:-1]), matrix[-1])
        values = graph.node(_OPERATORS[model.network.layer_activation(layer)], sums)
    return values


def _decode_classes(task: Classification, graph: _GraphBuilder, outputs: str) -> None:
    """Add the outputs `class` and `outputs`, as `apply_calibration` and `decode` give them."""
    node, across = graph.node, np.array([1])
    if task.is_calibrated:
        outputs = node("Pow", outputs, np.array(1 / task.temperature))
        outputs = node("Mul", outputs, np.exp(task.biases or 0.0).reshape(-1))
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
    offsets: str | Numbers = np.array([-task.conformal_radius, task.conformal_radius])
    if task.knots:  # each stretch between two knots adds its rise, as far as the number has come
        fractions = node("Div", node("Sub", number, np.array(task.knots[:-1])), np.diff(task.knots))
        fractions = node("Min", node("Max", fractions, np.array(0.0)), np.array(1.0))
        rises = node("MatMul", fractions, np.diff(task.scales)[:, None])
        offsets = node("Mul", node("Add", rises, np.array(task.scales[0])), offsets)
    ends = node("Add", number, offsets)
    graph.output("interval", node("Max", ends, floor), float, 2)


_DECODERS: dict[TaskName, Callable[[Any, _GraphBuilder, str], None]] = {
    TaskName.CLASSIFICATION: _decode_classes,
    TaskName.REGRESSION: _decode_number,
}

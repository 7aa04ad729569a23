"""What classes.js and number.js need, to decode outputs and to show an answer."""

from iris_gui.exports.look import CLASS_COLOURS, CLASS_SHAPES
from iris_gui.language import tr
from iris_gui.numerals import rounded_like
from iris_gui.tables.cells import FRACTION
from iris_gui.tasks.classes.task import SURE_WITHIN, Classes
from iris_gui.tasks.number.task import LARGEST, Number


def class_bars(task: Classes) -> dict[str, object]:
    """Return the data with which the page decodes outputs and shows class probabilities."""
    return {
        "script": "classes",
        "says": tr("The network says"),
        "names": task.names,
        "codes": task.codes.astype(int).tolist(),
        "positive": task.positive,
        "sureWithin": SURE_WITHIN,
        "colours": CLASS_COLOURS,
        "shapes": CLASS_SHAPES,
        "mapTitle": tr("Where does it draw the line?"),
        "mapKey": tr("Each colour is an answer, as in the bars. Pale means that it hesitates."),
        "axis": tr("Share for each kind"),
    }


def class_calibration(task: Classes) -> dict[str, object]:
    return {"temperature": task.temperature, "threshold": task.threshold}


def number_range(task: Number) -> dict[str, object]:
    """Return the data with which the page decodes an output and shows its interval."""
    return {
        "script": "number",
        "says": tr("{name}: the network says").format(name=task.output_names()[0]),
        "mean": task.mean,
        "spread": task.spread,
        "floor": task.floor,
        "largest": LARGEST,
        "isPercentage": task.unit == FRACTION,
        "unit": task.unit,
        "decimals": _decimals(task, task.spread),
        "likely": tr("likely {low} to {high}"),
        "mapTitle": tr("What does it predict where?"),
        "mapKey": tr("The darker the colour, the higher its answer."),
        "axis": task.output_names()[0],
    }


def number_calibration(task: Number) -> dict[str, object]:
    return {"margin": task.margin, "rangeDecimals": _decimals(task, 10 * task.margin)}


def _decimals(task: Number, size: float) -> int:
    return rounded_like(100 * size if task.unit == FRACTION else size)

"""The model, its prediction view, the decision map and the drawing pad, as JSON for the scripts."""

from base64 import b64encode

from iris_gui.analysis.decision_map import MIN_MAP_AGREEMENT, axis_range
from iris_gui.analysis.images import handwriting
from iris_gui.analysis.images.handwriting import DrawingProblem
from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.analysis.split_summary import summarise_split
from iris_gui.arrays import sample_positions
from iris_gui.exports.style import CLASS_COLOURS, CLASS_SHAPES
from iris_gui.formatting import decimals_for_size
from iris_gui.language import tr
from iris_gui.tables.cells import FRACTION, MISSING_MARKERS
from iris_gui.tables.column_types.inputs import LARGEST_INPUT
from iris_gui.tables.images import detect_image_format
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import LARGEST, Regression
from iris_gui.text.abstention import abstention_text, illegible_image_text, input_warning_templates
from iris_gui.text.names import feature_title
from iris_gui.text.tasks import task_text
from iris_gui.training.checks import NO_FEATURE, AbstentionReason
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.model import Model
from iris_gui.training.novelty import NoveltyDetector
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split

_NOVELTY_ARRAYS = ("features", "shift", "scale", "centres", "precisions")


def describe_network(model: Model) -> dict[str, object]:
    """Return the model, without its weights, as the page's scripts read it."""
    network, novelty = model.network, model.checker.novelty
    return {
        "encoder": _describe_encoder(model.encoder),
        "network": {
            "members": len(model.weights),
            "sizes": network.sizes,
            "activations": [
                network.layer_activation(layer) for layer in range(len(network.shapes))
            ],
        },
        "novelty": _describe_novelty_detector(novelty) if novelty else None,
        "pointBudget": int(_point_budget(model)),
        "maxMissing": model.checker.limits.max_missing,
        "missingTexts": sorted(MISSING_MARKERS),
        "abstentions": {
            "mostlyMissing": abstention_text(model, AbstentionReason.MOSTLY_MISSING, NO_FEATURE),
            "undecided": abstention_text(model, AbstentionReason.UNDECIDED, NO_FEATURE),
            "unseen": tr("A value was never seen in training: {name}."),
            **input_warning_templates(),
        },
    }


def _describe_encoder(encoder: Encoder) -> dict[str, object]:
    steps = [
        {
            "operation": step.operation,
            "operands": step.operands.tolist(),
            "inputs": None if step.inputs is None else step.inputs.tolist(),
        }
        for step in encoder.steps
    ]
    matrix = encoder.projection.matrix.astype("<f4") if encoder.projection else None  # exactly
    return {
        "feature": encoder.feature.tolist(),
        "steps": steps,
        "projection": None if matrix is None else b64encode(matrix.tobytes()).decode(),
        "width": encoder.width,
    }


def _describe_novelty_detector(novelty: NoveltyDetector) -> dict[str, object]:
    arrays = {name: getattr(novelty, name).tolist() for name in _NOVELTY_ARRAYS}
    return {
        **arrays,
        "limit": novelty.limit,
        "softness": novelty.softness,
        "largest": LARGEST_INPUT,
    }


def classification_view(task: Classification) -> dict[str, object]:
    """Return the data with which the page decodes outputs and shows class probabilities."""
    return {
        "script": "classification",
        "names": task.names,
        "codes": task.codes.astype(int).tolist(),
        "positive": task.positive,
        "maxCodeDistance": task.max_code_distance,
        "colours": CLASS_COLOURS,
        "shapes": CLASS_SHAPES,
        "mapTitle": tr("Where does it draw the line?"),
        "mapKey": tr("Each colour is an answer. Stripes: not sure."),
        "axis": tr("Share for each kind"),
    }


def classification_calibration(task: Classification) -> dict[str, object]:
    return {"temperature": task.temperature, "biases": task.biases, "threshold": task.threshold}


def regression_view(task: Regression) -> dict[str, object]:
    """Return the data with which the page decodes an output and shows its interval."""
    return {
        "script": "regression",
        "mean": task.mean,
        "spread": task.std,
        "floor": task.floor,
        "largest": LARGEST,
        "isPercentage": task.unit == FRACTION,
        "unit": task.unit,
        "decimals": decimals_for_size(100 * task.std if task.unit == FRACTION else task.std),
        "intervalText": tr("likely {low} to {high}"),
        "mapTitle": tr("What does it predict where?"),
        "mapKey": tr("The darker the colour, the higher its answer. Stripes: not sure."),
        "axis": task_text(task).output_names()[0],
    }


def regression_calibration(task: Regression) -> dict[str, object]:
    return {
        "radius": task.conformal_radius,
        "knots": task.knots,
        "scales": task.scales,
    }


_MAX_MULTIPLICATIONS = 12_000_000
"""The budget for drawing one decision map, so that a phone keeps up."""
_MIN_GRID_SIDE, _MAX_GRID_SIDE = 8, 80
_MAX_POINTS = 400


def _point_budget(model: Model) -> float:
    """How many rows a phone can predict, and check for novelty a few times, within a frame."""
    novelty = model.checker.novelty
    checking = 3 * novelty.precisions.size if novelty else 0
    return _MAX_MULTIPLICATIONS / (model.weights.size + model.encoder.work_per_row + checking)


def describe_map(snapshot: Snapshot) -> dict[str, object] | None:
    """Return the decision map's features, resolution and points.

    Returns None if no feature is numeric, or if a phone could not keep up.
    """
    split, model, dataset = snapshot.split, snapshot.model, snapshot.dataset
    points = _point_budget(model)
    if points < _MIN_GRID_SIDE**2 / 2 or not model.encoder.is_continuous.any():
        return None
    informative = summarise_split(split).informative_features
    features = [feature for feature in informative if model.encoder.is_continuous[feature]]
    shown = _MAX_POINTS if model.schema.sample else 0
    rows = dataset.rows[sample_positions(len(dataset.rows), shown)]
    touch = (
        tr("Touch a spot to try it, or drag the ring.")
        if len(features) > 1
        else tr("Touch the picture to try that spot.")
    )
    return {
        "features": features,
        "spans": [axis_range(split, feature) for feature in features],
        "titles": [feature_title(model.schema, feature) for feature in features],
        "side": max(_MIN_GRID_SIDE, min(_MAX_GRID_SIDE, int(points ** (1 / len(features))))),
        "rows": dataset.values(rows).tolist(),
        "targets": dataset.targets[rows].tolist(),
        "minAgreement": MIN_MAP_AGREEMENT,
        "strings": {
            "touch": touch,
            "dots": tr("Each dot is a real example."),
            "hollow": tr("A hollow one gets another answer, for its other measurements."),
        },
    }


def describe_pad(split: Split) -> dict[str, object] | None:
    """Return the drawing pad's data, which contains no row, or None unless rows are images."""
    if not detect_image_format(split.dataset):
        return None
    style = writing_style(split)
    return {
        "style": {
            "side": style.format.side,
            "pixelIndices": style.format.pixel_indices.tolist(),
            "background": style.format.background,
            "foreground": style.format.foreground,
            "height": style.height,
            "width": style.width,
            "penWidth": style.pen_width,
            "centre": style.centre,
            "maxInk": style.max_ink.ravel().tolist(),
            "meanImages": style.mean_images.reshape(len(style.mean_images), -1).tolist(),
            "isInteger": style.is_integer,
            "maxAspectRatio": style.max_aspect_ratio,
            "isDigits": style.is_digits,
        },
        "rules": {
            "fineSide": handwriting.FINE_SIDE,
            "segmentsAcross": handwriting.SEGMENTS_ACROSS,
            "maxSegments": handwriting.MAX_SEGMENTS,
            "leans": handwriting.LEANS,
            "maxSlant": handwriting.MAX_SLANT,
            "maxWidening": handwriting.MAX_WIDENING,
            "usualLength": handwriting.USUAL_LENGTH,
            "minLength": handwriting.MIN_LENGTH,
            "scribbleLength": handwriting.SCRIBBLE_LENGTH,
            "speckSize": handwriting.SPECK_SIZE,
            "maxDigitStrokes": handwriting.MAX_DIGIT_STROKES,
            "penLiftLength": handwriting.PEN_LIFT_LENGTH,
            "maxDigitCrossings": handwriting.MAX_DIGIT_CROSSINGS,
            "scanLines": handwriting.SCAN_LINES,
            "crossingGap": handwriting.CROSSING_GAP,
        },
        "strings": {
            **{problem.name.lower(): illegible_image_text(problem) for problem in DrawingProblem},
            "drawHere": tr("Draw here"),
            "clear": tr("Clear"),
            "seen": tr("It sees {side} × {side} pixels").format(side=style.format.side),
        },
    }

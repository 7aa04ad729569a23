"""The app's rules for reading dates and pasted rows, as data for the take-away page's scripts."""

import re

import numpy as np

from iris_gui.language import tr
from iris_gui.notes import DatasetProblem, Problem
from iris_gui.tables import dates, durations
from iris_gui.tables.cells import AMBIGUOUS_MISSING_MARKERS, NO_AMOUNT_MARKERS
from iris_gui.tables.column_types.checklist import SEPARATORS
from iris_gui.tables.matching import positional_layouts
from iris_gui.tables.reading.numeric import MISSING_SENTINELS
from iris_gui.text.dataset_notes import dataset_templates
from iris_gui.text.problem_notes import problem_templates
from iris_gui.text.tasks import task_text
from iris_gui.training.model import Model


def describe_grammar() -> dict[str, object]:
    """Return the patterns of dates, durations and times, so that they are written only once."""
    return {
        "dates": [_to_javascript(pattern) for pattern in dates.DATE_PATTERNS],
        "timeInDate": _to_javascript(dates.TIME_PATTERN),
        "weekday": _to_javascript(dates.WEEKDAY_PATTERN),
        "monthNames": dates.MONTH_NAMES,
        "eras": dates.ERAS,
        "lastShortYear": dates.LAST_SHORT_YEAR,
        "durations": [_to_javascript(pattern) for pattern in durations.DURATION_PATTERNS],
        "clock": _to_javascript(durations.CLOCK_PATTERN),
    }


def _to_javascript(pattern: re.Pattern[str]) -> str:
    """JavaScript names groups otherwise, and its word characters are only ASCII."""
    source = re.sub(r"\(\?P=(\w+)\)", r"\\k<\1>", pattern.pattern.replace("(?P<", "(?<"))
    return source.replace(r"[^\W\d]", r"\p{L}").replace(r"\w", r"[\p{L}\d]")


def describe_paste(model: Model) -> dict[str, object]:
    """Return how to match pasted columns to the features, and the headings of the answers."""
    schema, problems = model.schema, problem_templates()
    no_outputs = np.zeros((0, model.network.sizes[-1]))
    headings = task_text(model.task).prediction_columns(no_outputs, np.zeros(0))
    layouts = []
    for layout in positional_layouts(schema):
        index = {position: place for place, position in enumerate(layout)}
        positions = [index[feature.position] for feature in schema.features]
        layouts.append({"count": len(layout), "positions": positions})
    return {
        "headings": [*headings, tr("Flag")],
        "layouts": layouts,
        "hasDecimalCommas": schema.has_decimal_commas,
        "noAmountTexts": sorted(AMBIGUOUS_MISSING_MARKERS | NO_AMOUNT_MARKERS),
        "sentinels": MISSING_SENTINELS,
        "optionSeparators": SEPARATORS,
        "strings": {
            "missingColumns": problems[Problem.MISSING_COLUMNS],
            "columnCount": problems[Problem.COLUMN_COUNT],
            "otherUnit": problems[Problem.OTHER_UNIT],
            "whichOrder": dataset_templates()[DatasetProblem.WHICH_DATE_ORDER],
            "byPosition": tr("With no names on top, the columns were taken to be: {columns}."),
            "unreadable": tr(
                "Row {line}: “{text}” cannot be read as {column}, so it counts as blank "
                "({count} in all)."
            ),
            "unknown": tr(
                "Row {line}: it does not know “{text}” for {column}, so it counts as blank "
                "({count} in all)."
            ),
            "pooled": tr(
                "Row {line}: “{text}” is rare or new for {column}, so it counts as “other” "
                "({count} in all)."
            ),
            "summary": tr("Rows answered: {count}. Not sure: {unsure}."),
            "notSure": tr("Not sure."),
            "row": tr("Row"),
            "copy": tr("Copy the answers"),
            "copied": tr("Copied. Paste them beside your rows."),
        },
    }

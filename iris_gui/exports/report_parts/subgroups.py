"""The report's test scores by subgroup."""

from iris_gui.analysis.reliability import calibration_bin
from iris_gui.analysis.subgroups import MIN_ROWS, Subgroup, find_subgroups
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import footnote, paragraph, section, table
from iris_gui.exports.report_parts.scores import format_with_interval
from iris_gui.formatting import format_percent
from iris_gui.language import tr, truncate
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.text.names import feature_name
from iris_gui.text.tasks.base import metric_title
from iris_gui.training.snapshot import Snapshot


def subgroups_section(snapshot: Snapshot) -> Content:
    title, score, task = tr("Results by subgroup"), snapshot.score, snapshot.model.task
    if not (subgroups := find_subgroups(snapshot)):
        none = tr("No column parts the test rows into subgroups of at least {count} rows.")
        return section(title, paragraph(none.format(count=MIN_ROWS)))
    metric = score.primary_metric
    headings = [tr("Subgroup"), tr("Test rows"), metric_title(metric)]
    rows = [
        [
            _subgroup_name(snapshot, each),
            f"{each.rows.sum():,}",
            format_with_interval(task, score.subset(each.rows), metric),
        ]
        for each in subgroups
    ]
    if isinstance(score, ClassificationScore) and len(score.classes) == 2:
        name = truncate(score.classes[score.positive], 16)
        headings += [tr("Mean chance of “{name}”").format(name=name), tr("Really")]
        for cells, each in zip(rows, subgroups, strict=True):
            predicted, observed, _ = calibration_bin(score, each.rows)
            cells += [format_percent(predicted), format_percent(observed)]
    caveat = tr(
        "In brackets, the 95% interval. Where intervals overlap, a difference may be chance. "
        "Subgroups of fewer than {count} test rows are not shown."
    )
    return section(title, table(headings, rows), footnote(caveat.format(count=MIN_ROWS)))


def _subgroup_name(snapshot: Snapshot, subgroup: Subgroup) -> str:
    schema = snapshot.model.schema
    name = truncate(feature_name(schema, subgroup.feature), 30)
    value = truncate(schema.features[subgroup.feature].format_value(subgroup.value), 24)
    return name + {-1: " ≤ ", 0: ": ", 1: " > "}[subgroup.side] + value

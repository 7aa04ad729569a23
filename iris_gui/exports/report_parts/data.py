"""The report's sections on the table, the decisions made about it, and its split."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from iris_gui.exports.credits import data_credit
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import bullets, footnote, paragraph, section, table
from iris_gui.exports.report_parts.chart import format_tick
from iris_gui.formatting import format_percent
from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.column_types.categorical import other_text
from iris_gui.tables.column_types.checklist import ChecklistSpec
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.people import are_names
from iris_gui.text.decisions import decision_lines, reason_text
from iris_gui.text.images import image_decisions
from iris_gui.text.names import column_names, feature_name, feature_unit, table_title
from iris_gui.text.notes import note_text
from iris_gui.text.series import first_test_time
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.groups import count_groups, group_rows

MAX_COLUMNS, MAX_DECISIONS = 60, 100
_COLUMNS_NAMED_PER_DECISION = 8


def data_section(snapshot: Snapshot) -> Content:
    dataset = snapshot.dataset
    source, count = dataset.table, len(dataset.features)
    if source.is_embedded:  # the notes on skipped files would give away their names
        credit = data_credit(source.sample)
        notes = (note_text(each) for each in dataset.notes if "names" not in each.values)
        lines = [*image_decisions(dataset), *notes]
        return section(tr("Data"), paragraph(table_title(dataset) + ".", credit), bullets(lines))
    size = tr("“{name}” has {rows:,} rows and {columns:,} columns.").format(
        name=source.name, rows=len(source), columns=len(source.columns)
    )
    sample = tr("It is a sample that comes with iris-gui.") if source.sample else ""
    lines = decision_lines(dataset, quotes_cells=False)
    if len(lines) > MAX_DECISIONS:
        more = tr("{count:,} more notes are on the Data page.")
        lines[MAX_DECISIONS:] = [more.format(count=len(lines) - MAX_DECISIONS)]
    headings = [tr("Learned from"), tr("Values in the training rows"), tr("Gaps")]
    rows = [_column_row(snapshot, feature) for feature in range(min(count, MAX_COLUMNS))]
    some = tr("These are the first {shown} of {count:,} columns.")
    return section(
        tr("Data"),
        paragraph(size, sample, data_credit(source.sample)),
        bullets(lines),
        table(headings, rows, "words"),
        footnote(some.format(shown=len(rows), count=count)) if len(rows) < count else "",
        _excluded_columns_table(dataset),
    )


def _excluded_columns_table(dataset: Dataset) -> Content:
    """List all excluded columns, since the decisions name only the first few."""
    if len(dataset.excluded_columns) <= _COLUMNS_NAMED_PER_DECISION:
        return ""
    names = column_names(dataset)
    by_reason = defaultdict[str, list[str]](list)
    for position, reason in dataset.excluded_columns.items():
        by_reason[reason_text(reason)].append(truncate(names[position]))
    rows = [
        [format_list(group_names, MAX_COLUMNS), reason] for reason, group_names in by_reason.items()
    ]
    return table([tr("Left out"), tr("Why")], rows, "words")


def split_section(snapshot: Snapshot) -> Content:
    return section(tr("Split"), paragraph(*split_sentences(snapshot)))


def split_sentences(snapshot: Snapshot) -> list[str]:
    split, settings, dataset = snapshot.split, snapshot.run.settings, snapshot.dataset
    train, test = len(split.train_rows), len(split.test_rows)
    sizes = tr(
        "The rows were split into {train:,} for training and {test:,} for testing ({share})."
    )
    method = {
        "random": tr("The test rows were drawn at random (seed {seed})."),
        "last": tr("The test rows were the last in the file's order."),
        "time": tr("The test rows were the latest in time, from {time} on."),
    }[settings.split]
    no_leakage = tr("No step of the fitting, from preparing the columns on, used the test rows.")
    sentences = [
        sizes.format(train=train, test=test, share=format_percent(test / (train + test), 0)),
        method.format(seed=settings.split_seed, time=split.in_time and first_test_time(split)),
    ]
    if split.in_time:
        return [*sentences, *_series_sentences(snapshot), no_leakage]
    if group_rows(dataset, split.train_rows).strata.any():
        sentences.append(tr("Each class was split separately."))
    if (cases := count_groups(dataset, split.test_rows)) < test:
        sentences.append(_grouping_text(dataset).format(count=cases))
    return [*sentences, no_leakage]


def _grouping_text(dataset: Dataset) -> str:
    if dataset.group:
        return tr(
            "Rows of one subject were kept on one side, and the intervals allow for their "
            "likeness ({count:,} subjects in the test)."
        )
    if dataset.near_copies is not None:
        return tr(
            "Rows with nearly the same measurements were taken as one specimen and kept on one "
            "side, and intervals count specimens ({count:,} in the test)."
        )
    return tr(
        "Repeats of one row were kept on one side, and intervals count distinct rows "
        "({count:,} in the test)."
    )


def _series_sentences(snapshot: Snapshot) -> Iterator[str]:
    if snapshot.dataset.group:
        yield tr("A subject's earlier rows were for training, and its later ones for testing.")
    if snapshot.split.validation_folds(snapshot.run.settings) is not None:
        yield tr("Every held-out row was later than all that its network had learned from.")


def _format_rounded(value: float) -> str:
    """A computed column may have seventeen digits, of which about six are worth reading."""
    return format_tick(value if value.is_integer() else float(f"{value:.6g}"))


def _column_row(snapshot: Snapshot, feature: int) -> list[str]:
    schema, encoder = snapshot.model.schema, snapshot.model.encoder
    spec, column = schema.features[feature], snapshot.dataset.features[feature]
    if spec.is_continuous:
        is_plain_number = column.is_numeric and not spec.is_percentage
        formatter = _format_rounded if is_plain_number else spec.format_value
        low, high = map(formatter, encoder.training_range(feature))
        span = tr("{low} to {high}").format(low=low, high=high)
        values = f"{span} {feature_unit(schema, feature)}"
    elif are_names(column.name, column.categories):
        values = tr("people’s names")
    else:  # only what has an input of its own, since a rare value could identify a row
        names = list(map(spec.format_value, encoder.seen_categories(feature)))
        if isinstance(spec, ChecklistSpec):
            names = [lookup.name for lookup in encoder.lookups_of(feature)]
        names += [other_text()] * encoder.has_pool(feature)
        values = format_list(truncate(name, 24) for name in names)
    missing = np.count_nonzero(np.isnan(column.values[snapshot.dataset.rows]))
    name = truncate(feature_name(schema, feature), 80)
    return [name, values, "–" if spec.is_checkbox else f"{missing:,}"]

"""The report's sections on the table, the decisions made about it, and its split."""

from collections import defaultdict

import numpy as np

from iris_gui.exports.credits import credit
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import bullets, paragraph, remark, section, table
from iris_gui.exports.report_parts.chart import plain_number
from iris_gui.language import listed, shortened, tr
from iris_gui.numerals import percent
from iris_gui.tables.dataset import Dataset
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.dealing import independent_count
from iris_gui.words.decisions import decisions, reason_text
from iris_gui.words.names import column_names, feature_name, feature_unit

MOST_COLUMNS, MOST_DECISIONS = 60, 100
_NAMED_IN_A_DECISION = 8


def data_section(snapshot: Snapshot) -> Content:
    dataset = snapshot.dataset
    source, count = dataset.table, len(dataset.features)
    size = tr("“{name}” has {rows:,} rows and {columns:,} columns.").format(
        name=source.name, rows=len(source), columns=len(source.columns)
    )
    sample = tr("It is a sample that comes with iris-gui.") if source.sample else ""
    lines = decisions(dataset)
    if len(lines) > MOST_DECISIONS:
        more = tr("{count:,} more notes are on the Data page.")
        lines[MOST_DECISIONS:] = [more.format(count=len(lines) - MOST_DECISIONS)]
    headings = [tr("Learned from"), tr("Values in the training rows"), tr("Gaps")]
    rows = [_column_row(snapshot, feature) for feature in range(min(count, MOST_COLUMNS))]
    some = tr("These are the first {shown} of {count:,} columns.")
    return section(
        tr("Data"),
        paragraph(size, sample, credit(source.sample)),
        bullets(lines),
        table(headings, rows, "words"),
        remark(some.format(shown=len(rows), count=count)) if len(rows) < count else "",
        _left_out(dataset),
    )


def _left_out(dataset: Dataset) -> Content:
    """List all excluded columns, since the decisions name only the first few."""
    if len(dataset.left_out) <= _NAMED_IN_A_DECISION:
        return ""
    names = column_names(dataset)
    by_reason = defaultdict[str, list[str]](list)
    for position, reason in dataset.left_out.items():
        by_reason[reason_text(reason)].append(shortened(names[position]))
    rows = [[listed(own, MOST_COLUMNS), reason] for reason, own in by_reason.items()]
    return table([tr("Left out"), tr("Why")], rows, "words")


def split_section(snapshot: Snapshot) -> Content:
    return section(tr("Split"), paragraph(*split_sentences(snapshot)))


def split_sentences(snapshot: Snapshot) -> list[str]:
    split, settings, dataset = snapshot.split, snapshot.run.settings, snapshot.dataset
    train, test = len(split.train_rows), len(split.test_rows)
    sizes = tr(
        "The rows were split into {train:,} for training and {test:,} for testing ({share})."
    )
    manner = {
        "random": tr("The test rows were drawn at random (seed {seed})."),
        "last": tr("The test rows were the last in the file's order."),
    }[settings.split]
    sentences = [
        sizes.format(train=train, test=test, share=percent(test / (train + test), 0)),
        manner.format(seed=settings.split_seed),
    ]
    if split.task(settings).strata(dataset.targets[split.train_rows]).any():
        sentences.append(tr("Each class was split separately."))
    if (cases := independent_count(dataset, split.test_rows)) < test:
        text = tr(
            "Rows of one subject, and repeats of one row, were kept on one side; intervals count "
            "the {count:,} independent test cases."
        )
        sentences.append(text.format(count=cases))
    fair = tr("Filling, scaling, stopping and calibration were decided without the test rows.")
    return [*sentences, fair]


def _column_row(snapshot: Snapshot, feature: int) -> list[str]:
    outline, encoder = snapshot.model.outline, snapshot.model.encoder
    heading, column = outline.features[feature], snapshot.dataset.features[feature]
    if heading.is_numeric:
        text_of = heading.text_of if heading.is_percentage else plain_number
        low, high = map(text_of, encoder.range_of(feature))
        span = tr("{low} to {high}").format(low=low, high=high)
        values = f"{span} {feature_unit(outline, feature)}"
    else:
        words = encoder.word_index[encoder.inputs_of(feature)].tolist()
        values = listed(shortened(heading.text_of(word_index), 24) for word_index in words)
    gaps = np.count_nonzero(np.isnan(column.values[snapshot.dataset.rows]))
    name = shortened(feature_name(outline, feature), 80)
    return [name, values, "–" if heading.is_tick_box else f"{gaps:,}"]

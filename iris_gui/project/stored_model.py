"""Writes what a model answers with, besides its weights, and reads it back with checks.

Every stored key is named here and in schema.py, so renaming a class's field changes no file.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.project import schema
from iris_gui.project.parts import PartReader, PartWriter, require
from iris_gui.tables import limits
from iris_gui.tables.column_types.inputs import CYCLE, LOOKUP, Lookup
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Task
from iris_gui.training.checks import RowLimits
from iris_gui.training.image_novelty import ImageNoveltyDetector
from iris_gui.training.inputs.encoder import Encoder, Projection
from iris_gui.training.novelty import NoveltyDetector
from iris_gui.training.run import Run, StoredCalibration
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.forward import MAX_BLOCKS
from iris_gui.training.splitting.split import NO_FOLD, FoldsKey, Split, StoredFit, folds_key

# The encoder


def write_encoder(encoder: Encoder, writer: PartWriter) -> schema.Encoder:
    part, projection = writer.array, encoder.projection
    return schema.Encoder(
        feature=part(encoder.feature),
        kind=part(encoder.kind),
        fill=part(encoder.fill),
        shift=part(encoder.shift),
        scale=part(encoder.scale),
        low=part(encoder.low),
        high=part(encoder.high),
        floor=part(encoder.floor),
        ceiling=part(encoder.ceiling),
        softness=part(encoder.softness),
        lookups=tuple(
            schema.Lookup(index, lookup.name, lookup.step, part(lookup.table))
            for index, lookup in encoder.lookups.items()
        ),
        projection=(
            schema.Projection(part(projection.matrix, np.float32), part(projection.gains))
            if projection
            else None
        ),
    )


def read_encoder(record: schema.Encoder, dataset: Dataset, parts: PartReader) -> Encoder:
    features = dataset.features
    feature = parts.indices(record.feature, 0, len(features))
    kind = parts.indices(record.kind, CYCLE, limits.MAX_ROWS, len(feature))

    def numbers(name: schema.Part) -> Numbers:
        return _read_numbers(parts, name, len(feature))

    encoder = Encoder(
        feature,
        kind,
        fill=numbers(record.fill),
        shift=numbers(record.shift),
        scale=numbers(record.scale),
        low=numbers(record.low),
        high=numbers(record.high),
        floor=numbers(record.floor),
        ceiling=numbers(record.ceiling),
        softness=numbers(record.softness),
        lookups={each.input: _read_lookup(each, parts) for each in record.lookups},
        projection=_read_projection(record.projection, len(feature), parts),
    )
    require(np.array_equal(feature[encoder.first_input], np.arange(len(features))))
    category_counts = np.array([len(column.categories) for column in features])[feature]
    require(encoder.scale.all() and (kind < np.maximum(category_counts, 1)).all())
    is_continuous = np.array([column.spec_type.is_continuous for column in features])
    require(np.array_equal(encoder.is_continuous, is_continuous))
    is_categorical = np.array([column.is_categorical for column in features])
    require(np.array_equal(encoder.is_categorical, is_categorical))
    is_by_category = (kind >= 0) | (kind == LOOKUP)
    require(((is_by_category == is_categorical[feature]) | (kind == CYCLE)).all())
    require(encoder.lookups.keys() == set(np.flatnonzero(np.isin(kind, (LOOKUP, CYCLE))).tolist()))
    for index in np.flatnonzero(kind == LOOKUP).tolist():
        require(len(encoder.lookups[index].table) <= category_counts[index] + 1)
    return encoder


def _read_projection(
    record: schema.Projection | None, input_count: int, parts: PartReader
) -> Projection | None:
    if record is None:
        return None
    gains = _read_numbers(parts, record.gains, None)
    matrix = _read_numbers(parts, record.matrix, input_count + 1, len(gains))
    require(len(gains) > 0 and (gains > 0).all() and np.isfinite(matrix).all())
    return Projection(matrix, gains)


def _read_lookup(record: schema.Lookup, parts: PartReader) -> Lookup:
    table = parts.array(record.table, float, None)
    require(len(table) > 0 and not np.isinf(table).any() and 0 < record.step < math.inf)
    return Lookup(record.name, record.step, table)


# What else the training rows decide


def write_fit(split: Split, run_settings: list[Settings], writer: PartWriter) -> schema.Fit:
    """`run_settings` are those of the runs on this split, of which there is at least one."""
    checker, specs = split.checker, (*split.schema.features, *split.schema.targets)
    folds = {folds_key(each): split.validation_folds(each) for each in run_settings}
    return schema.Fit(
        checkboxes=[spec.position for spec in specs if spec.is_checkbox],
        in_hundredths=[spec.position for spec in specs if spec.is_in_hundredths],
        limits=schema.RowLimits(
            low=writer.array(checker.limits.low),
            high=writer.array(checker.limits.high),
            max_missing=checker.limits.max_missing,
        ),
        novelty=_write_novelty(checker.novelty, writer) if checker.novelty else None,
        target=_write_target(split.task(run_settings[0])),
        validation_folds=[
            schema.ValidationFolds(*key, None if each is None else writer.array(each, np.int8))
            for key, each in folds.items()
        ],
        train_groups=split.train_group_count,
        image_novelty=_write_image_novelty(checker.image_novelty, writer),
    )


def read_fit(
    record: schema.Fit, split: Split, folds_keys: Iterable[FoldsKey], parts: PartReader
) -> StoredFit:
    """`folds_keys` are those of the runs on this split."""
    feature_count, row_count = len(split.dataset.features), len(split.train_rows)
    folds = {
        FoldsKey(each.members, each.keep_best): _read_folds(each, row_count, parts)
        for each in record.validation_folds
    }
    require(folds.keys() >= set(folds_keys) and 0 < record.train_groups <= row_count)
    require(0 <= record.limits.max_missing <= feature_count)
    return StoredFit(
        checkboxes=frozenset(record.checkboxes),
        in_hundredths=frozenset(record.in_hundredths),
        limits=RowLimits(
            low=_read_numbers(parts, record.limits.low, feature_count),
            high=_read_numbers(parts, record.limits.high, feature_count),
            max_missing=record.limits.max_missing,
        ),
        novelty=_read_novelty(record.novelty, split.encoder, parts) if record.novelty else None,
        task_parameters=_read_target(record.target, len(split.dataset.classes), row_count),
        validation_folds=folds,
        train_group_count=record.train_groups,
        image_novelty=_read_image_novelty(record.image_novelty, feature_count, parts),
    )


def _write_novelty(novelty: NoveltyDetector, writer: PartWriter) -> schema.NoveltyDetector:
    return schema.NoveltyDetector(
        features=writer.array(novelty.features),
        shift=writer.array(novelty.shift),
        scale=writer.array(novelty.scale),
        centres=writer.array(novelty.centres),
        precisions=writer.array(novelty.precisions),
        limit=novelty.limit,
        softness=novelty.softness,
    )


def _read_novelty(
    record: schema.NoveltyDetector, encoder: Encoder, parts: PartReader
) -> NoveltyDetector:
    features = parts.indices(record.features, 0, len(encoder.first_input))
    size = len(features)
    centres = _read_numbers(parts, record.centres, None, size)
    require(len(centres) > 0 and encoder.is_continuous[features].all())
    require(0 < record.limit < math.inf and 0 <= record.softness < math.inf)
    return NoveltyDetector(
        features=features,
        shift=_read_numbers(parts, record.shift, size),
        scale=_read_numbers(parts, record.scale, size),
        centres=centres,
        precisions=_read_numbers(parts, record.precisions, len(centres), size, size),
        limit=record.limit,
        softness=record.softness,
    )


def _write_image_novelty(
    novelty: ImageNoveltyDetector | None, writer: PartWriter
) -> schema.ImageNoveltyDetector | None:
    if novelty is None:
        return None
    return schema.ImageNoveltyDetector(writer.array(novelty.centroids), novelty.limit)


def _read_image_novelty(
    record: schema.ImageNoveltyDetector | None, feature_count: int, parts: PartReader
) -> ImageNoveltyDetector | None:
    if record is None:
        return None
    centroids = _read_numbers(parts, record.centroids, None, feature_count)
    require(len(centroids) > 0 and -1 <= record.limit <= 1)
    return ImageNoveltyDetector(centroids, record.limit)


def _write_target(task: Task) -> schema.ClassTarget | schema.NumberTarget:
    if isinstance(task, Classification):
        return schema.ClassTarget(task.counts.tolist(), task.positive, task.max_code_distance)
    assert isinstance(task, Regression)
    return schema.NumberTarget(task.mean, task.std, task.floor)


def _read_target(
    record: schema.ClassTarget | schema.NumberTarget, class_count: int, row_count: int
) -> dict[str, Any]:
    if isinstance(record, schema.NumberTarget):
        require(not class_count and 0 < record.std < math.inf)
        require(math.isfinite(record.mean) and math.isfinite(record.floor))
        return {"mean": record.mean, "std": record.std, "floor": record.floor}
    require(0 <= record.positive < class_count == len(record.counts))
    require(min(record.counts) >= 0 and sum(record.counts) == row_count)
    require(0 <= record.max_code_distance <= 1)
    return {
        "counts": np.array(record.counts, np.intp),
        "positive": record.positive,
        "max_code_distance": record.max_code_distance,
    }


def _read_folds(
    record: schema.ValidationFolds, row_count: int, parts: PartReader
) -> Indices | None:
    if record.folds is None:
        return None
    folds = parts.indices(record.folds, NO_FOLD, record.members + MAX_BLOCKS, row_count)
    require(folds.max() > NO_FOLD and (record.members > 1 or folds.min() == NO_FOLD))
    return folds


# The calibration of a run's result


def write_calibration(run: Run) -> schema.ClassCalibration | schema.NumberCalibration:
    task, index = run.result_task, run.result_index
    place = run.checkpoint_epochs[index], run.is_final(index)
    if isinstance(task, Classification):
        return schema.ClassCalibration(*place, task.temperature, task.threshold, task.biases)
    assert isinstance(task, Regression)
    return schema.NumberCalibration(*place, task.conformal_radius, task.knots, task.scales)


def read_calibration(
    record: schema.ClassCalibration | schema.NumberCalibration, class_count: int
) -> StoredCalibration:
    parameters: dict[str, Any]
    if isinstance(record, schema.ClassCalibration):
        require(class_count > 0 and 0.01 <= record.temperature <= 100)
        require(record.threshold is None or (class_count == 2 and 0 < record.threshold < 1))
        require(len(record.biases) in (0, class_count) and all(abs(b) <= 50 for b in record.biases))
        parameters = {
            "temperature": record.temperature,
            "threshold": record.threshold,
            "biases": record.biases,
        }
    else:
        require(not class_count and record.conformal_radius >= 0)
        require(len(record.knots) == len(record.scales) != 1)
        require(np.isfinite(record.knots).all() and (np.diff(record.knots) > 0).all())
        require(all(0 < scale < math.inf for scale in record.scales))
        parameters = {
            "conformal_radius": record.conformal_radius,
            "knots": record.knots,
            "scales": record.scales,
        }
    return StoredCalibration(record.epoch, record.is_final, parameters)


def _read_numbers(parts: PartReader, name: schema.Part, *shape: int | None) -> Numbers:
    numbers = parts.array(name, float, *shape)
    require(not np.isnan(numbers).any())
    return numbers

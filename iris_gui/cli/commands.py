"""Each command runs the jobs of the Python API, and returns what to print."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from iris_gui.analysis import batch_predict
from iris_gui.analysis.experiments import cross_validation
from iris_gui.analysis.experiments.ablation import ablate_leaks
from iris_gui.analysis.experiments.record import ExperimentName
from iris_gui.analysis.experiments.seed_sweep import MAX_STARTS, sweep_seeds
from iris_gui.analysis.experiments.subsampling import Subsample
from iris_gui.analysis.label_review import review_labels
from iris_gui.api import jobs
from iris_gui.api.options import Options, option_types
from iris_gui.api.results import column_keys, drift_facts, explanation_facts, leak_keys
from iris_gui.cli import text
from iris_gui.cli.facts import (
    RUN_SCORE_KEYS,
    column_facts,
    prediction_facts,
    run_facts,
    subsample_facts,
    target_facts,
    time_key,
    validation_facts,
)
from iris_gui.cli.terminal import print_stderr, run_with_progress
from iris_gui.exports import sheets
from iris_gui.exports.onnx_export import import_onnx, save_onnx
from iris_gui.exports.rows import batch_prediction_rows
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.notes import Problem, ProblemError, note
from iris_gui.project.atomic import check_writable, refuse_overwriting
from iris_gui.project.project import Project
from iris_gui.project.read import is_project
from iris_gui.project.write import save_project
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.reading.source import load_source
from iris_gui.tables.table import Table
from iris_gui.tasks import task_type
from iris_gui.text import abstention, leaks, verdicts
from iris_gui.text.decisions import decision_lines, reason_text
from iris_gui.text.experiments import subsample_text
from iris_gui.text.names import target_name
from iris_gui.text.notes import note_text
from iris_gui.text.series import series_question
from iris_gui.training.model import Model
from iris_gui.training.settings import Settings, check_range
from iris_gui.training.snapshot import model_at, take_snapshot
from iris_gui.training.splitting.split import split_dataset

T = TypeVar("T")


class CommandOutput(NamedTuple):
    """Only one of the two is wanted, so both are worked out late."""

    facts: Callable[[], dict[str, Any]]
    lines: Iterable[str]


def inspect(options: Namespace) -> CommandOutput:
    dataset = _load_dataset(options)
    _print_decisions(dataset, options)
    keys = column_keys(dataset.table)
    means = [dataset.column_mean(column) for column in dataset.features]
    task = task_type(dataset).fit(dataset, dataset.rows, Settings().output)
    facts = {
        "rows": len(dataset.rows),
        **column_facts(dataset),
        **target_facts(dataset, task),
        "features": {
            keys[c.position]: mean for c, mean in zip(dataset.features, means, strict=True)
        },
        "left_out": {keys[p]: reason_text(why) for p, why in dataset.excluded_columns.items()},
        "time": time_key(dataset) if dataset.time else None,
        "leaks": leak_keys(dataset),
        "repeats": dataset.duplicate_count,
        "notes": [note_text(each) for each in dataset.notes],
    }
    return CommandOutput(lambda: facts, text.dataset_lines(dataset, means))


def train(options: Namespace) -> CommandOutput:
    _check_outputs([options.save, options.onnx], [options.file])
    if options.onnx:
        import_onnx()
    dataset = _load_dataset(options)
    if options.file and is_project(options.file):
        _check_outputs([options.save, options.onnx], [dataset.table])
    if options.onnx and dataset.table.is_embedded:
        raise ProblemError(Problem.CANNOT_EXPORT_IMAGES)
    untrained = run_with_progress(jobs.prepare_run(dataset, _api_options(options)))
    _print_decisions(dataset, options)
    if options.threshold is not None and untrained.threshold is None:
        print_stderr(tr("--threshold is not used: it needs exactly two classes."))
    project, seconds = _timed(jobs.train_project(untrained))
    trained = jobs.main_run(project)
    snapshot = take_snapshot(trained)
    if trained.diverged:
        print_stderr(note_text(note(Problem.DIVERGED, epoch=trained.epoch)))
    if options.save:
        run_with_progress(save_project(project, options.save))
    if options.onnx:
        save_onnx(snapshot.model, options.onnx)
    ablation = run_with_progress(ablate_leaks(snapshot))
    return CommandOutput(
        lambda: run_facts(snapshot, ablation) | {"seconds": seconds},
        text.run_lines(snapshot, ablation),
    )


def starts(options: Namespace) -> CommandOutput:
    check_range("count", options.count, 1, MAX_STARTS)
    dataset = _load_dataset(options)
    settings = _api_options(options).settings(dataset)
    split = run_with_progress(split_dataset(dataset, settings))
    split.network(settings)  # refuses one that is too large
    _print_decisions(dataset, options)
    result, seconds = _timed(sweep_seeds(split, settings, options.count, options.all_rows))
    _print_subsample(ExperimentName.STARTS, result.subsample)
    task = split.task(settings)
    facts = {
        RUN_SCORE_KEYS[task.name]: result.scores,
        "test_total": result.total,
        "sample": subsample_facts(result.subsample),
        "seconds": seconds,
    }
    lines = text.starts_lines(task, result, split.schema.row_noun)
    return CommandOutput(lambda: column_facts(dataset) | facts, lines)


def validate(options: Namespace) -> CommandOutput:
    dataset = _load_dataset(options)
    settings = _api_options(options).settings(dataset)
    cross_validation.check_folds(dataset, options.folds, options.repeats)
    _print_decisions(dataset, options)
    result, seconds = _timed(
        cross_validation.cross_validate(
            dataset, settings, options.folds, options.repeats, all_rows=options.all_rows
        )
    )
    _print_subsample(ExperimentName.FOLDS, result.subsample)
    comparison = cross_validation.compare_models(dataset, result)
    review = review_labels(dataset, result)
    facts = column_facts(dataset) | validation_facts(comparison)
    facts |= {
        "without_leaks": validation_facts(comparison.ablated) if comparison.ablated else None,
        "suspect_lines": review.suspect_lines,
        "seconds": seconds,
    }
    return CommandOutput(lambda: facts, text.validation_lines(dataset, comparison, review))


def classify(options: Namespace) -> CommandOutput:
    _check_outputs([options.save], [options.project, options.file])
    trained = jobs.main_run(_open_project(options))
    model, source = model_at(trained), load_source(options.file)
    result = run_with_progress(
        batch_predict.predict_file(model, trained.split, source, _api_options(options).reading)
    )
    if options.explain:
        result = run_with_progress(batch_predict.explain_batch(result, trained.split))
    _print_target(model)
    print_stderr(
        *(note_text(each, source.name) for each in result.notes),
        verdicts.batch_prediction_summary(result),
    )
    if options.save:
        run_with_progress(
            sheets.save_sheet(options.save, batch_prediction_rows(result), len(result.table))
        )

    def lines() -> Iterator[str]:
        for block in () if options.save else sheets.iter_blocks(batch_prediction_rows(result)):
            yield sheets.format_delimited(block, ",", "\n", ".").removesuffix("\n")

    def facts() -> dict[str, Any]:
        dataset, explanations = trained.split.dataset, result.explanations
        return {
            **column_facts(dataset),
            **prediction_facts(
                model.task, result.predictions.outputs, result.predictions.y_pred, result.score
            ),
            "flags": abstention.row_warnings(model, result.predictions),
            "trained_on": result.training_overlap,
            **drift_facts(dataset, result.drift),
            **(explanation_facts(dataset, explanations) if explanations else {}),
        }

    return CommandOutput(facts, lines())


def report(options: Namespace) -> CommandOutput:
    from iris_gui.exports.report import save_report

    _check_outputs([options.save], [options.project])
    project = _open_project(options)
    snapshot = take_snapshot(jobs.main_run(project))
    _print_target(snapshot.model)
    run_with_progress(save_report(project, snapshot, options.save))
    facts = column_facts(snapshot.dataset) | {"saved": str(options.save)}
    ablation = run_with_progress(ablate_leaks(snapshot))
    return CommandOutput(lambda: facts, [leaks.verdict(snapshot, ablation)])


def _api_options(options: Namespace) -> Options:
    return Options.from_keywords({name: getattr(options, name, None) for name in option_types()})


def _load_dataset(options: Namespace) -> Dataset:
    return run_with_progress(jobs.load_dataset(options.file, _api_options(options)))


def _open_project(options: Namespace) -> Project:
    """Only the project itself can tell whether the output would replace its table's file."""
    project = run_with_progress(jobs.open_trained_project(options.project))
    _check_outputs([options.save], [project.latest.table])
    return project


def _print_decisions(dataset: Dataset, options: Namespace) -> None:
    """The column to predict comes first. Check the options before, so that a fault stands alone."""
    lines = decision_lines(dataset)
    if not (getattr(options, "split", None) or getattr(options, "time", None)):
        lines += _series_lines(dataset)
    print_stderr(*(f"{dataset.table.name}: {line}" for line in lines))


def _series_lines(dataset: Dataset) -> list[str]:
    """How a table that is or may be a series is tested, and how to overrule that."""
    question = series_question(dataset)
    if dataset.time:
        reading = tr("It is tested on the latest rows. To test at random, add --split random.")
    elif question:
        reading = tr("It is not tested on the latest rows, unless you add --split time.")
    else:
        return []
    return [f"{question} {reading}".strip()]


def _print_subsample(name: ExperimentName, subsample: Subsample | None) -> None:
    if subsample:
        print_stderr(subsample_text(name, subsample), tr("To use all rows, add --all-rows."))


def _print_target(model: Model) -> None:
    print_stderr(tr("Answering for “{name}”.").format(name=target_name(model.schema)))


def _timed(job: Job[T]) -> tuple[T, float]:
    began = time.perf_counter()
    return run_with_progress(job), time.perf_counter() - began


def _check_outputs(outputs: list[Path | None], inputs: list[Path | Table | None]) -> None:
    for output in filter(None, outputs):
        refuse_overwriting(output, inputs)
        check_writable(output)
        inputs = [*inputs, output]

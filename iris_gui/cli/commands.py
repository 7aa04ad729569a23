"""Each command runs the window's own jobs, and returns what to print."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from iris_gui.analysis import classification
from iris_gui.analysis.experiments import folds
from iris_gui.analysis.experiments.starts import MAX_STARTS, try_starts
from iris_gui.cli import text
from iris_gui.cli.choices import chosen_dataset, chosen_settings, read_options, say_decisions
from iris_gui.cli.terminal import say, with_progress
from iris_gui.exports import sheets
from iris_gui.exports.onnx_export import import_onnx, save_onnx
from iris_gui.exports.rows import classified_rows
from iris_gui.jobs import Job
from iris_gui.language import tr
from iris_gui.notes import ProblemError, note
from iris_gui.notes.work import Problem
from iris_gui.project.atomic import check_writable, refuse_overwriting
from iris_gui.project.project import KeptRun, Project
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.tables.reading.source import load_source
from iris_gui.tasks import task_type
from iris_gui.training import run
from iris_gui.training.model import Model
from iris_gui.training.settings import Settings, check_range
from iris_gui.training.snapshot import model_at, take_snapshot
from iris_gui.training.splitting.split import split_dataset
from iris_gui.words import doubts, verdicts
from iris_gui.words.decisions import reason_text
from iris_gui.words.names import column_name, target_name
from iris_gui.words.sentences import sentence

T = TypeVar("T")


class Printout(NamedTuple):
    """Only one of the two is wanted, so both are worked out late."""

    facts: Callable[[], dict[str, Any]]
    lines: Iterable[str]


def inspect(options: Namespace) -> Printout:
    dataset = chosen_dataset(options)
    say_decisions(dataset)
    columns = dataset.table.columns
    has_header = any(column.name for column in columns)
    keys = [column_name(c.position, c.name) if has_header else str(c.position) for c in columns]
    means = [dataset.mean_of(column) for column in dataset.features]
    task = task_type(dataset).learned_from(dataset, dataset.rows, Settings().output)
    facts = {
        "rows": len(dataset.rows),
        **text.column_facts(dataset),
        **task.dataset_facts(dataset),
        "features": {
            keys[c.position]: mean for c, mean in zip(dataset.features, means, strict=True)
        },
        "left_out": {keys[p]: reason_text(why) for p, why in dataset.left_out.items()},
        "repeats": dataset.repeats,
        "notes": [sentence(each) for each in dataset.notes],
    }
    return Printout(lambda: facts, text.dataset_lines(dataset, means))


def train(options: Namespace) -> Printout:
    _check_outputs([options.save, options.onnx], [options.file])
    if options.onnx:
        import_onnx()
    if options.threshold is not None:
        check_range("threshold", options.threshold, *run.THRESHOLD_RANGE)
    dataset = chosen_dataset(options)
    settings = chosen_settings(options, dataset)
    first = run.start_run(with_progress(split_dataset(dataset, settings)), settings)
    say_decisions(dataset)
    if first.split.task(settings).takes_threshold:
        first = replace(first, threshold=options.threshold)
    elif options.threshold is not None:
        say(tr("--threshold is not used: it needs exactly two classes."))
    trained, seconds = _timed(run.train(first))
    snapshot = take_snapshot(trained)
    if trained.diverged:
        say(sentence(note(Problem.DIVERGED, epoch=trained.epoch)))
    if options.save:
        project = Project(dataset, settings, (KeptRun(1, trained),), 1)
        with_progress(save_project(project, options.save))
    if options.onnx:
        save_onnx(snapshot.model, options.onnx)
    return Printout(
        lambda: text.run_facts(snapshot) | {"seconds": seconds}, text.run_lines(snapshot)
    )


def starts(options: Namespace) -> Printout:
    check_range("count", options.count, 1, MAX_STARTS)
    dataset = chosen_dataset(options)
    settings = chosen_settings(options, dataset)
    split = with_progress(split_dataset(dataset, settings))
    split.network(settings)  # refuses one that is too large
    say_decisions(dataset)
    result, seconds = _timed(try_starts(split, settings, options.count))
    task = split.task(settings)
    facts = {task.tally_key: result.tallies, "test_total": result.total, "seconds": seconds}
    return Printout(lambda: text.column_facts(dataset) | facts, text.starts_lines(task, result))


def validate(options: Namespace) -> Printout:
    dataset = chosen_dataset(options)
    settings = chosen_settings(options, dataset)
    folds.check_folds(dataset, options.folds, options.repeats)
    say_decisions(dataset)
    result, seconds = _timed(folds.validate(dataset, settings, options.folds, options.repeats))
    comparison = folds.compare(dataset, result)
    facts = text.column_facts(dataset) | text.validation_facts(comparison) | {"seconds": seconds}
    return Printout(lambda: facts, text.validation_lines(comparison))


def classify(options: Namespace) -> Printout:
    _check_outputs([options.save], [options.project, options.file])
    trained = _shown_run(with_progress(open_project(options.project)), options.project).run
    model, source = model_at(trained), load_source(options.file)
    result = with_progress(
        classification.classify(model, trained.split, source, read_options(options))
    )
    _say_target(model)
    say(*(sentence(each, source.name) for each in result.notes), verdicts.classified(result))
    if options.save:
        with_progress(sheets.save_sheet(options.save, classified_rows(result), len(result.table)))

    def lines() -> Iterator[str]:
        rows = iter(()) if options.save else classified_rows(result)
        while block := list(islice(rows, 1000)):
            yield sheets.as_text(block, line_end="\n").removesuffix("\n")

    def facts() -> dict[str, Any]:
        return {
            **text.column_facts(trained.split.dataset),
            **model.task.answer_facts(result.answers.outputs, result.answers.predictions),
            **(result.score.agreement()[1] if result.score else {}),
            "flags": doubts.flags(model, result.answers),
            "trained_on": result.trained_on,
        }

    return Printout(facts, lines())


def report(options: Namespace) -> Printout:
    from iris_gui.exports.report import save_report

    _check_outputs([options.save], [options.project])
    project = with_progress(open_project(options.project))
    snapshot = take_snapshot(_shown_run(project, options.project).run)
    _say_target(snapshot.model)
    with_progress(save_report(project, snapshot, options.save))
    facts = text.column_facts(snapshot.dataset) | {"saved": str(options.save)}
    return Printout(lambda: facts, [verdicts.headline(snapshot)])


def _shown_run(project: Project, path: Path) -> KeptRun:
    if not project.runs:
        raise ProblemError(Problem.NOT_TRAINED, file=path.name)
    return project.shown_run or project.runs[-1]


def _say_target(model: Model) -> None:
    say(tr("Answering for “{name}”.").format(name=target_name(model.outline)))


def _timed(job: Job[T]) -> tuple[T, float]:
    began = time.perf_counter()
    return with_progress(job), time.perf_counter() - began


def _check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    for output in filter(None, outputs):
        refuse_overwriting(output, inputs)
        check_writable(output)
        inputs = [*inputs, output]

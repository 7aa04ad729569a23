"""The report: a printable, offline HTML file of a run's methods, results and reproduction."""

from datetime import date
from pathlib import Path

from iris_gui import __version__
from iris_gui.analysis.experiments.ablation import Ablation, ablate_leaks
from iris_gui.analysis.experiments.cross_validation import ModelComparison, compare_models
from iris_gui.exports.markup import PAGE_END, Content, page_start, read_resource, tag, to_markup
from iris_gui.exports.report_parts.blocks import footnote, paragraph, section
from iris_gui.exports.report_parts.command import command_section
from iris_gui.exports.report_parts.data import data_section, split_section
from iris_gui.exports.report_parts.experiments import experiments_section
from iris_gui.exports.report_parts.importance import importance_section
from iris_gui.exports.report_parts.limits import few_events_text, limits_section
from iris_gui.exports.report_parts.methods import methods_paragraph
from iris_gui.exports.report_parts.scores import TestScores, fit_baselines, scores_section
from iris_gui.exports.report_parts.subgroups import subgroups_section
from iris_gui.exports.report_parts.training import training_section
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.language import tr, truncate
from iris_gui.project.atomic import write_bytes
from iris_gui.project.project import Project
from iris_gui.text import leaks, verdicts
from iris_gui.text.names import table_title, target_name
from iris_gui.training.snapshot import Snapshot


def save_report(project: Project, snapshot: Snapshot, path: Path) -> Job[None]:
    """Write the report on `snapshot`. It contains no row of the table."""
    ablation = yield from scale_progress(ablate_leaks(snapshot), 0, 0)
    baselines = yield from scale_progress(fit_baselines(snapshot), 0, 0.3)
    importance = yield from scale_progress(importance_section(project, snapshot), 0.3, 0.7)
    command = yield from scale_progress(command_section(project, snapshot), 0.7, 0.9)
    title = tr("Predicting “{target}” with a neural network").format(
        target=truncate(target_name(snapshot.model.schema), 80)
    )
    validation = project.cross_validation(snapshot)
    folds = compare_models(snapshot.dataset, validation) if validation else None
    body = [
        _header(title, snapshot, ablation, baselines, folds),
        scores_section(snapshot, baselines),
        "" if snapshot.model.schema.is_embedded else subgroups_section(snapshot),
        importance,
    ]
    yield Progress(0.9)
    body += [experiments_section(project, snapshot), data_section(snapshot)]
    yield Progress(0.95)
    body += [
        split_section(snapshot),
        training_section(snapshot),
        limits_section(snapshot, folds.score if folds else None),
        section(
            tr("Methods"),
            tag("p", methods_paragraph(snapshot, ablation, baselines, folds), id="methods"),
            footnote(
                tr(
                    "For TRIPOD+AI or DOME, add what the table cannot tell: where and when the "
                    "rows were collected, which were included, how the outcome was measured, and "
                    "where the data can be had."
                )
            ),
        ),
        command,
    ]
    start = page_start(title, read_resource("report", "page.css"))
    write_bytes(path, start + to_markup(body).encode(errors="replace") + PAGE_END)


def _header(
    title: str,
    snapshot: Snapshot,
    ablation: Ablation | None,
    baselines: TestScores,
    folds: ModelComparison | None,
) -> Content:
    origin = [table_title(snapshot.dataset), f"iris-gui {__version__}", date.today().isoformat()]
    verdict: list[Content] = [
        tag("p", tag("strong", leaks.verdict(snapshot, ablation))),
    ]
    if snapshot.dataset.suspected_columns:
        verdict.append(tag("p", leaks.uncertainty(snapshot, ablation)))
        verdict.append(tag("p", leaks.report_caveat(snapshot.dataset)))
    if folds:  # its interval is the steadier, and two would leave the reader to choose
        summary = leaks.validation_verdict(snapshot.dataset, folds)
        verdict.append(tag("p", tr("Cross-validation is the steadier test."), " ", summary))
    elif not snapshot.dataset.suspected_columns:
        verdict.append(
            tag(
                "p",
                verdicts.uncertainty(snapshot),
                " ",
                verdicts.linear_comparison_text(
                    snapshot.model.task, baselines.network, baselines.linear
                ),
            )
        )
    verdict.append(paragraph(few_events_text(folds.score if folds else snapshot.score)))
    return tag(
        "header",
        tag("h1", title),
        tag("p", " · ".join(origin), class_="muted"),
        tag("div", verdict, class_="verdict"),
    )

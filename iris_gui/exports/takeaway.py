"""The take-away page: an offline HTML file that runs a model and replays its training."""

import base64
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import BinaryIO

import msgspec
import numpy as np

from iris_gui import __version__
from iris_gui.analysis.experiments.ablation import Ablation, ablate_leaks
from iris_gui.arrays import Floats
from iris_gui.exports.by_task import TASK_EXPORTS
from iris_gui.exports.credits import data_credit
from iris_gui.exports.markup import PAGE_END, page_start, read_resource, tag, to_markup
from iris_gui.exports.takeaway_parts.card import describe_card
from iris_gui.exports.takeaway_parts.form import describe_fields, flower_features
from iris_gui.exports.takeaway_parts.page_data import describe_map, describe_network, describe_pad
from iris_gui.exports.takeaway_parts.reading import describe_grammar, describe_paste
from iris_gui.exports.takeaway_parts.replay import replay_frames
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.language import tr
from iris_gui.notes import Problem, ProblemError
from iris_gui.project.atomic import atomic_write
from iris_gui.tables.images import detect_image_format
from iris_gui.text import leaks, verdicts
from iris_gui.text.names import table_title, target_name
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import Snapshot

SCRIPTS = (
    "elements", "formatting", "parsing", "temporal", "network", "abstention", "following",
    "classification", "regression", "fields", "tracks", "score_card", "flower", "map",
    "handwriting", "pad", "sheet", "paste", "replay", "main",
)  # fmt: skip
_CHUNK_BYTES = 3 << 18
"""A multiple of three, so that pieces of base64 can be joined."""


def save_takeaway(snapshot: Snapshot, path: Path) -> Job[None]:
    """Write the page. It contains rows of the table only if that is a bundled sample."""
    if snapshot.model.schema.is_embedded:
        raise ProblemError(Problem.CANNOT_EXPORT_IMAGES)
    model, pad = snapshot.model, describe_pad(snapshot.split)
    fields = [] if pad else (yield from scale_progress(describe_fields(snapshot), 0, 0.1))
    ablation = yield from scale_progress(ablate_leaks(snapshot), 0.1, 0.1)
    frames = yield from scale_progress(replay_frames(snapshot), 0.1, 0.8)
    # A drawing has checks of its own, and the novelty detector would be most of the page.
    checker = replace(model.checker, novelty=None) if pad else model.checker
    data = {
        **describe_network(replace(model, checker=checker)),
        "task": TASK_EXPORTS[model.task.name].prediction_view(model.task),
        "isSample": bool(model.schema.sample),
        "grammar": describe_grammar(),
        "card": None if pad else describe_card(model),
        "paste": None if pad or model.schema.sample else describe_paste(model),
        "fields": fields,
        "flower": flower_features(model),
        "pad": pad,
        "map": None if pad else describe_map(snapshot),
        "frames": [frame.metadata for frame in frames],
        "strings": _script_strings(),
    }
    with atomic_write(path) as file:
        file.write(
            page_start(
                verdicts.split_question(snapshot.split, model.task),
                read_resource("takeaway", "page.css"),
            )
        )
        file.write(_body(snapshot, ablation).encode(errors="replace"))
        yield Progress(0.8)
        # With no "<" in it, no name can end the script element.
        encoded = msgspec.json.encode(data).replace(b"<", b"\\u003c")
        file.writelines([b'<script id="data" type="application/json">', encoded, b"</script>\n"])
        for frame in frames:
            yield from scale_progress(_write_weights(file, frame.weights), 0.9, 0.9)
        script = "\n".join(read_resource("takeaway", f"{name}.js") for name in SCRIPTS)
        file.write(f'<script>\n"use strict";\n{script}</script>'.encode() + PAGE_END)


def _write_weights(file: BinaryIO, weights: Floats) -> Job[None]:
    raw = np.ascontiguousarray(weights, weights.dtype.newbyteorder("<")).data.cast("B")
    file.write(b'<script class="weights" type="text/plain">')
    for start in range(0, len(raw), _CHUNK_BYTES):
        file.write(base64.b64encode(raw[start : start + _CHUNK_BYTES]))
        yield Progress(start / len(raw))
    file.write(b"</script>\n")


def _body(snapshot: Snapshot, ablation: Ablation | None) -> str:
    about = tr(
        "This is a small neural network, trained in iris-gui {version}. It learned from {count:,} "
        "examples, and was tested on others that it had never seen. It runs inside this page, "
        "and nothing that you type is sent anywhere."
    )
    texts = {
        "table": table_title(snapshot.dataset),
        "question": verdicts.split_question(snapshot.split, snapshot.model.task),
        "verdict": leaks.verdict(snapshot, ablation),
        "needs_script": tag("p", tr("To try the network, open this file in a web browser.")),
        "form_title": tr("Try your own"),
        "says": _answer_caption(snapshot),
        "invitation": _invitation(snapshot),
        "follow": tr("Move the other measurements along, as in real examples"),
        "unfinished": tr("Replay: it is still learning."),
        "to_end": tr("Skip to the end"),
        "paste_title": tr("Many rows at once"),
        "paste_hint": tr(
            "Copy rows from a spreadsheet, best with the column names on top, and paste them here."
        ),
        "day_first": tr("Day first"),
        "month_first": tr("Month first"),
        "clear": tr("Clear"),
        "more": tr("More measurements"),
        "replay_title": tr("How did it learn?"),
        "curve_title": tr("The line follows “{figure}” on examples that it has never seen.").format(
            figure=task_text(snapshot.model.task).metric_name()
        ),
        "about": about.format(version=__version__, count=len(snapshot.split.train_rows)),
        "credit": data_credit(snapshot.dataset.table.sample),
        "uncertainty": leaks.uncertainty(snapshot, ablation),
    }
    template = Template(read_resource("takeaway", "page.html"))
    return template.substitute({key: to_markup(text) for key, text in texts.items()})


def _answer_caption(snapshot: Snapshot) -> str:
    """A user's class may be a bare 1, which says nothing without its column's name."""
    if snapshot.model.schema.sample and snapshot.dataset.classes:
        return tr("The network says")
    return tr("{name}: the network says").format(name=target_name(snapshot.model.schema))


def _invitation(snapshot: Snapshot) -> str:
    if detect_image_format(snapshot.dataset):
        return ""
    if snapshot.dataset.classes and snapshot.model.encoder.is_continuous.any():
        return tr("Slide into a colour for that answer. Stripes: not sure.")
    return tr("Change a measurement, and the answer follows.")


def _script_strings() -> dict[str, str]:
    return {
        "notSure": tr("Not sure"),
        "play": tr("Replay"),
        "pause": tr("Pause"),
        "flower": tr("The flower, to scale"),
        "sepal": tr("sepal"),
        "petal": tr("petal"),
    }

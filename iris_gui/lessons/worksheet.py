"""A lesson's worksheet: one page for the pupils, and the same page again with the answers."""

from collections.abc import Iterator

import numpy as np

from iris_gui.analysis.decision_map import axis_range
from iris_gui.analysis.score_card import score_card
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts.chart import Chart, ChartAxis
from iris_gui.formatting import format_signed
from iris_gui.language import tr
from iris_gui.lessons.format import Lesson, localized
from iris_gui.lessons.handout import lettered_options, printable_page, rehearsal_caveat
from iris_gui.lessons.step_builder import circle_points
from iris_gui.lessons.transcript import PlayedStep, Transcript
from iris_gui.text.names import feature_names, feature_title
from iris_gui.text.tasks import task_text

_DOT_COLOURS, _SHADE = ("#0b4f8a", "#f0a830"), "#b9d3e8"
"""Dark and light, so that they differ in black and white too."""
_MAP_HEIGHT, _SHADE_DOTS = 318, 64
"""At this height the plot is square."""


def render_worksheet(number: int, lesson: Lesson, transcript: Transcript) -> bytes:
    title = f"{number}  {localized(lesson.title)}"
    tasks = {
        step_number: each
        for step_number, each in enumerate(transcript, 1)
        if each.step.worksheet or each.step.options or each is transcript[-1]
    }

    def page(is_key: bool, subtitle: Markup) -> Markup:
        items = (tag("li", _task(lesson, each, is_key), value=n) for n, each in tasks.items())
        return tag("article", tag("h1", title), subtitle, tag("ol", items))

    numbering = tag("p", tr("Each question has the number of its step on screen."), class_="keys")
    name = tag("div", tag("p", tr("Name:"), class_="blank"), numbering)
    key = tag("div", tag("h2", tr("Answers")), rehearsal_caveat())
    return printable_page(title, page(False, name), page(True, key))


def _task(lesson: Lesson, played: PlayedStep, is_key: bool) -> Iterator[Content]:
    step = played.step
    if step.worksheet == "sum":
        task = tr("Multiply, and add up each column. Which kind gets the most points?")
        yield tag("p", task, " ", tr("These weights are from another run than the screen's."))
        yield _sum_table(played, is_key)
        return
    if step.worksheet == "border":
        yield tag("figure", _map(played, lesson.scenes[step.scene].circle, is_key))
    yield tag("p", played.question_on_paper)
    if step.options:
        for line, is_right in lettered_options(step):
            yield tag("div", tag("b", line + " ✓") if is_right and is_key else line)
    elif is_key:
        yield tag("p", played.answer, class_="answer")
    elif step.worksheet == "prediction":
        yield tag("p", tr("I think:"), class_="blank")
        yield tag("p", tr("It turned out:"), class_="blank")
    elif not step.worksheet:
        yield tag("p", class_="blank")


def _sum_table(played: PlayedStep, is_key: bool) -> Content:
    model = played.snapshot.model
    card = score_card(model, played.values)

    def result(points: float) -> Markup:
        return tag("span", format_signed(points, card.decimals) * is_key, class_="box")

    names = [task_text(model.task).format_value(i) for i in range(len(card.totals))]
    rows = [tag("tr", tag("th"), (tag("th", name) for name in names))]
    for row, name in enumerate(feature_names(model.schema)):
        value, decimals = played.values[row], card.weight_decimals[row]
        cells = (
            tag("td", f"{value:g} × {format_signed(weight, decimals)} = ", result(points))
            for weight, points in zip(card.weights[row], card.points[row], strict=True)
        )
        rows.append(tag("tr", tag("th", name), cells))
    biases = (tag("td", format_signed(bias, card.decimals)) for bias in card.points[-1])
    rows.append(tag("tr", tag("th", tr("Always add")), biases))
    rows.append(tag("tr", tag("th", tr("Total")), (tag("td", result(t)) for t in card.totals)))
    winner = names[int(card.totals.argmax())] * is_key
    answer = tag("p", tr("Its answer:"), " ", tag("b", winner), class_="blank")
    return [tag("table", rows), answer]


def _map(played: PlayedStep, circle: float, is_key: bool) -> Content:
    """The training rows of two classes; in the key, with the true or the learned boundary."""
    split, model = played.snapshot.split, played.snapshot.model
    reach = float(np.abs([axis_range(split, feature) for feature in range(2)]).max())
    spans = [(-reach, reach)] * 2
    x, y = (ChartAxis(feature_title(split.schema, i), *span) for i, span in enumerate(spans))
    chart = Chart(x, y, _MAP_HEIGHT)
    if is_key and circle:
        chart.reference_line(*circle_points(circle).T)
    elif is_key:
        across, up = np.meshgrid(*(np.linspace(*span, _SHADE_DOTS) for span in spans))
        grid = np.column_stack([across.ravel(), up.ravel()])
        shaded = grid[model.forward(model.encoder.encode(grid))[1] == 0]
        chart.scatter(shaded[:, 0], shaded[:, 1], _SHADE)
    values = split.dataset.values(split.train_rows)
    for index, colour in enumerate(_DOT_COLOURS):
        own = values[split.train.targets == index]
        chart.scatter(own[:, 0], own[:, 1], colour, radius=3.2)
    return chart.render()

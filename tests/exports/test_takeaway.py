import math
import re
from functools import cache

import numpy as np
import pytest

from iris_gui.analysis.score_card import score_card
from iris_gui.exports.style import CLASS_COLOURS
from iris_gui.exports.takeaway import save_takeaway
from iris_gui.exports.takeaway_parts import replay
from iris_gui.jobs import run_to_end
from iris_gui.tables.column_types.checklist import ChecklistSpec
from iris_gui.tables.samples import BUNDLED
from iris_gui.text import abstention, verdicts
from iris_gui.text.tasks import task_text
from iris_gui.text.tasks.regression import RegressionText
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.snapshot import take_snapshot
from tests.column_types import model_of_new_types
from tests.exports.awkward import NETWORKS, network, trial_values
from tests.exports.browser import visit
from tests.making import dataset_of, sample, spectra, text_of, trained, untrained

TYPED = [
    *("1.234,5", "1,234.5", "1,234", "1.234", "1,234,567", "1.234.567", "1 234,5", "1'234.5"),
    *(
        "12,34,567",
        "１２．５",
        "１２。５",
        "٣",
        "27%",
        "27.3 %",
        "２７％",
        "0%",
        "−3",
        "+.5",
        ",5",
        "5.",
    ),
    *(
        "1e3",
        "1E-3",
        "1e999",
        "▲3.1",
        "(8.49)",
        "(5%)",
        "'7'",
        " 7\u200b",
        "",
        " ",
        "NA",
        "Na",
        "?",
    ),
    *(
        "#DIV/0!",
        "#NV",
        "欠損",
        "-",
        "abc",
        "5 cm",
        "1..2",
        "1,2,3",
        "0x10",
        "Infinity",
        "%",
        "-$5",
    ),
]
NOVEL = re.compile(r"It is unlike the training rows: (.*) does not fit with its other values.")
WORDS_ONLY = "sky,wind,class\n" + "sun,low,a\nrain,high,b\nsun,high,a\n" * 9
GRAMS = text_of(
    mass=range(2850, 6050, 50), fat=[row * 7 % 13 for row in range(64)], heavy=[0] * 32 + [1] * 32
)
OTHERS = {
    "iris": lambda: trained(sample("iris"), "scorecard"),
    "iris in two outputs": lambda: trained(sample("iris"), "repaired", epochs=40),
    "penguins": lambda: trained(sample("penguins"), epochs=30),
    "wine": lambda: trained(sample("wine"), epochs=30),
    "grams": lambda: trained(dataset_of(GRAMS, "heavy"), epochs=3),
    "curve": lambda: trained(sample("curve"), epochs=20),
    "untrained": lambda: take_snapshot(untrained(sample("xor"))),
    "whitened": lambda: trained(spectra(), epochs=3),
    "new types": model_of_new_types,
    "words only": lambda: trained(dataset_of(WORDS_ONLY), "general", epochs=20),
}
PAGES = [*NETWORKS, *OTHERS]


@cache
def case(name):
    if name in NETWORKS:
        return network(name), trial_values(network(name).dataset)
    snapshot = OTHERS[name]()
    values = snapshot.dataset.values(snapshot.test_rows)
    return snapshot, values[~(snapshot.model.encoder.unknown(values) & ~np.isnan(values)).any(1)]


def as_entered(spec, value):
    if isinstance(spec, ChecklistSpec):
        return str(int(np.nan_to_num(value)))
    if spec.categories and spec.format_value(value).startswith("rare"):
        return "-1"  # "(other)"
    if not spec.is_continuous:
        return "NaN" if math.isnan(value) else str(int(value))
    return spec.format_value(value).replace(".", ",")


def as_values(model, entered):
    pairs = zip(model.schema.features, entered, strict=True)
    return np.array([[h.parse(text) if h.is_continuous else float(text) for h, text in pairs]])


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder, pages, orders = tmp_path_factory.mktemp("pages"), [], []
    for name in PAGES:
        snapshot, values = case(name)
        run_to_end(save_takeaway(snapshot, path := folder / "page.html"))
        pages.append(path.read_text(encoding="utf-8"))
        rows = [list(map(as_entered, snapshot.model.schema.features, row)) for row in values]
        orders.append({"rows": [*rows, ["five", *rows[0][1:]]], "typed": TYPED})
        orders[-1]["explores"] = {"iris": "all", "penguins": "map", "wine": "map"}.get(name)
        orders[-1]["grams"] = ["3,750", "3.750", "3750,5", "1,100"] if name == "grams" else None
    return dict(zip(PAGES, visit(folder, pages, orders), strict=True))


def check_as_the_app(model, values, shown):
    task, answers = model.task, model.predict(values)
    for row, (prediction, page) in enumerate(zip(answers.y_pred, shown, strict=True)):
        assert page["answer"] == (
            "Not sure" if answers.abstains[row] else task_text(task).format_value(prediction)
        )
        reason = abstention.row_warning(model, answers, row).removeprefix("Not sure. ")
        assert page["reason"] == NOVEL.sub(
            r"It never saw one like this: \1 is odd beside the rest.", reason
        )
        if answers.checks.abstentions[row]:
            assert set(page["percentages"]) <= {"–"}
        if page["shares"]:
            assert page["shares"] == pytest.approx(
                task.probabilities(answers.outputs[row]), abs=2e-5
            )
        elif not answers.abstains[row]:
            assert page["range"] == RegressionText(task).format_interval(prediction)


@pytest.mark.parametrize("name", PAGES)
def test_its_answers_and_doubts_are_the_app_s(seen, name):
    (snapshot, values), page = case(name), seen[name]
    assert page["errors"] == []
    assert page["strays"] == page["overflow"] == 0
    check_as_the_app(snapshot.model, values, page["answers"][:-1])
    for state in filter(None, [page["start"], page["slid"], page["touched"]]):
        check_as_the_app(snapshot.model, as_values(snapshot.model, state["values"]), [state])


def test_the_trial_rows_meet_every_doubt_and_a_temperature():
    models = [case(name)[0].model for name in NETWORKS]
    met = {
        d
        for name, m in zip(NETWORKS, models, strict=True)
        for d in m.predict(case(name)[1]).abstentions
    }
    assert met == set(AbstentionReason)
    assert network("committee").model.task.temperature != 1


def test_typed_numbers_are_read_as_the_app_reads_them(seen):
    headings, page = network("committee").model.schema.features, seen["committee"]
    assert headings[0].is_in_hundredths and headings[-1].is_percentage
    for spec, readings in zip((headings[0], headings[-1]), page["readings"], strict=True):
        read = [None if each == "null" else float(each) for each in readings]
        assert dict(zip(TYPED, map(repr, read), strict=True)) == {
            text: repr(spec.parse(text)) for text in TYPED
        }
    assert page["answers"][-1]["reason"] == "pressure is not a number."


@pytest.mark.parametrize("name", NETWORKS)
def test_it_never_starts_far_outside(seen, name):
    assert "outside" not in seen[name]["start"]["reason"]
    assert abs(float(seen[name]["start"]["values"][0]) - 101_328) < 4


def test_a_slider_and_the_map_set_the_values(seen):
    page = seen["iris"]
    assert page["slid"]["values"][0] == "7.9"
    assert float(page["touched"]["values"][2]) > 7 and float(page["touched"]["values"][3]) > 2.5


@pytest.mark.parametrize("name", ["iris", "iris in two outputs"])
def test_the_score_card_shows_the_window_s_figures(seen, name):
    (snapshot, values), shown = case(name), seen[name]["answers"][:-1]
    for row, page in zip(values, shown, strict=True):
        card = score_card(snapshot.model, row)
        figures = {"weight": card.weights, "points": card.points[:-1], "total": card.totals}
        for key, expected in figures.items():
            found = [float(text.lstrip("=").replace("−", "-")) for text in page["card"][key]]
            assert found == pytest.approx(expected.ravel().tolist(), abs=1e-9)


def class_painted(model, colour, strength):
    """The class whose colour a pixel has, at this strength over white, or None."""
    for name, own in zip(model.task.names, CLASS_COLOURS, strict=False):
        tinted = 255 + strength * (np.array(list(bytes.fromhex(own[1:]))) - 255)
        if np.abs([*tinted, 255] - np.array(colour)).max() <= 1:
            return name
    return None


def test_each_track_has_the_colour_of_the_answer_that_sliding_there_gives(seen):
    model, positions = case("iris")[0].model, seen["iris"]["tracks"]
    for page in positions:
        assert (class_painted(model, page["colour"], 1) or "Not sure") == page["answer"]
        check_as_the_app(model, as_values(model, page["values"]), [page])

    answers = [page["answer"] for page in positions]
    assert set(answers) >= set(model.task.names)
    assert answers.count("Not sure") < 0.2 * len(answers)


@pytest.mark.parametrize("name", ["iris", "penguins", "wine"])
def test_the_map_s_solid_colour_is_the_answer_to_a_touch_there(seen, name):
    model, spots = case(name)[0].model, seen[name]["spots"]
    painted = [(class_painted(model, page["colour"], 0.4), page["answer"]) for page in spots]
    assert all(colour in (None, answer) for colour, answer in painted)
    assert {colour for colour, _ in painted} >= set(model.task.names)


def test_dots_are_drawn_only_where_nearly_all_lie_on_their_own_answer(seen):
    """Two measurements and the island tell penguins apart, but no two tell the wines."""
    has_dots = {
        name: "Each dot" in seen[name]["mapCaption"] for name in ("iris", "penguins", "wine")
    }
    assert has_dots == {"iris": True, "penguins": True, "wine": False}


def test_the_island_follows_a_touch_among_the_chinstraps(seen):
    model = case("penguins")[0].model
    islands = {
        model.schema.features[0].format_value(float(page["values"][0]))
        for page in seen["penguins"]["spots"]
        if page["answer"] == "Chinstrap"
    }
    assert islands == {"Dream"}


def test_thousands_are_told_from_decimals_by_the_column_s_range(seen):
    assert seen["grams"]["thousands"] == [3750, 3750, 3750.5, 1.1]


def test_a_user_s_class_stands_under_its_column_s_name(seen):
    assert seen["grams"]["says"] == "heavy: the network says"


@pytest.mark.parametrize("name", ["iris", "committee", "number by committee"])
def test_the_replay_shows_the_network_as_it_was(seen, name):
    snapshot, page = case(name)[0], seen[name]
    moments = [take_snapshot(snapshot.run, 0), take_snapshot(snapshot.run, 0, 1), snapshot]
    for moment, shown in zip(moments, page["replay"], strict=True):
        check_as_the_app(moment.model, as_values(moment.model, page["start"]["values"]), [shown])
        assert shown["score"] == verdicts.brief_score(moment)
        assert shown["isUnfinished"] == (moment is not snapshot)
        assert shown["verdict"].endswith(shown["score"]) == (moment is not snapshot)
    assert page["replay"][1]["when"] == "Nudges to its weights so far: 1"


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_sample_s_rows_go_with_their_credit(name, tmp_path):
    run_to_end(
        save_takeaway(take_snapshot(untrained(sample(name))), path := tmp_path / "page.html")
    )
    assert "Data: " in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(("room", "expected"), [(2, 1), (3, 4), (10, 11)])
def test_the_replay_keeps_to_its_budget(room, expected, monkeypatch):
    snapshot = case("iris")[0]
    monkeypatch.setattr(replay, "REPLAY_BYTES", room * 4 * snapshot.model.weights.size)
    moments = run_to_end(replay.replay_frames(snapshot))
    assert len({moment.metadata["when"] for moment in moments}) == len(moments) == expected
    assert np.array_equal(moments[-1].weights, snapshot.model.weights)

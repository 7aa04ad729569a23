"""Pages that are passed on name no person and no pooled category, and quote no odd cell."""

import numpy as np
import pytest

from iris_gui.exports.onnx_export import save_onnx
from iris_gui.exports.report import save_report
from iris_gui.exports.takeaway import save_takeaway
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project
from iris_gui.tables.editing.choices import with_column_used
from iris_gui.text.decisions import decision_lines
from tests.making import dataset_of, days_after, text_of, trained

ROWS = 400
CANARY = "zqx"
PETS = ["cat", "dog", "fish", "bird", "horse"]
ODD_NUMBERS = ("987654", "0.0421")


def canary(index):
    return CANARY + "".join("abcdefghij"[int(digit)] for digit in str(index))


def planted(values, cells):
    return [cells.get(row, value) for row, value in enumerate(values)]


@pytest.fixture(scope="module")
def dataset():
    random = np.random.default_rng(0)
    size, mass, dose = random.normal(10, 1, (3, ROWS)).round(1)
    rare = {row: canary(row) for row in range(0, ROWS, 9)}
    text = text_of(
        customer=[f"{canary(i % 80)} {canary(i % 80 + 7)}".title() for i in range(ROWS)],
        seen_by=[f"{canary(i)} {canary(i + 9)}".title() for i in random.integers(12, size=ROWS)],
        ticket=[canary(i) for i in range(ROWS)],
        comment=[f"called {canary(i)} at home" for i in range(ROWS)],
        remark=planted([""] * ROWS, {3: canary(1), 8: canary(2)}),
        town=planted(random.choice([f"town {letter}" for letter in "abcdefghijkl"], ROWS), rare),
        colour=planted(
            random.choice(["red", "blue"], ROWS), {k: f"ask {canary(k)}" for k in (5, 6)}
        ),
        pets=planted(
            [";".join(random.permutation(PETS)[: random.integers(1, 4)]) for _ in range(ROWS)],
            {k: f"cat;{canary(k)}" for k in (11, 12, 13)},
        ),
        visit=planted(days_after("2024-01-01", random.integers(300, size=ROWS)), {15: CANARY}),
        size=planted(size, {4: f"ask {CANARY}", 14: f"{CANARY} again"}),
        mass=planted(mass, {7: f"<{ODD_NUMBERS[1]}"}),
        dose=planted(dose, {9: ODD_NUMBERS[0]}),
        outcome=np.where(size + random.normal(size=ROWS) > 10, "ill", "well"),
    )
    return dataset_of(f"Exported for {CANARY}\n{text}", "outcome")


def report_of(snapshot, path):
    run_to_end(save_report(Project(snapshot.dataset, snapshot.run.settings), snapshot, path))
    return path.read_text("utf-8").lower()


def test_no_export_holds_a_canary(dataset, tmp_path):
    assert {"town", "colour", "pets", "visit", "size"} <= {each.name for each in dataset.features}
    assert CANARY in " ".join(decision_lines(dataset))  # the user's own screen does quote cells
    snapshot = trained(dataset, epochs=2, members=2)
    run_to_end(save_takeaway(snapshot, tmp_path / "page.html"))
    save_onnx(snapshot.model, tmp_path / "model.onnx")
    report = report_of(snapshot, tmp_path / "report.html")
    for path in tmp_path.iterdir():
        text = path.read_bytes().lower()
        assert b"town a" in text and b"blue" in text and b"horse" in text
        # Weights in base64 may spell anything.
        lines = [line for line in text.splitlines() if b'class="weights"' not in line]
        assert not any(CANARY.encode() in line for line in lines), path.name
    assert "line 7" in report and f"<{ODD_NUMBERS[1]}" not in report.replace("&lt;", "<")
    assert f": {ODD_NUMBERS[0]}" not in report


def test_the_report_names_nobody_even_if_the_user_learns_from_names(dataset, tmp_path):
    snapshot = trained(with_column_used(dataset, 1, True), epochs=2, members=2)
    report = report_of(snapshot, tmp_path / "report.html")
    assert "people’s names" in report and CANARY not in report

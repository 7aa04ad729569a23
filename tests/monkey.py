"""Works the window at random, checking after each action that it shows one run's numbers."""

import random
import shutil
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QSlider,
    QWidget,
)

from iris_gui.analysis.experiments.ablation import ablation_key
from iris_gui.lessons.loading import bundled_lessons
from iris_gui.tables.samples import SAMPLES, sample_text
from iris_gui.text import leaks, verdicts
from iris_gui.text.tasks import task_text
from iris_gui.text.verdicts import manual_vs_trained_text
from iris_gui.training.snapshot import take_snapshot
from iris_gui.ui.frame_budget import FrameBudget
from iris_gui.ui.kit.card import Card, restore_cards
from iris_gui.ui.shell.pages import page_titles
from tests.driver import pump
from tests.making import days_after, write_blobs

ROOT = Path(__file__).parents[1]
SETTINGS = {
    "hidden": [(), (3,), (6, 4), (140,)],
    "output": ["codes", "sigmoids", "softmax"],
    "activation": ["tanh", "relu"],
    "optimiser": ["descent", "momentum", "adam"],
    "batch": [1, 16, 5000],
    "test_share": [0.05, 0.5],
    "standardise": [False, True],
    "precision": ["float32", "float64"],
    "members": [1, 3],
    "ramps": [0, 3],
    "keep_best": [False, True],
    "split": ["random", "last", "time"],
    "whiten": [False, True],
    "linear_start": [False, True],
    "gates": [False, True],
}
PLOTS = ["outputBars", "confusion", "histogram", "diagram", "heatMap", "mapPlot", "slicePlot",
         "agreement", "roc", "landscapePlot", "pad"]  # fmt: skip
BUTTONS = [
    "stop", "showWiring", "showSums", "showWeights", "showReasons",
    "trainMore", "watch", "instant", "instant", "replay", "slow",
    "showNetwork", "showSteps", "showTest", "stepNext", "stepBack", "stage5", "deleteRun",
    "messageAction", "dismiss", "useLabel1", "useRate", "classifyAgain", "addLayer", "removeLayer",
    "addUnit0", "removeUnit0", "taskNumber", "taskClasses", "remedy0", "showLandscape",
    "trailsOfRates", "trailsOfRuns", "brushB", "brushD", "eraser", "clearDrawing", "teach3",
    "teach7", "clearPad", "latestTable",
]  # fmt: skip
OPTIONS = [
    "logScale",
    "showScore",
    "reset",
    "step",
    "rawWeights",
    "nearest",
]
EXPORTS = {
    "exportReport": "report.html",
    "exportPage": "page.html",
    "exportWeights": "weights.xlsx",
    "exportHistory": "history.csv",
    "exportOutputs": "outputs.xlsx",
    "exportOnnx": "network.onnx",
}
TYPED = ["5", "-3", "0,5", "", "1e308", "?!", "ann", "2021-03-04", "3:07", "Bus;Tram", "<b>"]
CANCELLED_DIALOGS = {
    "getOpenFileName": lambda *_: ("", ""),
    "getOpenFileNames": lambda *_: ([], ""),
    "getSaveFileName": lambda *_: ("", ""),
    "getExistingDirectory": lambda *_: "",
}


def diary():
    """A series with a date, a duration, ticked options, names, a rare class and a leak."""
    random = np.random.default_rng(0)
    days = days_after("2021-01-01", np.arange(300))
    level = np.cumsum(random.normal(size=300)).round(2) + 40
    lines = [
        f"{day},{i % 9}:{i % 60:02},{('Bus;Tram', 'Bus', 'Bike;Bus', '')[i % 4]},"
        f"{('Ann Lee', 'Bo Park', 'Cy Diaz')[i % 3]},{'yes' if i % 23 == 0 else 'no'},"
        f"{value * 2 + random.normal(0, 0.1):.2f},{value:.2f}"
        for i, (day, value) in enumerate(zip(days, level, strict=True))
    ]
    return "\n".join(["date,wait,travel,name,alarm,gauge,target", *lines])


def copy_photos(folder):
    """A small folder of photographs, and one of them."""
    for kind in ("daisy", "rose"):
        (folder / kind).mkdir(parents=True, exist_ok=True)
        for photo in sorted((ROOT / "data/photos" / kind).iterdir())[:6]:
            shutil.copy(photo, folder / kind)
    return [folder, folder / kind / photo.name]


class MonkeyTester:
    def __init__(self, launch, folder, seed):
        self.launch, self.app, self.random = launch, launch(), random.Random(seed)
        self.project = folder / "wandering.irisproj"
        texts = {
            "empty.csv": "",
            "penguins.csv": sample_text("penguins"),
            "cars.csv": sample_text("cars").replace("mpg", "target").replace("3504", "3504000"),
            "diary.csv": diary(),
            "iris.csv": sample_text("iris"),
            "one.csv": "size,kind\n1.5,a\n2.5,b\n3.5,a\n1e300,b\n,c\n",
            "words.csv": "tree,soil\n" + "oak,clay\nelm,clay\noak,sand\n" * 4,
        }
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
        self.files = [*(folder / name for name in texts), self.project, self.project]
        self.files.append(write_blobs(folder / "wide.csv", 6000, 30, 12))
        self.files.append(shutil.copy(ROOT / "tests/fixtures/survey.sav", folder / "survey.sav"))
        self.files += copy_photos(folder / "photos")

    def run(self, count):
        weights = {
            self.train: 12, self.button: 24, self.page: 8, self.rewind: 6, self.settings: 8,
            self.form: 4, self.point: 8, self.open: 4, self.compare: 5, self.show_run: 4,
            self.save: 2, self.change_columns: 2, self.edit_weight: 2, self.classify: 1,
            self.restyle: 1,
            self.enlarge: 1, self.reopen: 0.4, self.undo_or_redo: 5, self.option: 3, self.sample: 2,
            self.edit_table: 7, self.add_rows: 3, self.sort: 2, self.rewrite: 1,
            self.rename: 1, self.drag: 6, self.lesson: 0.7,
            self.any_button: 14, self.any_field: 4, self.any_slider: 4, self.any_choice: 4,
            self.export: 1.5, self.paste: 1, self.present: 0.5, self.back_to_back: 4,
        }  # fmt: skip
        for action in self.random.choices(list(weights), list(weights.values()), k=count):
            action()
            self.check()
            pump(self.random.choice([1, 1, 5, 25]))
            self.check()

    def check(self):
        app = self.app
        project, snapshot, scene = app.document.project, app.snapshot, app.workspace.scene
        assert scene.snapshot is snapshot and project.dataset is snapshot.dataset
        assert project.shown_run.run is snapshot.run if project.shown else snapshot.run.is_blank
        fresh = take_snapshot(snapshot.run, snapshot.index, snapshot.update)
        assert np.array_equal(fresh.predictions.outputs, snapshot.predictions.outputs)
        if self.visible("verdict") and snapshot.is_trained and not scene.example:
            by_hand = manual_vs_trained_text(fresh, scene.reference)[0]
            verdict = app.text("verdict")
            expected = verdicts.brief_score(fresh), leaks.verdict(fresh, None), by_hand
            is_ablated = ablation_key(snapshot) is not None  # that score comes from another run
            assert verdict in expected or is_ablated, (verdict, expected)
        if FrameBudget.of(app.workspace).is_rationed:  # a card may then be a few frames behind
            return
        if self.visible("weightTable") and fresh.model.network.weight_count < 200:
            model = fresh.model
            raw = [model.matrix(scene.member, 0, is_raw=True)] if model.encoder.is_linear else []
            assert app.weights_shown() in [m.tolist() for m in model.matrices[scene.member] + raw]
        if self.visible("answer") and app.text("answer") in snapshot.dataset.classes:
            answer = fresh.model.predict(app.workspace.focus.values[None]).y_pred[0]
            assert app.text("answer") == task_text(fresh.model.task).format_value(answer)
        if self.visible("stepTable") and app.text("story"):
            assert scene.update.snapshot is snapshot

    def visible(self, name):
        found = self.app.window.findChildren(QWidget, name)
        return next((widget for widget in found if widget.isVisible() and widget.isEnabled()), None)

    def click_one(self, names, somewhere=False):
        if widgets := list(filter(None, map(self.visible, names))):
            widget = self.random.choice(widgets)
            at = QPointF(
                widget.width() * self.random.random(), widget.height() * self.random.random()
            )
            self.app.click(widget, at if somewhere else None)

    def train(self):
        self.app.click("train")

    def button(self):
        self.click_one(BUTTONS)

    def any_in_view(self, kind, wanted=lambda widget: True):
        """One widget of that class, whatever its name, so that new controls are tried too."""
        found = [
            each
            for each in self.app.window.findChildren(kind)
            if each.isEnabled() and not each.visibleRegion().isEmpty() and wanted(each)
        ]
        return self.random.choice(found) if found else None

    def any_button(self):
        def opens_no_menu(button):
            return not getattr(button, "menu", lambda: None)() and button.objectName() != "lessons"

        with patch.multiple(QFileDialog, **CANCELLED_DIALOGS):
            self.any_in_view(QAbstractButton, opens_no_menu).click()
        self.close_popups()

    def any_field(self):
        if field := self.any_in_view(QLineEdit):
            field.selectAll()
            field.insert(self.random.choice(TYPED))
            with patch.multiple(QFileDialog, **CANCELLED_DIALOGS):
                QTest.keyClick(field, Qt.Key.Key_Return)
            self.close_popups()

    def any_slider(self):
        if slider := self.any_in_view(QSlider):
            slider.setValue(self.random.randint(slider.minimum(), slider.maximum()))

    def any_choice(self):
        if combo := self.any_in_view(QComboBox, lambda each: each.count()):
            index = self.random.randrange(combo.count())
            combo.setCurrentIndex(index)
            combo.activated.emit(index)

    def close_popups(self):
        while popup := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            popup.close()
            self.app.window.activateWindow()  # as a window manager would

    def back_to_back(self):
        """With no turn of the event loop between them, so that they queue behind one another."""
        commands = [
            self.undo_or_redo, self.save, self.rename, self.sample, self.open, self.train,
            self.edit_table, self.change_columns, self.add_rows, self.edit_weight, self.rewrite,
            self.settings, self.classify, self.export, self.paste, self.any_button,
        ]  # fmt: skip
        for command in self.random.choices(commands, k=4):
            command()

    def export(self):
        action, name = self.random.choice(list(EXPORTS.items()))
        answer = str(self.project.with_name(name)), ""
        with patch.object(QFileDialog, "getSaveFileName", lambda *_: answer):
            self.app.menu(action)

    def paste(self):
        text = self.random.choice([sample_text("iris"), diary(), "5.1,3.5,1.4,0.2"])
        QApplication.clipboard().setText("\n".join(text.replace(",", "\t").splitlines()[:60]))
        self.app.menu("paste")

    def present(self):
        self.app.menu("present")

    def page(self):
        self.app.menu(self.random.choice(list(page_titles())) + "Page")

    def rewind(self):
        if slider := self.visible("timeline"):
            slider.setValue(self.random.randrange(slider.maximum()))

    def settings(self):
        app, pick = self.app, self.random.choice
        name = pick(["epochs", "epochs", "rate", "preset", *SETTINGS])
        if name == "epochs":
            app.type("epochs", pick(["1", "7", "60", "100000"]))
        elif name == "rate":
            app.type("learningRate", pick(["0.01", "0,1", "0.1", "3", "1e8", "x"]))
        elif name == "preset":
            app["preset"].setCurrentIndex(self.random.randrange(app["preset"].count()))
        else:
            app.workspace.trainer.change(**{name: pick(SETTINGS[name])})

    def form(self):
        if hasattr(self.visible("measurement0"), "setText"):
            self.app.type("measurement0", self.random.choice(["5", "-3", "", "1e308", "?!"]))

    def point(self):
        self.click_one(PLOTS, somewhere=True)

    def drag(self):
        if plots := list(filter(None, map(self.visible, PLOTS))):
            plot, share = self.random.choice(plots), self.random.random
            places = [QPointF(plot.width() * share(), plot.height() * share()) for _ in range(3)]
            self.app.drag(plot, *places)

    def open(self):
        self.app.drop(self.random.choice(self.files), wait=False)

    def compare(self):
        name = self.random.choice(["rates", "starts", "folds", "review", "importance"])
        self.app.menu("comparePage" if name in ("rates", "starts") else "resultsPage")
        self.click_one([f"show{name.title()}"])
        self.click_one([f"{name}Start"])
        if (grid := self.visible("reviewTable")) and (rows := grid.model().rowCount()):
            index = grid.model().index(
                self.random.randrange(min(3, rows)), self.random.randrange(6)
            )
            self.app.click(grid.viewport(), grid.visualRect(index).center())

    def show_run(self):
        self.app.menu("comparePage")
        if (runs := self.visible("runs")) and runs.count():
            runs.setCurrentRow(self.random.randrange(runs.count()))

    def save(self):
        self.app.workspace.saver.save(self.project, overwrite=True)

    def change_columns(self):
        self.app.menu("dataPage")
        if not (self.visible("classColumn") and self.visible("columnList")):
            return  # pictures have no columns to choose
        if self.random.random() < 0.5:
            self.app["classColumn"].setCurrentIndex(
                self.random.randrange(self.app["classColumn"].count())
            )
        else:
            self.app.click(self.app["columnList"].viewport(), QPointF(10, 10))

    def edit_weight(self):
        if table := self.visible("weightTable"):
            table.model().setData(table.model().index(0, 0), self.random.choice(["2", "-1e9", "x"]))

    def edit_table(self):
        self.app.menu("dataPage")
        if table := self.visible("dataTable"):
            model, pick = table.model(), self.random.randrange
            table.setCurrentIndex(model.index(pick(model.rowCount()), pick(model.columnCount())))
            self.app["rowsMenu"].menu().aboutToShow.emit()
            what = self.random.choice(["leaveOut", "takeBack", "retypeColumn", "", "", ""])
            if what:
                self.app.menu(what)
            elif table.currentIndex().column():
                model.setData(table.currentIndex(), self.random.choice(["2", "0,5", "", "oak"]))

    def add_rows(self):
        self.app.menu("classifyPage")
        if self.random.random() < 0.5:
            self.app.workspace.table_editor.add_from(self.app.document.file or self.files[4])
        elif answer := self.visible("rightAnswer"):
            answer.setEditText(self.random.choice([*self.app.document.dataset.classes, "7"]))
            self.click_one(["addRow"])

    def sort(self):
        self.app.menu("dataPage")
        if table := self.visible("dataTable"):
            self.app.click(
                table.horizontalHeader().viewport(), QPointF(self.random.randrange(1, 400), 9)
            )

    def rewrite(self):
        file = self.app.document.source_file
        if file and file.suffix == ".csv" and (lines := file.read_text().splitlines()):
            file.write_text("\n".join([*lines[:2], *lines[3:], lines[1]]))
            self.app.workspace.opener.reload()

    def classify(self):
        self.app.workspace.file_predictor.predict_file(self.random.choice(self.files))

    def restyle(self):
        self.app.menu(
            self.random.choice(["theme_dark", "theme_light", "language_ja", "language_en"])
        )
        pump(5)

    def enlarge(self):
        if not restore_cards(self.app.window):
            cards = [card for card in self.app.window.findChildren(Card) if card.isVisible()]
            self.random.choice(cards).menu.actions()[0].trigger()
        self.app.press(Qt.Key.Key_Tab)

    def undo_or_redo(self):
        self.app.menu(self.random.choice(["undo", "undo", "redo"]))

    def option(self):
        if action := self.app.window.findChild(QAction, f"{self.random.choice(OPTIONS)}Action"):
            action.trigger()

    def sample(self):
        self.app.workspace.opener.open_sample(self.random.choice(SAMPLES))

    def rename(self):
        if classes := self.app.document.dataset.classes:
            self.app.workspace.editor.rename_class(0, self.random.choice(["mine", classes[-1]]))

    def lesson(self):
        """In and out again, with a restless clicker, which must leave the user's work as it was."""
        app, keys = self.app, [Qt.Key.Key_PageDown] * 3 + [Qt.Key.Key_PageUp]
        app.workspace.stop_work()
        project = app.document.project
        app.window.start_lesson(self.random.randint(1, len(bundled_lessons())))
        self.click_one([f"lessonStep{number}" for number in range(1, 9)])
        for key in self.random.choices(keys, k=6):
            app.press(key)
            self.random.choice([self.drag, self.any_slider, self.any_field])()
            pump(self.random.choice([1, 25]))
        app.window.leave_lesson()
        assert app.document.project is project

    def reopen(self):
        assert self.app.window.close()
        self.app = self.launch()
        self.app.workspace.offer_unsaved_work()

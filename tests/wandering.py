"""Works the window at random, checking after each action that it shows one run's numbers."""

import random

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from iris_gui.learning.snapshot import take_snapshot
from iris_gui.ui.card import Card, restore_cards
from iris_gui.ui.pages.stack import page_titles
from iris_gui.words import verdicts
from tests.driver import pump
from tests.making import sample_text, write_blobs

SETTINGS = {
    "hidden": [(), (3,), (6, 4), (140,)],
    "output": ["codes", "sigmoids", "softmax"],
    "activation": ["tanh", "relu"],
    "optimiser": ["descent", "momentum", "adam"],
    "batch": [1, 16, 5000],
    "test_share": [0.05, 0.5],
    "standardise": [False, True],
    "precision": ["float32", "float64"],
}
PLOTS = ["outputBars", "confusion", "histogram", "diagram", "heatMap"]
BUTTONS = [
    "stop", "reset", "step", "step", "trainMore", "watch", "instant", "instant", "replay",
    "logScale", "showAccuracy", "showError", "showOutputs", "showBars", "showNumbers", "stepNext",
    "stepBack", "stage5", "deleteRun", "deleteRun", "messageAction", "dismiss", "useLabel",
    "useRate", "classifyAgain",
]  # fmt: skip


class Wanderer:
    def __init__(self, launch, folder, seed):
        self.launch, self.app, self.random = launch, launch(), random.Random(seed)
        self.project = folder / "wandering.irisproj"
        texts = {
            "empty.csv": "",
            "penguins.csv": sample_text("penguins"),
            "iris.csv": sample_text("iris"),
            "one.csv": "size,kind\n1.5,a\n2.5,b\n3.5,a\n1e300,b\n,c\n",
            "words.csv": "tree,soil\n" + "oak,clay\nelm,clay\noak,sand\n" * 4,
        }
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
        self.files = [*(folder / name for name in texts), self.project, self.project]
        self.files.append(write_blobs(folder / "wide.csv", 6000, 30, 12))

    def wander(self, count):
        weights = {
            self.train: 12, self.button: 24, self.page: 8, self.rewind: 6, self.settings: 8,
            self.form: 4, self.point: 8, self.open: 4, self.compare: 5, self.bring_back: 4,
            self.save: 2, self.overrule: 2, self.edit: 2, self.classify: 1, self.restyle: 1,
            self.enlarge: 1, self.reopen: 0.4,
        }  # fmt: skip
        for action in self.random.choices(list(weights), list(weights.values()), k=count):
            action()
            self.check()
            pump(self.random.choice([1, 1, 5, 25]))
            self.check()

    def check(self):
        app = self.app
        document, snapshot = app.document, app.snapshot
        assert snapshot.run.is_blank or document.kept(document.number).run is snapshot.run
        assert all(
            kept.run.exercise.dataset.table is snapshot.dataset.table for kept in document.runs
        )
        fresh = take_snapshot(snapshot.run, snapshot.index)
        assert np.array_equal(fresh.test_outputs, snapshot.test_outputs)
        if self.visible("verdict") and snapshot.is_trained:
            assert app.text("verdict") in (verdicts.score(fresh), verdicts.headline(fresh))
        if self.visible("weightTable") and snapshot.model.network.weight_count < 200:
            assert app.weights_shown() in [matrix.tolist() for matrix in fresh.model.matrices]
        if self.visible("answer") and app.text("answer") in snapshot.dataset.classes:
            answer = fresh.model.classify(app.workspace.focus.values[None]).predictions[0]
            assert app.text("answer") == snapshot.dataset.classes[answer]
        if self.visible("stepTable") and app.text("story"):
            assert app["stepsPage"].content._update.snapshot is snapshot

    def visible(self, name):
        widget = self.app.window.findChild(QWidget, name)
        return widget if widget and widget.isVisible() and widget.isEnabled() else None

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
            app["preset"].setCurrentIndex(self.random.randrange(3))
        else:
            app.workspace.trainer.change(**{name: pick(SETTINGS[name])})

    def form(self):
        if hasattr(self.visible("measurement0"), "setText"):
            self.app.type("measurement0", self.random.choice(["5", "-3", "", "1e308", "?!"]))

    def point(self):
        if plot := self.visible("mapPlot"):
            self.app.click(
                plot.graph.viewport(), QPointF(*self.random.choices(range(60, 300), k=2))
            )
        self.click_one(PLOTS, somewhere=True)

    def open(self):
        self.app.drop(self.random.choice(self.files), wait=False)

    def compare(self):
        name = self.random.choice(["rates", "starts", "folds", "importance"])
        self.app.menu("comparePage")
        self.click_one([f"show{name.title()}"])
        self.click_one([f"{name}Start"])

    def bring_back(self):
        self.app.menu(self.random.choice(["comparePage", "comparePage", "undo"]))
        if (runs := self.visible("runs")) and runs.count():
            runs.setCurrentRow(self.random.randrange(runs.count()))

    def save(self):
        self.app.workspace.keeper.save(self.project)

    def overrule(self):
        self.app.menu("dataPage")
        if self.random.random() < 0.5:
            self.app["classColumn"].setCurrentIndex(
                self.random.randrange(self.app["classColumn"].count())
            )
        else:
            self.app.click(self.app["columnList"].viewport(), QPointF(10, 10))

    def edit(self):
        if table := self.visible("weightTable"):
            table.model().setData(table.model().index(0, 0), self.random.choice(["2", "-1e9", "x"]))

    def classify(self):
        self.app.workspace.classifier.classify(self.random.choice(self.files))

    def restyle(self):
        self.app.menu(
            self.random.choice(["theme_dark", "theme_light", "language_ja", "language_en"])
        )
        pump(5)

    def enlarge(self):
        if not restore_cards(self.app.window):
            cards = [card for card in self.app.window.findChildren(Card) if card.isVisible()]
            self.click_one([f"{card.objectName()}Enlarge" for card in cards])
        self.app.press(Qt.Key.Key_Tab)

    def reopen(self):
        assert self.app.window.close()
        self.app = self.launch()
        self.app.workspace.offer_unsaved_work()

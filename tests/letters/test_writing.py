"""The score and the sampling, against plain references."""

import codecs
import math
from collections import Counter

import numpy as np
import pytest

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.letters.blocklist import Blocklist, blocked_terms
from iris_gui.analysis.letters.score import letter_score
from iris_gui.analysis.letters.writer import Dice, split_writer
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.tables.editing.choices import with_class_name, with_column_used
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.letters import letter_table
from iris_gui.text import verdicts
from iris_gui.training.snapshot import take_snapshot
from tests.letters.conftest import HAIKU
from tests.making import trained


def logits_after(model, beginning):
    """The network by hand: each of three letters picks one row of the first matrix."""
    hidden, output = model.matrices[0]
    context, total, first = (["(start)"] * 3 + list(beginning))[-3:], hidden[-1].copy(), 0
    for feature, (spec, letter) in enumerate(zip(model.schema.features, context, strict=True)):
        seen = [spec.categories[i] for i in model.encoder.seen_categories(feature)]
        total += hidden[first + seen.index(letter)]
        first += len(seen)
    return np.maximum(total, 0) @ output[:-1] + output[-1]


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum()


def words_in(snapshot, rows):
    return {snapshot.dataset.table.columns[0].cell_text(row) for row in rows}


def test_the_score_is_the_log_loss_of_the_test_words_beside_that_of_letter_counts(names):
    classes, training = names.dataset.classes, words_in(names, names.split.train_rows)
    counts = Counter(letter for word in training for letter in [*word, "(end)"])
    losses, guesses = [], []
    for word in words_in(names, names.test_rows):
        for place, letter in enumerate([*word, "(end)"]):
            chance = softmax(logits_after(names.model, word[:place]))[classes.index(letter)]
            losses.append(-math.log(chance))
            guesses.append(-math.log((counts[letter] + 1) / (counts.total() + 27)))
    score = letter_score(names)

    assert score.log_loss == pytest.approx(np.mean(losses))
    assert score.baseline_log_loss == pytest.approx(np.mean(guesses))


def test_a_third_right_is_a_good_result_and_an_untrained_network_is_not(names):
    assert names.score.skill < 0.4 and diagnose(names) != "stuck"
    assert verdicts.headline(names).startswith("Error 2.")
    assert verdicts.headline(take_snapshot(names.run, 0)).startswith("No better than guessing")


@pytest.mark.parametrize(
    ("preset", "advice"), [("general", "A longer text helps."), ("article", "Try “Hidden layer”.")]
)
def test_the_advice_suits_letters(preset, advice):
    snapshot = trained(run_to_end(make_dataset(letter_table("t", HAIKU))), preset, epochs=60)

    assert verdicts.symptom_advice(diagnose(snapshot), snapshot).endswith(advice)


@pytest.mark.parametrize("temperature", [0.3, 1.0, 2.5])
def test_the_temperature_divides_the_logits(names, temperature):
    chances = split_writer(names.split).probabilities(names.model, ["xyzmar"], temperature)[0]

    assert chances == pytest.approx(softmax(logits_after(names.model, "mar") / temperature))


def test_letters_are_drawn_as_often_as_their_chances(names):
    writer, count = split_writer(names.split), 2000
    firsts = Counter(word.text[0] for word in writer.write(names.model, Dice(0.7), count))
    expected = count * softmax(logits_after(names.model, "")[:26] / 0.7)
    observed = np.array([firsts[letter] for letter in writer.letters[:26]])

    assert (np.square(observed - expected) / expected).sum() < 52.6  # chi-squared's 99.9% point


def test_only_training_words_count_as_copies(names):
    words = split_writer(names.split).write(names.model, Dice(0.6), 500)
    texts = {word.text for word in words}

    assert texts & words_in(names, names.test_rows)
    copies = {word.text for word in words if word.is_copy}
    assert copies and copies == texts & words_in(names, names.split.train_rows)


def blocked_in(words):
    text = "".join(f"^{word}$" for word in words)
    return [term for term in blocked_terms() if term in text]


def test_no_blocked_term_is_in_the_list_or_is_ever_written(names, monkeypatch):
    writer, noise = split_writer(names.split), take_snapshot(names.run, 0).model

    def written():
        return [w.text for m in (noise, names.model) for w in writer.write(m, Dice(1.5), 500)]

    assert blocked_in(names.dataset.table.columns[0].categories) == []
    assert blocked_in(written()) == []
    monkeypatch.setattr(Blocklist, "blocked_after", lambda self, beginning: set())
    assert len(blocked_in(written())) > 5


def test_a_term_is_allowed_inside_words_only_if_the_users_own_text_has_it():
    term = codecs.decode("nff", "rot13")

    assert "s" in Blocklist(["emma"]).blocked_after(f"cl{term[:2]}")
    assert "s" not in Blocklist(["class"]).blocked_after(f"cl{term[:2]}")
    assert "$" in Blocklist(["class"]).blocked_after(term)


def test_it_writes_after_a_class_is_renamed_and_a_column_left_out():
    dataset = run_to_end(make_dataset(letter_table("t", "ab abb ba baa aab bba aba bab")))
    snapshot = trained(with_class_name(with_column_used(dataset, 1, False), 2, "stop"), epochs=5)
    writer = split_writer(snapshot.split)

    assert set("".join(word.text for word in writer.write(snapshot.model, Dice()))) == {"a", "b"}
    assert writer.context_length == 2


def test_a_reopened_project_writes_the_same_words(tmp_path):
    before = trained(run_to_end(make_dataset(letter_table("t", HAIKU))))
    project = Project(before.dataset, before.run.settings, (SavedRun(1, before.run),), 1)
    run_to_end(save_project(project, tmp_path / "haiku.irisproj"))
    after = take_snapshot(run_to_end(open_project(tmp_path / "haiku.irisproj")).runs[0].run)
    old, new = (split_writer(each.split).write(each.model, Dice()) for each in (before, after))

    assert old == new and verdicts.headline(before) == verdicts.headline(after)

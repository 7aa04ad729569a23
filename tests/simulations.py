"""Simulations with a known truth. Each says whether one interval held, or one claim was avoided."""

from functools import partial

import numpy as np
from scipy.signal import lfilter

from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.intervals import Sampling, Significance
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Metric
from iris_gui.training.splitting.sampling import (
    CLASS_STRETCHES,
    CROSS_VALIDATION_EFFECT,
    NUMBER_STRETCHES,
)

NUMBER = Regression("y", "", 0.0, 1.0, -1e300, 1.0)
ERRORS = {
    "normal": lambda random, size: random.normal(size=size),
    "skewed": lambda random, size: random.lognormal(0, 0.75, size) - np.exp(0.75**2 / 2),
    "uneven": lambda random, size: random.normal(size=size) * random.lognormal(0, 0.6, size),
    "heavy-tailed": lambda random, size: random.standard_t(3, size),
    "rarely huge": lambda random, size: random.normal(
        0, np.where(random.random(size) < 0.03, 6, 1)
    ),
}
POPULATIONS = {name: draw(np.random.default_rng(0), 200_000) for name, draw in ERRORS.items()}
TRUE_ERRORS = {
    name: {Metric.MAE: np.abs(errors).mean(), Metric.RMSE: np.sqrt(np.mean(errors**2))}
    for name, errors in POPULATIONS.items()
}


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def subjects(random, count):
    """Each row's subject. Some have many times the rows of others."""
    return np.repeat(np.arange(count), np.ceil(random.lognormal(1.5, 1, count)).astype(int))


def class_score(logits, y, sampling=None, counts=(90, 10)):
    """With two classes, `logits` are the second one's."""
    task = Classification(tuple("abc"[: len(counts)]), "softmax", np.array(counts), False)
    odds = np.exp(logits if logits.ndim > 1 else np.outer(logits, [0, 1]))
    outputs = odds / odds.sum(axis=1, keepdims=True)
    return task.score(outputs, task.decode(outputs), y * 1.0, sampling)


def number_score(random, errors, population, sampling=None):
    """The features explain half of the target's variance, and four times as many rows trained."""
    rows, signal = len(errors), population[:20_000].std()
    trained = random.normal(0, signal, 4 * rows) + random.choice(population, 4 * rows)
    task = Regression("y", "", trained.mean(), trained.std(), -1e300, 1.0)
    predictions = random.normal(0, signal, rows)
    return task.score(None, predictions, predictions + errors, sampling)


def by_subject(random, who, likeness):
    """Standard normal values, with this correlation within a subject."""
    shared, own = random.normal(size=who[-1] + 1)[who], random.normal(size=len(who))
    return likeness**0.5 * shared + (1 - likeness) ** 0.5 * own


def mildly_alike_accuracy(random):
    who = subjects(random, 12)
    logits = by_subject(random, who, 0.3) + 0.8416  # right 80% of the time
    return holds(class_score(logits, np.ones(len(who)), Sampling(who)).accuracy.interval, 0.8)


def accuracy(random, subject_count):
    who = subjects(random, subject_count) if subject_count else np.arange(random.integers(30, 50))
    is_right = random.random(len(who)) < random.beta(0.8, 0.2, who[-1] + 1)[who]
    score = class_score(np.where(is_right, 1, -1), np.ones(len(who)), Sampling(who))
    return holds(score.accuracy.interval, 0.8)


def auc(random, events, likeness=0.0):
    who = subjects(random, 4 * events) if likeness else np.arange(15 * events)
    y = who < events
    logits = 1.5 * y + by_subject(random, who, likeness)
    return holds(class_score(logits, y, Sampling(who)).interval(Metric.AUC), 0.85558)


def macro_auc(random):
    y = np.arange(45) % 3
    angles = np.arange(3) * 2 * np.pi / 3
    centres = np.column_stack([np.cos(angles), np.sin(angles)])
    logits = (centres[y] + random.normal(size=(45, 2))) @ centres.T
    return holds(class_score(logits, y, counts=(15, 15, 15)).interval(Metric.AUC), 0.8647)


def error(random, metric, shape, rows=60):
    score = number_score(random, random.choice(POPULATIONS[shape], rows), POPULATIONS[shape])
    return holds(score.interval(metric), TRUE_ERRORS[shape][metric])


def error_by_subject(random, metric, likeness):
    who = subjects(random, 10)
    errors = by_subject(random, who, likeness)
    score = number_score(random, errors, POPULATIONS["normal"], Sampling(who))
    return holds(score.interval(metric), TRUE_ERRORS["normal"][metric])


def cross_validated_accuracy(random):
    """Of nearest centroids on 100 rows of 20 weak columns, against the final model's own."""
    y, shift = np.arange(100) % 2, np.full(20, 0.12)
    x, logits = random.normal(size=(100, 20)) + np.outer(2 * y - 1, shift), np.empty(100)
    for is_tested in np.arange(100) // 20 == np.arange(5)[:, None]:
        logits[is_tested] = x[is_tested] @ ((2 * y[~is_tested] - 1) @ x[~is_tested]) / 80
    weights = (2 * y - 1) @ x
    truth = np.mean(POPULATIONS["normal"][:20_000] < shift @ weights / np.linalg.norm(weights))
    sampling = Sampling(np.arange(100), design_effect=CROSS_VALIDATION_EFFECT)
    return holds(class_score(logits, y, sampling, (50, 50)).accuracy.interval, truth)


def equal_in_error(random, subject_count):
    who = subjects(random, subject_count) if subject_count else np.arange(40)
    errors = random.normal(size=(2, who[-1] + 1))[:, who] + random.normal(0, 0.3, (2, len(who)))
    one, other = (NUMBER.score(None, each, np.zeros(len(who)), Sampling(who)) for each in errors)
    return one.compare(other) is Significance.LEVEL


def equal_in_accuracy(random, subject_count):
    who = subjects(random, subject_count) if subject_count else np.arange(40)
    logits = 1 + random.normal(size=(2, who[-1] + 1))[:, who] + random.normal(0, 0.5, (2, len(who)))
    one, other = (class_score(each, np.ones(len(who)), Sampling(who), (5, 5)) for each in logits)
    return one.compare(other) is Significance.LEVEL


def equal_in_auc(random):
    y = np.arange(150) < 8
    one, other = (class_score(1.5 * y + random.normal(size=150), y) for _ in range(2))
    return one.compare(other) is Significance.LEVEL


def useless_for_a_number(random):
    """Its answers run low, which alone lessens the absolute error for a skewed target."""
    targets = random.choice(POPULATIONS["skewed"], 100)
    return not NUMBER.score(None, random.normal(-0.3, 0.1, 100), targets).beats_baseline


def useless_for_classes(random, counts):
    y = np.repeat([0, 1], counts)
    return not class_score(random.normal(size=len(y)), y, counts=counts).beats_baseline


def running_on(random, correlation, rows, count=1):
    """(count, rows) Stationary first-order autoregressions, of standard normal values."""
    shocks = random.normal(size=(count, rows))
    shocks[:, 1:] *= np.sqrt(1 - correlation**2)
    return lfilter([1], [1, -correlation], shocks)


def in_time(rows, has_classes=False):
    return Sampling.of_series(np.arange(rows), CLASS_STRETCHES if has_classes else NUMBER_STRETCHES)


def series_error(random, correlation, rows, metric):
    score = NUMBER.score(
        None, running_on(random, correlation, rows)[0], np.zeros(rows), in_time(rows)
    )
    return holds(score.interval(metric), TRUE_ERRORS["normal"][metric])


def series_accuracy(random, correlation, rows):
    logits = running_on(random, correlation, rows)[0] + 0.8416  # right 80% of the time
    return holds(class_score(logits, np.ones(rows), in_time(rows, True)).accuracy.interval, 0.8)


def series_auc(random, correlation, rows):
    state, noise = running_on(random, correlation, rows, 2)
    y = state > 0.5
    interval = class_score(1.5 * y + noise, y, in_time(rows, True)).interval(Metric.AUC)
    return interval is None or holds(interval, 0.85558)


def series_equal_in_error(random, correlation, rows):
    errors = running_on(random, correlation, rows, 2)
    one, other = (NUMBER.score(None, each, np.zeros(rows), in_time(rows)) for each in errors)
    return one.compare(other) is Significance.LEVEL


def series_equal_in_accuracy(random, correlation, rows):
    logits, sampling = running_on(random, correlation, rows, 2) + 0.5, in_time(rows, True)
    one, other = (class_score(each, np.ones(rows), sampling, (5, 5)) for each in logits)
    return one.compare(other) is Significance.LEVEL


def series_useless_for_a_number(random, correlation, rows):
    answers, targets = running_on(random, correlation, rows, 2)
    return not NUMBER.score(None, 0.2 * answers, targets, in_time(rows)).beats_baseline


def series_useless_for_classes(random, correlation, rows, cut=0.0):
    logits, state = running_on(random, correlation, rows, 2)
    counts = (90, 10) if cut else (50, 50)
    return not class_score(logits - cut, state > cut, in_time(rows, True), counts).beats_baseline


SERIES = {
    "MAE": partial(series_error, metric=Metric.MAE),
    "RMSE": partial(series_error, metric=Metric.RMSE),
    "accuracy": series_accuracy,
    "AUC": series_auc,
    "equal errors": series_equal_in_error,
    "equal accuracy": series_equal_in_accuracy,
    "no skill, number": series_useless_for_a_number,
    "no skill, even classes": series_useless_for_classes,
    "no skill, rare class": partial(series_useless_for_classes, cut=1.28),
}
"""Each takes the lag-1 autocorrelation of the errors, and the number of test rows."""

SIMULATIONS = {
    "accuracy, about 40 rows": partial(accuracy, subject_count=0),
    "accuracy, 12 unequal subjects": partial(accuracy, subject_count=12),
    "accuracy, 12 mildly alike subjects": mildly_alike_accuracy,
    "accuracy, cross-validated on 100 rows": cross_validated_accuracy,
    "AUC, 7 events": partial(auc, events=7),
    "AUC, 50 events": partial(auc, events=50),
    "AUC, 8 unequal subjects with events": partial(auc, events=8, likeness=0.64),
    "AUC, 8 mildly alike subjects with events": partial(auc, events=8, likeness=0.3),
    "AUC, three classes": macro_auc,
    **{
        f"{metric.name}, {shape} errors": partial(error, metric=metric, shape=shape)
        for metric in (Metric.MAE, Metric.RMSE)
        for shape in ERRORS
    },
    **{
        f"{metric.name}, 10 {name} subjects": partial(
            error_by_subject, metric=metric, likeness=likeness
        )
        for metric in (Metric.MAE, Metric.RMSE)
        for name, likeness in (("unequal", 0.8), ("mildly alike", 0.3))
    },
    "equal errors, 40 rows": partial(equal_in_error, subject_count=0),
    "equal errors, 5 subjects": partial(equal_in_error, subject_count=5),
    "equal accuracy, 40 rows": partial(equal_in_accuracy, subject_count=0),
    "equal accuracy, 5 subjects": partial(equal_in_accuracy, subject_count=5),
    "equal AUC, 8 events": equal_in_auc,
    "no skill, skewed number": useless_for_a_number,
    "no skill, even classes": partial(useless_for_classes, counts=(20, 20)),
    "no skill, rare class": partial(useless_for_classes, counts=(140, 8)),
    **{
        f"series, {name}": partial(simulate, correlation=0.9, rows=100)
        for name, simulate in SERIES.items()
    },
}


def rate(name, repeats, seed=0):
    random = np.random.default_rng(seed)
    return np.mean([SIMULATIONS[name](random) for _ in range(repeats)])

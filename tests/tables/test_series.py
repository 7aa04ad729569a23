"""Which tables are taken for a series in time, and which are not."""

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.notes import DatasetProblem
from iris_gui.tables.editing.choices import with_time
from iris_gui.tables.editing.transfer import transfer_choices
from iris_gui.tables.inference.series import Evidence, find_series
from iris_gui.tables.inference.variogram import Variogram
from iris_gui.tables.time_order import TimeOrder, row_times
from tests.making import dataset_of, days_after, problem_of, table_of, text_of, untrained
from tests.outside import SHARED
from tests.series import days, in_order, panel_text, walk_columns, walks
from tests.tables.test_reading import FIXTURES

ROWS = 300


def normal(count, seed=0):
    return np.random.default_rng(seed).normal(size=(count, ROWS)).round(3)


def irregular_days(seed=0):
    offsets = np.random.default_rng(seed).choice(5_000, ROWS, replace=False)
    return days_after("2000-01-01", offsets), offsets


def log_columns():
    return dict(zip("abcdy", walks(ROWS, 5), strict=True))


def test_persistence_is_that_of_a_first_order_autoregression():
    values = np.random.default_rng(0).normal(size=20_000)
    for row in range(1, len(values)):
        values[row] += 0.6 * values[row - 1]
    found = Variogram(values, are_classes=False)
    spearman = 6 / np.pi * np.arcsin(0.6 / 2)
    assert found.persistence == pytest.approx(spearman, abs=0.02)
    assert found.autocorrelation == pytest.approx(spearman, abs=0.02)
    assert found.growth == pytest.approx(1.6, abs=0.05)


@pytest.mark.parametrize("order", [np.arange(150), np.arange(150)[::-1], np.arange(150) * 7 % 150])
def test_a_date_column_gives_the_order_however_the_file_runs(order):
    dataset = dataset_of(in_order(walk_columns(), order), "y")
    assert dataset.time == TimeOrder(0) and find_series(dataset).evidence is Evidence.CERTAIN


def test_the_five_random_walks_are_a_series():
    dataset = dataset_of((FIXTURES / "cases" / "time-ordered.csv").read_bytes(), "price")
    assert dataset.time == TimeOrder(0)


def test_classes_that_come_in_spells_are_a_series():
    spells = np.array(["off", "on"])[np.arange(ROWS) // 17 % 2]
    assert dataset_of(text_of(at=days(ROWS), x=normal(1)[0], y=spells), "y").time == TimeOrder(0)


def test_a_trend_is_enough_on_a_regular_clock():
    x, error = normal(2)
    assert dataset_of(text_of(at=days(ROWS), x=x, y=np.arange(ROWS) / 50 + error), "y").time


def test_a_log_without_dates_goes_by_the_file_or_by_a_counter_that_runs_backwards():
    assert dataset_of(text_of(**log_columns()), "y").time == TimeOrder(None)
    backwards = in_order({"n": np.arange(ROWS), **log_columns()}, slice(None, None, -1))
    assert dataset_of(backwards, "y").time == TimeOrder(0)


MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905


@pytest.mark.parametrize("months", [np.arange(1, 13), MONTHS])
@pytest.mark.parametrize("order", [np.arange(48), np.arange(48)[::-1], np.arange(48) * 7 % 48])
def test_a_year_and_a_month_make_one_clock(months, order):
    columns = {"Year": 2020 + np.arange(48) // 12, "Month": np.tile(months, 4)}
    dataset = dataset_of(in_order(columns | {"y": walks(48, 1, 2)[0]}, order), "y")
    assert dataset.time == TimeOrder(0)
    assert row_times(dataset.table, dataset.time) == pytest.approx(2020 + order / 12)


def test_the_months_of_a_fiscal_year_do_not_reorder_its_rows():
    years, months = 2010 + np.arange(96) // 12, (np.arange(96) + 3) % 12 + 1
    table = table_of(text_of(year=years, month=months, y=walks(96, 1)[0]))
    assert np.array_equal(row_times(table, TimeOrder(0)), years)


def test_a_shared_trend_is_no_leak_but_a_noisy_or_rounded_copy_is():
    (own, other), noise = walks(ROWS, 2) + np.arange(ROWS), normal(1, 5)[0]
    columns = {"trend": other, "noisy": own + 3 * noise, "rounded": own // 10, "y": own}
    text = text_of(at=days(ROWS), **{name: each.round(3) for name, each in columns.items()})
    assert set(untrained(dataset_of(text, "y")).split.dataset.leaks) == {2, 3}


def lookalikes():
    a, b, error = normal(3)
    born, age = irregular_days()
    size = np.sort(a)
    yield "sorted by a measurement", text_of(a=size, b=size + b / 9, y=size + error / 9)
    yield "sorted by class", text_of(at=days(ROWS), a=a, y=np.repeat(list("pqr"), ROWS // 3))
    yield "birth dates", text_of(d=born, a=a, y=age / 500 + error)
    yield "survey timestamps", text_of(at=np.sort(born), a=a, y=a + error)
    places = np.repeat(normal(5, 1)[:, : ROWS // 10], 10, axis=1) + normal(5, 2) / 5
    yield "sorted by place", text_of(**dict(zip("abcdy", places.round(3), strict=True)))
    yield "a scanned picture", text_of(x_coord=np.arange(ROWS) % 60, **log_columns())
    x = np.linspace(0, 10, ROWS) ** 1.1
    yield "a curve", text_of(x=x, a=np.cos(x), b=np.sin(2 * x), y=np.sin(x))


@pytest.mark.parametrize("name", dict(lookalikes()))
def test_an_order_alone_makes_no_series_and_no_question(name):
    dataset = dataset_of(dict(lookalikes())[name], "y")
    assert dataset.time is None and find_series(dataset).evidence is Evidence.NONE


def test_a_mere_trend_in_irregular_sorted_dates_is_only_asked_about():
    dates, offsets = irregular_days()
    a, error = normal(2)
    dataset = dataset_of(
        in_order({"d": dates, "a": a, "y": offsets / 500 + error}, dates.argsort())
    )
    assert dataset.time is None and find_series(dataset).evidence is Evidence.POSSIBLE


def short_series():
    noise = np.random.default_rng(2).normal(size=(4, 100))
    growing = np.exp((0.03 + 0.02 * noise).cumsum(axis=1)).round(4)
    years = np.cumsum(np.random.default_rng(0).integers(1, 9, 100)) + 1400
    yield "trends", (dict(zip("abcy", growing, strict=True)), Evidence.LIKELY)
    yield "two trends", ({"a": growing[0], "y": growing[1]}, Evidence.POSSIBLE)
    yield "uneven years", ({"year": years, "y": years / 50 + noise[0]}, Evidence.POSSIBLE)
    yield "one walk", ({"a": normal(1)[0], "y": walks(ROWS, 1, 1)[0]}, Evidence.POSSIBLE)


@pytest.mark.parametrize("name", dict(short_series()))
def test_a_series_with_little_to_show_for_it_is_asked_about(name):
    columns, evidence = dict(short_series())[name]
    assert find_series(dataset_of(text_of(**columns), "y")).evidence is evidence


def test_subjects_stay_together_until_the_user_says_otherwise():
    dataset = dataset_of(panel_text(), "y")
    finding = find_series(dataset)
    assert dataset.group and dataset.time is None
    assert (finding.order, finding.evidence) == (TimeOrder(1), Evidence.POSSIBLE)


@pytest.mark.skipif(not SHARED.exists(), reason="needs the public tables")
@pytest.mark.parametrize(
    ("name", "label", "time"),
    [
        ("pitfalls/economics.csv", "unemploy", TimeOrder(0)),
        ("pitfalls/economics-newest-first.csv", "unemploy", TimeOrder(0)),
        ("pitfalls/occupancy.txt", "Occupancy", TimeOrder(0)),
        ("pitfalls/bike-rentals.csv", "cnt", TimeOrder(1)),
        ("small/trees.csv", "2", None),
        ("pitfalls/flchain.csv", "death", None),
        ("pitfalls/sacramento.csv", "target", None),
        ("pitfalls/abalone.csv", "8", None),
        ("pitfalls/penguins-slipped-decimal.csv", "species", None),
    ],
)
def test_public_tables(name, label, time):
    dataset = dataset_of((SHARED / "tables" / name).read_bytes(), label)
    assert dataset.time == time
    assert find_series(dataset).evidence is (Evidence.CERTAIN if time else Evidence.NONE)


def test_an_undated_row_has_the_time_above_it_only_in_a_sorted_file():
    sorted_table = table_of("t,x\n1,5\n,6\n3,7\n")
    assert row_times(sorted_table, TimeOrder(0)).tolist() == [1, 1, 3]
    shuffled = table_of("t,x\n2,5\n,6\n1,7\n3,8\n")
    assert row_times(shuffled, TimeOrder(0)).tolist() == [2, -np.inf, 1, 3]


def test_only_dates_and_numbers_other_than_the_target_can_give_the_time():
    dataset = dataset_of(text_of(colour=["red", "blue"] * 150, **log_columns()), "y")
    assert problem_of(with_time, dataset, TimeOrder(0)).name is DatasetProblem.NOT_TIMES
    assert problem_of(with_time, dataset, TimeOrder(5)).name is DatasetProblem.TIME_IS_TARGET


def test_a_reload_keeps_the_time_column_and_the_user_s_no():
    columns = walk_columns()
    series = dataset_of(text_of(**columns), "y")
    moved = table_of(text_of(**dict(reversed(columns.items()))))
    assert run_to_end(transfer_choices(series, moved)).time == TimeOrder(4)
    assert run_to_end(transfer_choices(with_time(series, TimeOrder(1)), moved)).time == TimeOrder(3)
    assert run_to_end(transfer_choices(with_time(series, None), moved)).time is None


def test_a_panel_that_comes_city_by_city_is_tested_on_the_latest_dates():
    cities, dates = np.repeat(list("pqrstu"), 100), np.tile(days(100), 6)
    columns = dict(zip("abcy", walks(600, 4), strict=True))
    assert dataset_of(text_of(city=cities, date=dates, **columns), "y").time == TimeOrder(1)

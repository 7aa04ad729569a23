from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iris_gui.notes import ReadingNote
from iris_gui.tables.dates import ParsedDates, format_date
from iris_gui.tables.durations import format_duration, format_time, parse_durations, parse_times
from iris_gui.tables.table import Content
from tests.making import table_of


def read(*cells, **options):
    table = table_of(
        "n\twhen\n" + "".join(f"{n}\t{cell}\n" for n, cell in enumerate(cells)), **options
    )
    return table.columns[1], [note.name for note in table.notes]


def shown(*cells, **options):
    column, _ = read(*cells, **options)
    return [column.format_value(value) for value in column.values]


DAYS = """2024-05-31|2024/5/31|2024.05.31|2024. 5. 31.|20240531|31/05/2024|5/31/2024|5/31/24
31.5.2024|31-05-24|31 May 2024|31-May-24|31MAY2024|May 31, 2024|May 31st 2024|Friday, May 31, 2024
Fri 31 May 2024|31st of May 2024|2024-May-31|31. Mai 2024|31 de mayo de 2024|2024年5月31日
２０２４年５月３１日（金）|2024年05月31日 金曜日|令和6年5月31日|R6.5.31
2024년 5월 31일|2024-05-31 00:00:00"""
TIMES = """2024-05-31T13:05:00Z|2024-05-31 13:05|2024-05-31T13:05:00.000+09:00|31.05.2024, 13:05
2024/05/31 1:05:00 PM GMT+9|5/31/2024 1:05 pm|May 31, 2024 at 1:05 p.m. EST|31MAY2024:13:05:00
Fri May 31 13:05:00 +0000 2024|Fri, 31 May 2024 13:05:00 GMT|2024年5月31日 午後1時5分
2024/05/31 1:05:00 午後 GMT+9|2024-05-31 13:05:00 UTC|2024-05-31 13:05:00-0500"""


@pytest.mark.parametrize(
    ("spellings", "meant"),
    [
        (DAYS, "2024-05-31"),
        (TIMES, "2024-05-31 13:05"),
        ("2024-04|4/2024|Apr 2024|Apr-24|2024年4月|2024Q2|2024M04", "2024-04-01"),
        ("1969-12-31 12:00 AM|31/12/69|昭和44年12月31日", "1969-12-31"),
    ],
)
def test_every_spelling_reads_alike(spellings, meant):
    for text in spellings.replace("\n", "|").split("|"):
        column, notes = read(*[text] * 4)
        assert (column.content, column.cell_text(0), notes) == (Content.DATES, meant, []), text


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.datetimes(datetime(1000, 1, 1)), min_size=1, max_size=5))
def test_dates_agree_with_the_standard_library(moments):
    moments = [each.replace(microsecond=0) for each in moments]
    days = [(each - datetime(1970, 1, 1)) / timedelta(1) for each in moments]
    for form in ("%d/%m/%Y %H:%M:%S", "%Y-%m-%d %I:%M:%S %p"):
        assert ParsedDates([each.strftime(form) for each in moments]).days(True).tolist() == days
    assert ParsedDates(list(map(format_date, days))).days(None).tolist() == days


def test_other_time_zones_are_put_on_the_column_s_clock_but_summer_time_is_not():
    day, zones = "2024-05-31 ", ("+01:00", "+0100", "+02:00", " GMT-5", "+05:30")
    cells = [f"{day}12:00{zone}" for zone in zones]
    assert shown(*cells) == [day + time for time in ("12:00", "12:00", "12:00", "18:00", "07:30")]
    tokyo = read(*[f"{day}0{hour}:00+09:00" for hour in range(4)])[0].spec
    new = tokyo.parse_cells(["2024-05-31T20:00Z", "2024-05-31 20:00"])
    assert (tokyo.unit, *map(format_date, new)) == ("UTC+09:00", "2024-06-01 05:00", day + "20:00")


def test_names_above_nothing_but_words_and_dates_are_a_header():
    rows = [f"King {name},18{n}0-03-04,18{n}4-03-04" for n, name in enumerate("ABCDEF")]
    assert table_of("\n".join(["king,start,end", *rows])).columns[1].name == "start"
    assert len(table_of("\n".join(rows))) == len(rows)


def test_the_comma_of_a_date_is_no_decimal_mark():
    assert read("1990, July", "1991, May", "1992, June")[1] == []


def test_one_thirteenth_settles_the_order_of_its_column_and_of_others():
    assert shown("3/4/2024", "13/4/2024") == ["2024-04-03", "2024-04-13"]
    assert shown("3/4/2024", "4/13/2024", day_first=True) == ["2024-03-04", "2024-04-13"]
    table = table_of("a,b\n3/4/2024,4/13/2024\n5/4/2024 9:30,4/14/2024\n", header=True)
    assert [table.columns[0].cell_text(row) for row in (0, 1)] == ["2024-03-04", "2024-05-04 09:30"]
    assert not table.notes


def test_an_order_in_doubt_is_noted_and_can_be_given():
    cells = ("1/2/2024", "1/3/2024", "1/2/2025")
    assert read(*cells)[1] == [ReadingNote.AMBIGUOUS_DATE]
    assert shown(*cells)[1] == "2024-03-01"
    assert shown(*cells, day_first=False)[1] == "2024-01-03"
    assert read(*cells, day_first=False)[1] == read("1.2.2024", "1.3.2024")[1] == []
    assert read("1/1/2024", "2/2/2024")[1] == []


def test_a_short_year_may_come_first():
    assert shown("24/05/01", "24/05/17", "24/06/30") == ["2024-05-01", "2024-05-17", "2024-06-30"]


def test_a_date_that_does_not_exist_keeps_its_text():
    column, notes = read("2023-02-29", "NA", *(f"2023-03-1{day}" for day in range(8)))
    assert np.isnan(column.values[:2]).all() and column.bad_cells == {0: "2023-02-29"}
    assert notes == [ReadingNote.BAD_TIME]


@pytest.mark.parametrize(
    "cells",
    [
        ["3 March", "5 April"],
        ["2019-20", "2020-21"],
        ["1:10", "1:20", "1:40", "1:10", "1:20", "1:80"],
        ["20240101", "20240145"],
        ["5 min", "7 min"],
        ["03-12-3456", "03-11-4567"],
    ],
)
def test_what_only_resembles_a_date_or_a_duration_is_none(cells):
    assert not read(*cells * 2)[0].is_temporal


def test_durations_in_every_spelling():
    spellings = [
        "3:07",
        "03:07",
        "0:03:07",
        "0 days 00:03:07",
        "3m 7s",
        "3分7秒",
        "PT3M7S",
    ]
    assert set(parse_durations(spellings)) == {187}
    others = ["1 day, 2:00:00", "-0:05.25", "75:00", "1h", "3:60", "", "soon"]
    np.testing.assert_array_equal(
        parse_durations(others), [93_600, -5.25, 4_500, 3_600, *[np.nan] * 3]
    )
    assert list(map(format_duration, (187, 3_787.25, -5))) == ["3:07", "1:03:07.25", "-0:05"]
    assert format_time(parse_times(["12:05 AM"]).item()) == "00:05"


@pytest.mark.parametrize(
    ("cells", "content", "seconds"),
    [
        (["59:30", "1:02:03"], Content.DURATIONS, [3_570, 3_723]),
        (["19:30", "1:02:03"], Content.DURATIONS, [1_170, 3_723]),
        (["58.3", "1:02.1"], Content.DURATIONS, [58.3, 62.1]),
        (["9:30", "17:00"], Content.TIMES, [34_200, 61_200]),
        (["08:30", "08:30:15"], Content.TIMES, [30_600, 30_615]),
        (["9:30 AM", "1 PM"], Content.TIMES, [34_200, 46_800]),
    ],
)
def test_a_column_tells_a_duration_from_a_time_of_day(cells, content, seconds):
    column, _ = read(*cells * 2)
    assert (column.content, column.values[:2].tolist()) == (content, seconds)

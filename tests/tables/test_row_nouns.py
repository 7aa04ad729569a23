from dataclasses import replace

import pytest

from iris_gui.tables.row_nouns import row_noun
from iris_gui.text.names import table_title
from iris_gui.text.verdicts import brief_score
from tests.making import sample, trained


@pytest.mark.parametrize(
    ("name", "own", "as_a_file"),
    [
        ("iris", "flowers", "flowers"),
        ("penguins", "penguins", "rows"),
        ("cars", "cars", "rows"),
        ("wine", "wines", "rows"),
        ("digits", "digits", "pictures"),
        ("xor", "dots", "rows"),
    ],
)
def test_rows_are_called_what_they_are(name, own, as_a_file):
    dataset = sample(name)
    assert row_noun(dataset).plural == own
    assert f" test {own}" in brief_score(trained(dataset, "general", epochs=1))
    users = replace(dataset, table=replace(dataset.table, sample=""))
    assert table_title(users).endswith(f" {as_a_file}")

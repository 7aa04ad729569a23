"""The one click with which the Data page offers to overrule how a file was read."""

from tests.tables.test_reading import FIXTURES

CASES = FIXTURES / "cases"


def test_one_click_merges_misspelt_classes_and_can_be_undone(app):
    app.drop(CASES / "class-spellings.csv")
    assert "Femle → Female" in app.text("questionText")
    app.click("remedy0")
    app.settle()
    assert app.document.dataset.classes == ("Female", "Male")
    app.menu("undo")
    app.settle()
    assert len(app.document.dataset.classes) == 5


def test_a_turned_table_says_so_and_can_be_read_upright(app):
    app.drop(CASES / "samples-in-columns.csv")
    assert len(app.document.dataset.table) == 24
    assert "samples stand in columns" in app.text("questionText")
    app.click("remedy0")
    app.settle()
    assert len(app.document.dataset.table) == 60

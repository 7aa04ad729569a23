from iris_gui.tables.samples import SAMPLES
from iris_gui.text.names import sample_titles


def test_every_sample_is_offered_once_under_a_heading_with_a_picture(app):
    menu = app["tableButton"].menu()
    menu.popup(app.window.pos())
    items = [action for action in menu.actions() if not action.isSeparator()]
    samples = [action for action in items if action.isEnabled()]
    menu.close()

    assert sorted(a.text() for a in samples) == sorted(sample_titles()[name] for name in SAMPLES)
    assert [a.text() for a in items[:2]] == ["Measurements", "Iris"]
    assert not any(action.icon().pixmap(24).isNull() for action in samples)

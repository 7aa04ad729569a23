from tests.making import text_of


def test_the_form_tells_thousands_from_decimals_by_the_column_s_range(app, tmp_path):
    path = tmp_path / "birds.csv"
    path.write_text(
        text_of(mass=[2850 + 50 * (n * 7 % 64) for n in range(64)], kind=["a", "b"] * 32)
    )
    app.drop(path)
    app.train(2)
    for typed, value in {"3,750": 3750, "4.250": 4250, "3750,5": 3750.5, "1,100": 1.1}.items():
        app.type("measurement0", typed)
        assert app.workspace.scene.values[0] == value

"""Translations of the bundled samples' column and class names. A user's own are left alone."""

import re

from iris_gui.language import tr


def translate_sample_name(name: str) -> str:
    if name.isdigit() or name.startswith("feature_"):
        return name
    if pixel := re.fullmatch(r"pixel_(\d)_(\d)", name):
        return tr("Pixel {row}, {column}").format(row=pixel[1], column=pixel[2])
    return {
        "setosa": tr("setosa"),
        "versicolor": tr("versicolor"),
        "virginica": tr("virginica"),
        "sepal_length": tr("Sepal length"),
        "sepal_width": tr("Sepal width"),
        "petal_length": tr("Petal length"),
        "petal_width": tr("Petal width"),
        "species": tr("Species"),
        "Adelie": tr("Adelie"),
        "Chinstrap": tr("Chinstrap"),
        "Gentoo": tr("Gentoo"),
        "island": tr("Island"),
        "bill_length_mm": tr("Bill length"),
        "bill_depth_mm": tr("Bill depth"),
        "flipper_length_mm": tr("Flipper length"),
        "body_mass_g": tr("Body mass"),
        "sex": tr("Sex"),
        "year": tr("Year"),
        "cultivar 1": tr("cultivar 1"),
        "cultivar 2": tr("cultivar 2"),
        "cultivar 3": tr("cultivar 3"),
        "alcohol": tr("Alcohol"),
        "malic_acid": tr("Malic acid"),
        "ash": tr("Ash"),
        "alcalinity_of_ash": tr("Alkalinity of ash"),
        "magnesium": tr("Magnesium"),
        "total_phenols": tr("All phenols"),
        "flavanoids": tr("Flavonoids"),
        "nonflavanoid_phenols": tr("Other phenols"),
        "proanthocyanins": tr("Proanthocyanins"),
        "color_intensity": tr("Colour intensity"),
        "hue": tr("Hue"),
        "od280_od315": tr("OD280/OD315"),
        "proline": tr("Proline"),
        "cultivar": tr("Cultivar"),
        "digit": tr("Digit"),
        "weight_lb": tr("Weight (lb)"),
        "horsepower": tr("Horsepower"),
        "cylinders": tr("Cylinders"),
        "model_year": tr("Model year"),
        "origin": tr("Origin"),
        "daisy": tr("daisy"),
        "dandelion": tr("dandelion"),
        "rose": tr("rose"),
        "sunflower": tr("sunflower"),
        "tulip": tr("tulip"),
        "smiley": tr("smiley"),
        "house": tr("house"),
        "star": tr("star"),
        "word": tr("Word"),
        "three_back": tr("Three back"),
        "two_back": tr("Two back"),
        "one_back": tr("One back"),
        "next_letter": tr("Next letter"),
        "mpg": tr("Miles per gallon"),
    }.get(name, name)


def display_names(names: tuple[str, ...], is_sample: bool) -> tuple[str, ...]:
    """Translate a sample's names. Do not cache them: the language may change at any time."""
    return tuple(map(translate_sample_name, names)) if is_sample else names

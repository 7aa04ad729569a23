import pytest

from tests.making import sample, trained
from tests.ui.conftest import app, choose_file, launch  # noqa: F401  (fixtures)

HAIKU = "古池や、蛙飛びこむ、水の音。閑さや、岩にしみ入る、蝉の声。菜の花や、月は東に、日は西に。"


@pytest.fixture(scope="session")
def names():
    return trained(sample("letters"), epochs=6)

import pytest

from tests.wandering import Wanderer


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_use_raises_nothing_and_never_mixes_runs(launch, tmp_path, seed):
    Wanderer(launch, tmp_path, seed).wander(250)

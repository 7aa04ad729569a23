import pytest

from tests.monkey import MonkeyTester


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_use_raises_nothing_and_never_mixes_runs(launch, tmp_path, seed):
    MonkeyTester(launch, tmp_path, seed).run(250)

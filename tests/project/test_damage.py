import io
import json
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.experiments.cross_validation import CrossValidation, compare_models
from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem, ProblemError, ReadingProblem
from iris_gui.project import rebuild, schema, version1
from iris_gui.project.project import Project
from iris_gui.project.working_copy import WorkingCopy
from iris_gui.text.decisions import decision_lines
from iris_gui.text.verdicts import headline
from iris_gui.training.snapshot import take_snapshot
from tests.making import noise, problem_of, trained
from tests.project.examples import (
    FIXTURES,
    VERSION_1,
    full_project,
    opened,
    read_parts,
    saved,
    zipped,
)

# Numbers that are wrong but well formed may overflow, which harms nothing.
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
VERSIONS = st.sampled_from([1, 2, 3, "rounded"])
PLACES = st.integers(0, 10**6)
EXAMPLES = 100


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    run_to_end(WorkingCopy(folder / "copy").update(full_project(), False))
    with patch("iris_gui.training.checkpoints.BUDGET_BYTES", 0):
        run = trained(noise(30, 2), "strong", epochs=3, hidden=(20,), ramps=0).run
    rounded = saved(Project(run.split.dataset, run.settings).with_run(1, run), folder)
    return {
        "rounded": rounded.rename(folder / "rounded.irisproj"),
        1: VERSION_1,
        2: FIXTURES / "release2" / "groups.irisproj",
        3: saved(full_project(), folder),
        "copy": folder / "copy",
    }


def assert_usable_or_named(path):
    try:
        project = opened(path)
    except ProblemError as problem:
        assert Path(problem.note.values["file"]).name == path.name
        return
    assert decision_lines(project.dataset)
    for kept in project.runs:
        snapshot = take_snapshot(kept.run)
        assert headline(snapshot) and take_snapshot(kept.run, 1).score
        diagnose(snapshot)
    for each in project.experiments:
        if isinstance(each.outcome, CrossValidation):
            compare_models(each.dataset, each.outcome)


def spliced(raw, at, new):
    return raw[: at % len(raw)] + new + raw[at % len(raw) + len(new) :]


@settings(max_examples=2 * EXAMPLES)
@given(
    st.sampled_from([1, 3, "copy"]),
    st.none() | PLACES,
    PLACES,
    st.binary(min_size=1, max_size=3) | st.sampled_from([b"9", b"-", b"0"]),
)
def test_changed_bytes_give_a_project_or_a_named_problem(files, write, version, part, at, new):
    if part is None or version == "copy":
        raw = spliced(files[version].read_bytes(), at, new)
    else:
        parts = read_parts(files[version])
        name = list(parts)[part % len(parts)] if part % 3 else schema.MANIFEST
        raw = zipped(parts | {name: spliced(parts[name], at, new)})
    assert_usable_or_named(write("a.irisproj", raw))


def places_in(value):
    keys = range(len(value)) if isinstance(value, list) else value
    for key in keys:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places_in(value[key])


@settings(max_examples=EXAMPLES)
@given(
    VERSIONS, PLACES, st.sampled_from([None, -1, 0, 1, 3, 2**70, 0.5, "", "0.npy", [], {}, True])
)
def test_a_changed_field_gives_a_project_or_a_named_problem(files, write, version, at, new):
    parts = read_parts(files[version])
    records = {name: json.loads(raw) for name, raw in parts.items() if name.endswith(".json")}
    places = [place for record in records.values() for place in places_in(record)]
    owner, key = places[at % len(places)]
    owner[key] = new
    changed = {name: json.dumps(record) for name, record in records.items()}
    assert_usable_or_named(write("a.irisproj", zipped(parts | changed)))


CHANGES = {
    "shorter": lambda array: array[1:],
    "empty": lambda array: array[:0],
    "reversed": lambda array: array[::-1],
    "negative": lambda array: np.int8(-1) - array,
    "zero": lambda array: array * 0,
    "larger": lambda array: array * 100,
    "gaps": lambda array: array * np.nan,
    "infinite": lambda array: array + np.inf,
    "text": lambda array: array.astype(str),
}


@settings(max_examples=EXAMPLES)
@given(VERSIONS, PLACES, st.sampled_from(list(CHANGES)))
def test_a_changed_array_gives_a_project_or_a_named_problem(files, write, version, at, change):
    parts = read_parts(files[version])
    names = [name for name in parts if name.endswith(".npy")]
    name = names[at % len(names)]
    np.save(file := io.BytesIO(), CHANGES[change](np.load(io.BytesIO(parts[name]))))
    assert_usable_or_named(write("a.irisproj", zipped(parts | {name: file.getvalue()})))


@pytest.mark.parametrize("version", [1, 3, "copy"])
def test_half_a_file_is_called_damaged(files, write, version):
    raw = files[version].read_bytes()
    path = write("a.irisproj", raw[: len(raw) // 2])
    assert problem_of(opened, path).name is Problem.DAMAGED_PROJECT


def test_a_newer_or_oversized_file_is_refused_as_such(write, monkeypatch):
    newer = json.dumps({"format": schema.FORMAT, "version": schema.VERSION + 1})
    path = write("a.irisproj", zipped({schema.MANIFEST: newer}))
    assert problem_of(opened, path).name is Problem.NEWER_PROJECT
    monkeypatch.setattr(schema, "MAX_MEGABYTES", 0)
    assert problem_of(opened, VERSION_1).name is ReadingProblem.TOO_LARGE


class Trap:
    """It makes a file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_is_never_loaded(write, tmp_path):
    np.save(pickled := io.BytesIO(), np.array([Trap(sprung := tmp_path / "sprung")], object))
    raw = zipped(read_parts(VERSION_1) | {"table/lines.npy": pickled.getvalue()})
    assert problem_of(opened, write("a.irisproj", raw)).name is Problem.DAMAGED_PROJECT
    assert not sprung.exists()
    np.load(io.BytesIO(pickled.getvalue()), allow_pickle=True)
    assert sprung.exists()


@pytest.mark.parametrize(
    ("module", "name", "error"),
    [
        (rebuild, "Column", TypeError),
        (rebuild, "check_dataset", IndexError),
        (rebuild, "Split", ValueError),
        (rebuild, "Run", KeyError),
        (version1, "_table", AttributeError),
        (np.lib.format, "read_magic", MemoryError),
    ],
    ids=range(6),
)
def test_a_fault_in_the_program_is_not_called_damage(monkeypatch, module, name, error):
    def faulty(*_, **__):
        raise error

    monkeypatch.setattr(module, name, faulty)
    with pytest.raises(error):
        opened(VERSION_1)

"""A project's named parts: arrays and JSON. Nothing that is read is trusted until it is checked."""

import io
import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import IO, Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import DTypeLike, NDArray

from iris_gui.arrays import Indices
from iris_gui.notes import Problem, ProblemError, ReadingProblem
from iris_gui.project import schema
from iris_gui.tables.buffer import NO_BUFFER, ColumnBuffer

Record = TypeVar("Record", bound=msgspec.Struct)
WritePart = Callable[[IO[bytes]], object]
_MAX_PATCHED_FRACTION = 0.5
_ROWS, _VALUES = object(), object()
"""They tell apart the two parts of one patch."""


def require(condition: bool | np.bool_) -> None:
    """Refuse the file as damaged unless `condition` holds."""
    if not condition:
        raise ProblemError(Problem.DAMAGED_PROJECT)


@contextmanager
def damaged_on(*errors: type[Exception]) -> Iterator[None]:
    """Only around a call that decodes the file. Any other error is a fault in the program."""
    try:
        yield
    except MemoryError:  # the file may well be whole, and must not be thrown away
        raise
    except errors as error:
        raise ProblemError(Problem.DAMAGED_PROJECT) from error


def check_size(size: int, megabytes: int) -> None:
    if size > megabytes << 20:
        raise ProblemError(ReadingProblem.TOO_LARGE, limit=megabytes)


class PartReader:
    """Reads parts by name, and checks their types and shapes."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read
        self._known: dict[str, Any] = {}
        self._buffers: dict[str, ColumnBuffer] = {}

    def add(self, parts: Mapping[str, Any]) -> None:
        """Parts that a migration has made."""
        self._known |= parts

    def record(self, name: str, kind: type[Record]) -> Record:
        if isinstance(known := self._known.get(name), kind):
            return known
        check_size(len(raw := self._read(name)), schema.MAX_JSON_MEGABYTES)
        with damaged_on(ValueError, RecursionError, msgspec.ValidationError):
            return msgspec.convert(json.loads(raw), kind, str_keys=True)

    def file(self, name: str) -> bytes:
        """A part as it is. One name always gives one object."""
        if name not in self._known:
            self._known[name] = self._read(name)
        require(isinstance(content := self._known[name], bytes))
        return bytes(content)

    def array(self, name: str, dtype: DTypeLike, *shape: int | None) -> NDArray[Any]:
        """None in `shape` allows any length. One name always gives one array."""
        if name not in self._known:
            self._keep(name, _load_array(self._read(name)))
        stored = self._known[name]
        require(isinstance(stored, np.ndarray) and stored.ndim == len(shape))
        require(all(want in (None, size) for want, size in zip(shape, stored.shape, strict=True)))
        require(np.can_cast(stored.dtype, dtype, "same_kind"))
        array: NDArray[Any] = stored.astype(dtype, copy=False)
        self._known[name] = array
        return array

    def cells(
        self, stored: schema.Part | schema.Patch, dtype: DTypeLike, length: int | None
    ) -> NDArray[Any]:
        """One value for each row of a table."""
        if not isinstance(stored, schema.Patch):
            return self.array(stored, dtype, length)
        if str(stored) not in self._known:
            self._apply_patch(stored, dtype)
        return self.array(str(stored), dtype, length)

    def buffer(self, stored: schema.Part | schema.Patch) -> ColumnBuffer:
        """The buffer that holds what `cells` gave."""
        return self._buffers.get(str(stored), NO_BUFFER)

    def indices(self, name: str, low: int, end: int, length: int | None = None) -> Indices:
        values = self.array(name, np.intp, length)
        require(len(values) > 0 and values.min() >= low and values.max() < end)
        return values

    def _apply_patch(self, patch: schema.Patch, dtype: DTypeLike) -> None:
        base, rows = self.array(patch.base, dtype, None), self.array(patch.rows, np.intp, None)
        values, inside = self.array(patch.values, dtype, len(rows)), rows < len(base)
        require((rows >= 0).all() and (np.diff(rows) > 0).all())
        require(rows.max(initial=0) < len(base) + np.count_nonzero(~inside))
        if base.dtype == float and not inside.any():
            self._keep_buffer(str(patch), self.buffer(patch.base).append(base, values))
        else:
            whole = np.append(base, values[~inside])
            whole[rows[inside]] = values[inside]
            self._keep(str(patch), whole)

    def _keep(self, name: str, array: np.ndarray) -> None:
        """Whatever may be a column gets spare capacity for more rows."""
        if array.ndim == 1 and array.dtype == float:
            self._keep_buffer(name, ColumnBuffer.copy_of(array))
        else:
            self._known[name] = array

    def _keep_buffer(self, name: str, buffer: ColumnBuffer) -> None:
        self._known[name], self._buffers[name] = buffer.values, buffer


def _load_array(raw: bytes) -> np.ndarray:
    with damaged_on(Exception):  # NumPy parses the header as Python, which can fail in any way
        np.lib.format.read_magic(file := io.BytesIO(raw))
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
    require(math.prod(shape) * dtype.itemsize <= len(raw))  # before any memory is taken
    with damaged_on(ValueError, EOFError):
        return np.asarray(np.load(io.BytesIO(raw), allow_pickle=False))


class PartWriter:
    """Names the parts of a project that is being written.

    An object keeps its name from one writing to the next, so what has not changed is recognised.
    """

    def __init__(self, prefix: str = "") -> None:
        self._names = (f"{prefix}{number}" for number in count())
        self._entries: dict[tuple[int, ...], tuple[str, Sequence[object]]] = {}
        self.begin()

    def begin(self) -> None:
        self._earlier, self._entries = self._entries, {}
        self.parts: dict[str, WritePart] = {}
        self.size = 0

    def array(self, array: np.ndarray, dtype: DTypeLike | None = None) -> schema.Part:
        return self._register((array,), ".npy", partial(_save, array, dtype), array.nbytes)

    def file(self, content: bytes, suffix: str) -> schema.Part:
        return self._register((content,), suffix, lambda file: file.write(content), len(content))

    def arrays(self, pieces: Sequence[np.ndarray]) -> schema.Part:
        """Several of one shape, stored as one."""
        return self._register(
            pieces, ".npy", partial(_save, pieces, None), pieces[0].nbytes * len(pieces)
        )

    def patch(self, array: np.ndarray, base: np.ndarray) -> schema.Part | schema.Patch:
        """Store `array` as its differences from `base`, which is stored anyway, if they are few."""
        if array is base or len(array) < len(base):
            return self.array(array)
        start = array[: len(base)]
        changed = np.flatnonzero((start != base) & ~(np.isnan(start) & np.isnan(base)))
        rows = np.append(changed, np.arange(len(base), len(array))).astype(np.int32)
        if len(rows) > _MAX_PATCHED_FRACTION * len(array):
            return self.array(array)
        where, what = (
            self._register([array, base, role], ".npy", partial(_save, part, None), part.nbytes)
            for role, part in ((_ROWS, rows), (_VALUES, array[rows]))
        )
        return schema.Patch(self.array(base), where, what)

    def record(self, sources: Sequence[object], record: msgspec.Struct) -> schema.Part:
        """A JSON part. `sources` are all the objects that decide its content."""
        return self._register(sources, ".json", lambda file: file.write(as_json(record)), 0)

    def _register(self, objects: Sequence[object], suffix: str, write: WritePart, size: int) -> str:
        # The objects are held, so that no other can come to have their ids.
        key = tuple(map(id, objects))
        known = self._entries.get(key) or self._earlier.get(key)
        name, _ = self._entries[key] = known or (next(self._names) + suffix, objects)
        self.size += 0 if name in self.parts else size
        self.parts[name] = write
        return name


def as_json(record: msgspec.Struct) -> bytes:
    raw = json.dumps(msgspec.to_builtins(record, enc_hook=_to_builtin)).encode()
    check_size(len(raw), schema.MAX_JSON_MEGABYTES)
    return raw


def _to_builtin(value: np.generic) -> object:
    """One of NumPy's numbers, such as a threshold that was read off a curve, as Python's own."""
    return value.item()


def _save(
    array: np.ndarray | Sequence[np.ndarray], dtype: DTypeLike | None, file: IO[bytes]
) -> None:
    np.save(file, np.asarray(array, dtype), allow_pickle=False)

"""Detects a file's character encoding, and decodes it."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TextIO

from iris_gui.notes import Note, ProblemError, ReadingNote, ReadingProblem, note

UTF_8 = "utf_8"
_CHUNK_BYTES, _EVIDENCE_CHUNKS = 1 << 15, 3
# None of these bytes is ever a part of a longer character, except in UTF-16 and UTF-32.
_CELL_ENDS = bytes.maketrans(b',;\t\r"', b"\n" * 5)
_LINE_END = re.compile(rb"[\r\n]")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Not the Mac, DOS and ISO pages, nor cp949: nearly any bytes are valid in those, so a table with
# only its header in Shift JIS would often be taken for one of them.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp932", "euc_jis_2004", "gb18030", "big5hkscs", "euc_kr", "cp874"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
)
_PRIORS: dict[str | None, float] = dict.fromkeys(("cp1252", "cp932", "euc_jis_2004"), 0.01)
"""A lone £ or ² says next to nothing. Then the encodings of English and Japanese come first."""
_DISPLAY_NAMES = {
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "euc_kr": "EUC-KR",
    "euc_jis_2004": "EUC-JP",
}


@dataclass(frozen=True)
class EncodedText:
    """Bytes with their encoding, decoded as a stream so that the text is never held whole."""

    raw: bytes = field(repr=False)
    encoding: str

    def open(self) -> TextIO:
        """Every kind of line end reads as a line feed, and an undecodable byte as U+FFFD."""
        stream = io.TextIOWrapper(io.BytesIO(self.raw), self.encoding, errors="replace")
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    def fraction_read(self, stream: TextIO) -> float:
        return stream.buffer.tell() / len(self.raw)

    @property
    def notes(self) -> tuple[Note, ...]:
        return (
            ()
            if self._display_name == "UTF-8"
            else (note(ReadingNote.ENCODING, encoding=self._display_name),)
        )

    def decoding_notes(self, text: str, first_line: int) -> tuple[Note, ...]:
        """Return a note with the first line of `text` that failed to decode, if any did."""
        if (at := text.find("\ufffd")) < 0:
            return ()
        line = first_line + text.count("\n", 0, at)
        return (note(ReadingNote.UNREADABLE_CHARACTERS, line=line, encoding=self._display_name),)

    @property
    def _display_name(self) -> str:
        name = codecs.lookup(self.encoding).name.removesuffix("-sig")
        return _DISPLAY_NAMES.get(name) or re.sub(r"^CP(?=125)", "Windows-", name.upper())


def detect_encoding(raw: bytes) -> str:
    import chardet  # late, since the launch does not need it

    guesses = chardet.detect_all(
        _evidence(raw), ignore_threshold=True, compat_names=False, include_encodings=_CANDIDATES
    )
    best = max(guesses, key=lambda each: each["confidence"] + _PRIORS.get(each["encoding"], 0))
    found = best["encoding"]
    if found is None:
        raise ProblemError(ReadingProblem.BINARY_FILE)
    return UTF_8 if found == "ascii" else found.replace("-", "_")  # ASCII is a part of UTF-8


def _evidence(raw: bytes) -> bytes:
    """Return the distinct cells that are not ASCII, which a table's numbers would else outweigh."""
    if b"\0" in raw[:_CHUNK_BYTES] or raw.startswith(_BYTE_ORDER_MARKS):
        return raw[:_CHUNK_BYTES]  # its bytes cannot be cut into cells, and need not be
    chunks = (chunk for chunk in _whole_lines(raw) if not chunk.isascii())
    text = b"".join(islice(chunks, _EVIDENCE_CHUNKS))
    distinct = dict.fromkeys(text.translate(_CELL_ENDS).split(b"\n"))
    return b" ".join(cell for cell in distinct if not cell.isascii())


def _whole_lines(raw: bytes) -> Iterator[bytes]:
    """Yield chunks that end with a line, so that no character is cut in two."""
    start = 0
    while start < len(raw):
        line_end = _LINE_END.search(raw, start + _CHUNK_BYTES)
        yield raw[start : (start := line_end.end() if line_end else len(raw))]

"""Tells tick-all answers, such as "Bike;Tram", from categories that merely hold a separator."""

from collections import Counter
from dataclasses import replace

import numpy as np

from iris_gui.arrays import sample_positions
from iris_gui.tables.cells import category_key
from iris_gui.tables.column_types.checklist import MAX_OPTIONS, SEPARATORS, bit_mask, split_answer
from iris_gui.tables.table import Column, Content

SAMPLED_ANSWERS = 300
MIN_COVERED = 0.8
"""The fraction of all ticks that must go to options which recur. The rest are written in."""
MIN_JOINED = 0.2
"""The fraction of the different answers that must have a separator."""
MIN_RECURRENCE = 3


def as_checklist(column: Column) -> Column | None:
    """Return a categorical column as a checklist, if its categories are combinations of options."""
    positions = sample_positions(len(column.categories), SAMPLED_ANSWERS).tolist()
    sample = [column.categories[index] for index in positions]
    for separator in SEPARATORS:
        if sum(separator in text for text in sample) <= MIN_JOINED * len(sample):
            continue
        if _are_combinations([split_answer(text, separator) for text in sample]):
            return _build_checklist(column, separator)
    return None


def _are_combinations(answers: list[list[str]]) -> bool:
    """An option comes first in one answer and later in another, unlike a part of "Austin, TX"."""
    counts = Counter(option for answer in answers for option in answer)
    common = {o for o, count in counts.most_common(MAX_OPTIONS) if count >= MIN_RECURRENCE}
    if not common or sum(counts[option] for option in common) < MIN_COVERED * counts.total():
        return False
    if any(len(set(answer)) < len(answer) for answer in answers):
        return False  # a sequence, such as the moves of a game
    first = {answer[0] for answer in answers if answer}
    later = {option for answer in answers for option in answer[1:]}
    has_any_length = len(set(map(len, answers))) > 1
    return has_any_length and len(common & first & later) >= max(2, len(common) / 3)


def _build_checklist(column: Column, separator: str) -> Column:
    """Options beyond the commonest MAX_OPTIONS have no bit, so their cells keep their text."""
    answers = [split_answer(text, separator) for text in column.categories]
    codes = np.nan_to_num(column.values, nan=-1).astype(np.intp)
    rows_with = np.bincount(codes + 1, minlength=len(answers) + 1)[1:].tolist()
    counts = Counter[str]()
    for answer, rows in zip(answers, rows_with, strict=True):
        counts.update(dict.fromkeys(answer, rows))
    keys = {option: category_key(option) for option in counts}
    spellings: dict[str, str] = {}
    for option, _ in counts.most_common():
        spellings.setdefault(keys[option], option)
    bits = {key: bit for bit, key in enumerate(sorted(list(spellings)[:MAX_OPTIONS]))}
    ticks = [[bits.get(keys[option]) for option in answer] for answer in answers]
    is_partial = np.array([*(None in each for each in ticks), False])
    return replace(
        column,
        content=Content.CHECKLISTS,
        values=np.array([*map(bit_mask, ticks), np.nan])[codes],
        categories=tuple(spellings[key] for key in bits),
        bad_cells={
            row: column.categories[codes[row]] for row in np.flatnonzero(is_partial[codes]).tolist()
        },
    )

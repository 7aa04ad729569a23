"""Writes words by sampling one letter after another from a network's probabilities."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.analysis.letters.blocklist import WORD_END, Blocklist
from iris_gui.arrays import Indices, Numbers
from iris_gui.tables.column_types.categorical import UNKNOWN_CATEGORY
from iris_gui.tables.letters import END, NEXT_COLUMN, RARE, START, WORD_COLUMN
from iris_gui.tasks.classification.calibration import scale_logits
from iris_gui.tasks.classification.task import Classification
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split

_MIN_LENGTH_LIMIT = 12
SHORT_WORDS, _LONG_WORDS = 24, 6
"""How many words fill the panel, where they are short and where they are long."""
_MAX_SHORT_LENGTH = 10
_TINY = 1e-300


class Dice(NamedTuple):
    """The temperature and seed with which letters are sampled."""

    temperature: float = 1.0
    """Below 1 the likeliest letters gain, and above 1 the chances even out."""
    seed: int = 0


class WrittenWord(NamedTuple):
    """A sampled word."""

    text: str
    is_copy: bool
    """Whether it is one of the training words."""


class Writer:
    """Samples from any model of one split. Use `split_writer`, which caches it."""

    def __init__(self, split: Split) -> None:
        dataset, schema = split.dataset, split.schema
        spellings = {index: text for text, index in schema.class_spellings.items()}
        self.letters = tuple(spellings.get(i, name) for i, name in enumerate(dataset.classes))
        """By class, as the text spells it, whatever the class has been renamed to."""
        self._classes = {WORD_END if c == END else c: i for i, c in enumerate(self.letters)}
        self._contexts = [
            (NEXT_COLUMN - spec.position, {text: i for i, text in enumerate(spec.categories)})
            for spec in schema.features
        ]
        self.context_length = max(back for back, _ in self._contexts)

        self._words = column = dataset.table.columns[WORD_COLUMN]
        codes = dict.fromkeys(np.nan_to_num(column.values[split.train_rows], nan=-1).tolist())
        self.training_words = tuple(column.categories[int(code)] for code in codes if code >= 0)
        self._known = frozenset(self.training_words)
        self._blocklist = Blocklist(column.categories)
        lengths = list(map(len, self.training_words))
        self.max_length = max(_MIN_LENGTH_LIMIT, *lengths)
        self.has_short_words = bool(np.quantile(lengths, 0.75) <= _MAX_SHORT_LENGTH)

    def context_values(self, beginning: str) -> Numbers:
        """(features,) The last letters of `beginning`, as the table holds them."""
        values = []
        for back, codes in self._contexts:
            letter = beginning[-back] if back <= len(beginning) else START
            values.append(codes.get(letter, codes.get(RARE, UNKNOWN_CATEGORY)))
        return np.array(values, float)

    def context_text(self, values: Numbers) -> str:
        """The inverse of `context_values`. A value that is no letter is left out."""
        pairs = zip(self._contexts, values.tolist(), strict=True)
        letters = (text for (_, codes), value in pairs for text in codes if codes[text] == value)
        return "".join(letters).rpartition(START)[2]

    def beginning_at(self, row: int) -> str:
        """The part of a row's word that comes before its next letter."""
        words = self._words.values
        return self._words.cell_text(row)[: np.count_nonzero(words[:row] == words[row])]

    def probabilities(self, model: Model, beginnings: Sequence[str], temperature: float) -> Numbers:
        """(beginnings, letters) Each next letter's chance. A blocked one and RARE have none."""
        assert isinstance(model.task, Classification)
        values = np.array([self.context_values(each) for each in beginnings])
        outputs, _ = model.forward(model.encoder.encode(values))
        chances = scale_logits(model.task.probabilities(outputs), temperature) + _TINY
        for row, beginning in enumerate(beginnings):
            blocked = self._blocklist.blocked_after(beginning) if beginning else {WORD_END}
            blocked = (blocked | {RARE}) & self._classes.keys()
            chances[row, [self._classes[each] for each in blocked]] = 0
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def roll(
        self, model: Model, beginning: str, temperature: float, random: np.random.Generator
    ) -> str:
        """Sample one letter, or END."""
        chances = self.probabilities(model, [beginning], temperature)
        return self.letters[int(_gumbel_max(chances, random.gumbel(size=chances.shape))[0])]

    def write(self, model: Model, dice: Dice, count: int = 0) -> list[WrittenWord]:
        """Sample `count` words; by default, a screenful.

        Each letter's noise depends on the seed and its place alone. So the same words come back
        on rewinding, and from one epoch to the next they change only where the network has.
        """
        count = count or (SHORT_WORDS if self.has_short_words else _LONG_WORDS)
        random = np.random.default_rng(dice.seed)
        words, unfinished = [""] * count, list(range(count))
        for _ in range(self.max_length):
            noise = random.gumbel(size=(count, len(self.letters)))[unfinished]
            chances = self.probabilities(model, [words[i] for i in unfinished], dice.temperature)
            letters = [self.letters[each] for each in _gumbel_max(chances, noise)]
            growing = {i: c for i, c in zip(unfinished, letters, strict=True) if c != END}
            for index, letter in growing.items():
                words[index] += letter
            if not (unfinished := list(growing)):
                break
        return [WrittenWord(word, self.is_copy(word)) for word in words]

    def is_copy(self, word: str) -> bool:
        return word in self._known


_WRITERS: WeakKeyDictionary[Split, Writer] = WeakKeyDictionary()


def split_writer(split: Split) -> Writer:
    if split not in _WRITERS:
        _WRITERS[split] = Writer(split)
    return _WRITERS[split]


def _gumbel_max(probabilities: Numbers, noise: Numbers) -> Indices:
    """The Gumbel-max trick: with standard Gumbel noise, a sample from each row."""
    with np.errstate(divide="ignore"):
        return np.asarray((np.log(probabilities) + noise).argmax(axis=1))

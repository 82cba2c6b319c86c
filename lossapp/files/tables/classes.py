"""Labels as classes: Cat, cat and CAT are one, and so are 1 and 1.0."""

import unicodedata
from collections import Counter
from typing import NamedTuple

import numpy as np

from lossapp.compute.arrays import Indices
from lossapp.files.tables.cells import as_name, is_missing_label
from lossapp.files.tables.grid import Cells, blocks
from lossapp.files.tables.numbers import number

MAX_SPELLINGS = 1000


class Classes(NamedTuple):
    names: tuple[str, ...]  # sorted: numbers by value, then words without regard to case
    labels: Indices  # into `names`; −1 where the label is missing
    merged: tuple[str, ...]  # other spellings that were taken for one of the names


def classes_of(column: Cells, numbered: bool) -> Classes | None:
    """Among classes that are `numbered`, a word is no class."""
    counts: Counter[str] = Counter()
    for block in blocks(column):
        counts.update(block)
        if len(counts) > MAX_SPELLINGS:
            return None

    spellings = {
        cell: as_name(cell)
        for cell, _ in counts.most_common()
        if not is_missing_label(cell) and as_name(cell)
        if not numbered or any(map(str.isdigit, cell))
    }
    keys = {cell: _key(name) for cell, name in spellings.items()}
    commonest = {keys[cell]: name for cell, name in reversed(spellings.items())}
    order = sorted(commonest)
    label = {cell: order.index(key) for cell, key in keys.items()}
    labels = [label.get(cell, -1) for block in blocks(column) for cell in block]
    names = tuple(commonest[key] for key in order)
    merged = tuple(sorted(set(spellings.values()) - set(names)))
    return Classes(names, np.array(labels, dtype=np.intp), merged)


def _key(name: str) -> tuple[float, str]:
    found = number(name, ".") or number(name, ",")
    return found or (np.inf, unicodedata.normalize("NFC", name).casefold())

"""The other columns and classes that a table offers to a plot."""

from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np

from lossapp.compute.chosen import REST
from lossapp.compute.dataset import Dataset
from lossapp.i18n import _

Part = Literal["x", "y", "classes"]


class Option(NamedTuple):
    text: str
    choices: dict[str, Any]  # for Dataset.choosing
    chosen: bool


def offered(data: Dataset) -> frozenset[Part]:
    """The parts for which there is something else to pick."""
    numbers, classes = len(data.table.numeric), len(data.table.categorical)
    has_others: dict[Part, bool] = {
        "x": numbers > 1 + (not data.has_y and data.y_column != data.label_column),
        "y": numbers > 1,
        "classes": classes > (data.label_column is not None) or len(data.every_class) > 2,
    }
    return frozenset(part for part, has in has_others.items() if has and not data.simulated)


def columns(data: Dataset, part: Part) -> list[Option]:
    """To pick the other axis's column swaps the two."""
    table, x, y = data.table, data.x_column, data.y_column
    if part == "classes":
        return [
            Option(table.columns[at].name, {"label_column": at}, at == data.label_column)
            for at in table.categorical
        ]

    def choices(at: int) -> dict[str, int]:
        if at == (y if part == "x" else x) and y in table.numeric:
            return {"x_column": y, "y_column": x}
        return {f"{part}_column": at}

    now = x if part == "x" else y
    # The class, as numbers, is something to predict, and nothing to predict it from.
    usable = (at for at in table.numeric if at == now or part == "y" or not _is_class(data, at))
    return [Option(table.columns[at].name, choices(at), at == now) for at in usable]


def _is_class(data: Dataset, at: int) -> bool:
    return data.in_use.y is None and data.table.twins.get(at) == data.label_column


def pairs(data: Dataset) -> list[Option]:
    """Of three or more classes: each against the rest, then each two."""
    names = data.every_class
    if data.label_column is None or len(names) < 3:
        return []
    labels = data.edits.column(data.table, data.label_column).values
    present = np.flatnonzero(np.bincount(labels[labels >= 0])).tolist()
    texts = {(REST, one): _("{one} against the rest").format(one=names[one]) for one in present} | {
        (one, other): _("{one} against {other}").format(one=names[one], other=names[other])
        for one, other in combinations(present, 2)
    }
    return [Option(text, {"pair": pair}, pair == data.pair) for pair, text in texts.items()]

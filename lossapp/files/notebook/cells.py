"""A notebook's cells, and the file that holds them: nbformat 4.5.

Nothing that a user typed goes into a text cell. In code it is a string literal, made by repr.
"""

import json
import re
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from lossapp.framework.prose import read_prose
from lossapp.framework.source import in_numpy


class Cell(Struct, frozen=True):
    source: str
    tag: str = ""  # of a code cell: "data", or the library that it needs


def text(*paragraphs: str) -> Cell:
    return Cell("\n\n".join(filter(None, paragraphs)))


def code(tag: str, *blocks: str | Iterable[str]) -> Cell:
    """Each block is a line or several, and a blank line parts it from the next."""
    joined = (each if isinstance(each, str) else "\n".join(filter(None, each)) for each in blocks)
    source = "\n\n".join(filter(None, joined))
    return Cell(re.sub(r"\n\n+def ", "\n\n\ndef ", source).strip(), tag)


@cache
def _notes() -> dict[str, str]:
    return read_prose("notebook.toml", dict[str, dict[str, str]])["notes"]


def say(note: str, **values: object) -> str:
    return _notes()[note].format(**values)


def report(note: str, source: str, in_app: float) -> str:
    """A line that prints a number beside the app's."""
    return f"report({say(note)!r}, {source}, lossapp={in_numpy(f'{in_app:.6g}')})"


def encode(cells: Iterable[Cell]) -> bytes:
    def stored(index: int, cell: Cell) -> dict[str, object]:
        common = {"id": f"cell-{index}", "source": cell.source.splitlines(keepends=True)}
        if not cell.tag:
            return {"cell_type": "markdown", "metadata": {}, **common}
        unrun: dict[str, object] = {"execution_count": None, "outputs": []}
        return {"cell_type": "code", "metadata": {"tags": [cell.tag]}, **unrun, **common}

    notebook = {
        "cells": [stored(index, cell) for index, cell in enumerate(cells) if cell.source],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()

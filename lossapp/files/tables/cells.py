"""What one cell is: a value, a gap or a word."""

import re

from lossapp.files.tables.dates import is_date
from lossapp.files.tables.numbers import is_number

UNCALCULATED = "#UNCALCULATED!"  # stands for a formula that has no stored value

_NO_LABEL = re.compile(
    r"|[.:]+|n/?a|n\.a\.|nan|nat|null|<na>|\?|\\n|err:\d+|#(n/a|nv|[^\W\d][\w/¡¿]*[!?])|#¡.*!|##+",
    re.IGNORECASE,
)
_NO_NUMBER = re.compile(r"none|missing|[-–—.:=]+", re.IGNORECASE)  # these can be classes
_SUMMARY = re.compile(
    r"((grand|sub)[- ]?)?(totals?|totale|totaal|sum|summe|suma|somme|gesamt|mean|average|avg"
    r"|mittelwert|moyenne|median|min(imum)?|max(imum)?|count|sd|std\.? ?(dev\.?)?|σ|∑)"
    r"( ?\(.*\))? ?:?",
    re.IGNORECASE,
)
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_missing_label(cell: str) -> bool:
    return bool(_NO_LABEL.fullmatch(cell))


def is_missing(cell: str) -> bool:
    return is_missing_label(cell) or bool(_NO_NUMBER.fullmatch(cell))


def is_summary(cell: str) -> bool:
    return bool(_SUMMARY.fullmatch(cell))


def guarded(text: str) -> str:
    """Puts an apostrophe before text that would be taken for a formula, a number or a gap."""
    bare = text.lstrip("'").strip()
    mistaken = bare.startswith(tuple("=+-@#")) or is_value(bare) or is_missing(bare)
    return f"'{text}" if mistaken or is_summary(bare) else text


def as_name(cell: str) -> str:
    """A column name or a label: on one line, and without the apostrophe of `guarded`."""
    if cell.startswith("'") and guarded(cell[1:]) == cell:
        cell = cell[1:]
    return " ".join(_INVISIBLE.sub("", " ".join(cell.split())).split())

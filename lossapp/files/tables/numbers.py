"""Numbers as people write them: 1234.5, 1.234,5, −1 234,5 €, (1,234.50), 12%, 5 / 10."""

import math
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.files.tables.grid import BLOCK, Cells, blocks, slices

OTHER_MARK = {".": ",", ",": "."}
CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr\.?|zł|Kč)"
UNIT = r"(?:[%‰]|°[CF]?|[kcmµn]?m|[kmµ]?g|m?[lL]|m?s|sec|min|h|in|ft|lbs?|km/h|m/s|mph|years|days)"
LONGEST_PLAIN = 40  # characters; as bytes, every cell takes the room of the longest
OUT_OF = "out of "
TWO_READINGS = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")  # 1.234: about one, or about a thousand

_TYPOGRAPHY = str.maketrans("−–‐‑\xa0\u202f\u2009’", "----   '", "\u200b\u200e\u200f")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－＋％", "0123456789.,-+%")
_PLAIN = {mark: re.compile(rf"[-+0-9eE{mark}]+") for mark in OTHER_MARK}
_WRITTEN = {
    mark: re.compile(
        rf"""(?P<sign>[-+]?) \ ? (?:(?P<before>{CURRENCY}) \ *)? (?P<late_sign>(?<![-+])-)?
        (?P<whole> [1-9]\d{{0,2}} (?P<group>[{other}\ ']) (?:\d{{2,3}}(?P=group))* \d{{3}} | \d*)
        (?P<fraction> [{mark}]\d*)? (?P<exponent> [eE][-+]?\d+)?
        \ ? (?P<after> {CURRENCY} | {UNIT} | (?:/|out\ of) \ ? [1-9]\d{{0,2}})?""",
        re.VERBOSE,
    )
    for mark, other in OTHER_MARK.items()
}


class Numbers(NamedTuple):
    values: Array  # NaN where there is none
    unit: str
    mixed_marks: bool


def number(cell: str, decimal: str) -> tuple[float, str] | None:
    """A cell's value and unit, if it is a number with this decimal mark."""
    if cell.endswith("-") and cell[-2:-1].isdigit():  # a ledger's minus
        cell = "-" + cell[:-1]
    if _PLAIN[decimal].fullmatch(cell):
        digits, unit = cell.replace(",", "."), ""
    else:
        cell = cell.translate(_TYPOGRAPHY).translate(_FULL_WIDTH)
        if cell.startswith("(") and cell.endswith(")"):  # an accountant's minus
            cell = "-" + cell[1:-1]
        if not (match := _WRITTEN[decimal].fullmatch(cell)):
            return None
        sign, before, late_sign, whole, group, fraction, exponent, after = match.groups("")
        digits = sign + late_sign + whole.replace(group, "") + fraction.replace(",", ".") + exponent
        unit = before + re.sub(r"^(/|out of) ?", OUT_OF, after)
    try:
        return float(digits), unit
    except ValueError:
        return None


def is_number(cell: str) -> bool:
    return bool(number(cell, ".") or number(cell, ","))


def spelled(value: float) -> str:
    """Text that reads back as exactly this number, whichever decimal mark the reader expects."""
    text = repr(value).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text


def decimal_evidence(column: Cells) -> tuple[str | None, str | None]:
    """The decimal mark that the column proves; or else a cell that needs to know it."""
    votes: Counter[str] = Counter()
    doubtful = None
    for block in blocks(column):
        for cell in block:
            if "." not in cell and "," not in cell:
                continue
            if TWO_READINGS.fullmatch(cell):
                doubtful = doubtful or (cell if is_number(cell) else None)
                continue
            votes.update(mark for mark in OTHER_MARK if number(cell, mark))
            if votes.total() >= 100:
                break
        if votes:
            return votes.most_common(1)[0][0], None
    return None, doubtful


def read_numbers(column: Cells, decimal: str) -> Numbers:
    parts: list[Array] = []
    units: dict[int, str] = {}  # by row
    mixed_marks = False
    for index, block in enumerate(slices(column)):
        parts.append(values := _plain(block, decimal))
        unread = np.flatnonzero(np.isnan(values))
        cells, read = block[unread].tolist(), {}
        for cell in set(cells):
            found = number(cell, decimal)
            if not found and (found := number(cell, OTHER_MARK[decimal])):
                mixed_marks = True
            read[cell] = found or (math.nan, "")
        for row, cell in zip(unread.tolist(), cells, strict=True):
            values[row], unit = read[cell]
            if unit:
                units[index * BLOCK + row] = unit

    joined = np.concatenate(parts)
    joined[np.isinf(joined)] = math.nan
    unit = ""
    if units:
        unit, count = Counter(units.values()).most_common(1)[0]
        # "1.7 m" among bare centimetres is a mistake, but a lone "$" heads many a ledger.
        if 2 * count < np.isfinite(joined).sum() and not re.fullmatch(CURRENCY, unit):
            unit = ""
        # Marks share their total, and stay within it. Halves and blood pressures do not.
        if unit.startswith(OUT_OF):
            total = int(unit.removeprefix(OUT_OF))
            marks = sum(each == unit and joined[row] <= total for row, each in units.items())
            unit = unit if total > 4 and marks >= 0.8 * len(units) else ""
        joined[[row for row, each in units.items() if each != unit]] = math.nan
        if unit == "%":  # 0.76 beside 71% has lost its format, and could be either
            usual, bare = np.nanmedian(joined[list(units)]), np.ones(len(joined), dtype=bool)
            bare[list(units)] = False
            joined[bare & (abs(100 * joined - usual) < abs(joined - usual))] = math.nan
    return Numbers(joined, unit, mixed_marks)


def _plain(cells: Cells, decimal: str) -> Array:
    """The quick way, for ordinary numbers. Other cells are left as NaN."""
    if decimal == "." and (longest := np.strings.str_len(cells).max()) <= LONGEST_PLAIN:
        with suppress(ValueError):
            # Python would read 1_0 as 10. As bytes, the cells are searched far sooner.
            if b"_" not in cells.astype(f"S{longest or 1}").tobytes():
                return cells.astype(float)
    block, is_plain = cells.tolist(), _PLAIN[decimal].fullmatch
    if not (all(block) and is_plain("".join(block))):
        block = [cell if cell != "-" and is_plain(cell) else "nan" for cell in block]
    if decimal == ",":
        block = [cell.replace(",", ".") for cell in block]
    try:
        return np.fromiter(map(float, block), float, len(block))
    except ValueError:
        return np.full(len(block), math.nan)

"""Numbers as people read and type them, and round ones for axes and sliders."""

import math
import re
from bisect import bisect_left
from decimal import Decimal
from functools import lru_cache

from lossapp.compute.arrays import Span
from lossapp.i18n import _

PENDING = "…"
FULL_WIDTH = str.maketrans("。．，－＋", "..,-+")  # from a Chinese keyboard
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float | None, digits: int = 3) -> str:
    """At least `digits` significant digits. None is a value that is still being computed."""
    if value is None:
        return PENDING
    if math.isnan(value):
        return _("undefined")
    size = abs(value)
    if size == 0:
        return "0"
    if size == math.inf:
        text = "∞"
    elif 1e-3 <= size < 1e6:
        decimals = max(digits - 1 - exponent(float(f"{size:.{digits}g}")), 2 if size < 100 else 0)
        text = f"{size:.{decimals}f}"
    else:
        mantissa, power = f"{size:.{digits - 1}e}".split("e")
        text = f"{mantissa}×10{str(int(power)).translate(SUPERSCRIPT)}"
    return "−" + text if value < 0 else text


def plain(value: float, digits: int = 6) -> str:
    """As short as possible, in a form that can be typed back: 2.5, −3, 1e−7."""
    if not math.isfinite(value):
        return number(value)
    rounded = float(f"{value:.{digits}g}") + 0.0
    mantissa, _, power = f"{rounded:.{max(digits, 6)}g}".partition("e")
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")


def counted(count: int) -> str:
    """With a thousands comma, unless the language would read that as a decimal mark."""
    return _("{count:,}").format(count=count)


def percent(share: float | None) -> str:
    """Whole per cent, except that only none is 0% and only all is 100%."""
    if share is None or math.isnan(share):
        return number(share)
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def parse(text: str, decimal_mark: str = ".") -> float:
    """A typed number, with either decimal mark. Raises ValueError.

    Where the user's own mark is no comma, 1,500 has two readings, and is refused.
    """
    text = text.translate(FULL_WIDTH)
    if decimal_mark != "," and re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", text.strip()):
        raise ValueError(text)
    value = float(text.replace("−", "-").replace(",", ".").replace("∞", "inf").replace(" ", ""))
    if math.isnan(value):
        raise ValueError(text)
    return value


@lru_cache(maxsize=256)  # a drag asks for the same few again and again
def exponent(value: float) -> int:
    return Decimal(repr(float(value))).adjusted()


def round_up(value: float, steps: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The next round number at or above a positive value."""
    if not 1e-305 < value < 1e305:
        return 1e305 if value >= 1e305 else 1.0
    rounded = _round_numbers(steps, exponent(value))
    return rounded[bisect_left(rounded, value * (1 - 1e-12))]


@lru_cache(maxsize=64)
def _round_numbers(steps: tuple[float, ...], power: int) -> list[float]:
    return [float(f"{step}e{power}") for step in steps]


def ceiling(value: float) -> float:
    """A top for an axis: close above the value, yet round enough to change seldom."""
    return round_up(value, (1, 1.5, 2, 3, 4, 6, 8, 10))


def tidy(value: float, span: Span) -> float:
    """The value without the digits that are too fine to see on an axis with this span."""
    return round(float(value), -exponent((span[1] - span[0]) / 300)) + 0.0


def covering(span: Span, *values: float | None) -> Span:
    """The span, doubled towards each value until it holds them all."""
    low, high = span
    for value in values:
        if value is not None and abs(value) < 1e305:
            while value < low:
                low -= high - low
            while value > high:
                high += high - low
    return low, high

"""The shape of a typed loss, judged from a few thousand errors of every size."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array, Mask
from lossapp.compute.expression.evaluation import value_at
from lossapp.compute.expression.loss import TypedLoss, read
from lossapp.compute.expression.tree import numbers_in

SIZES = np.geomspace(1e-6, 1e12, 433)
SHARES = np.concatenate([np.linspace(0, 1, 401), np.geomspace(1, 1e6, 25)])
WINDOW = np.linspace(0, 1, 33)


class Gap(Struct, frozen=True):
    """Errors at which a loss is undefined. An end is in the gap if it is closed."""

    low: float
    high: float
    low_closed: bool
    high_closed: bool


class Survey(Struct, frozen=True):
    gaps: tuple[Gap, ...] = ()
    bottomless: bool = False  # it keeps falling, towards a pole or for ever larger errors
    convex: bool = False
    aim: float = 0.0  # the smallest error at which it is about as low as it gets
    floor: float = 0.0  # the lowest value seen


@lru_cache(maxsize=32)
def survey(loss: TypedLoss, reach: float) -> Survey:
    """Errors up to `reach` are looked at closely, and so are the numbers in the formula."""
    written = [abs(number) for number in numbers_in(read(loss.text)[0]) if abs(number) < 1e100]
    sizes = np.unique(np.concatenate([SIZES, reach * SHARES, written]))
    errors = np.concatenate([-sizes[:0:-1], sizes])
    values = loss.value(errors)
    with np.errstate(all="ignore"):
        if gaps := _gaps(loss, errors, _undefined(values)):
            return Survey(gaps)
        if (values == -np.inf).any():
            return Survey(bottomless=True)
        finite = np.isfinite(values)
        if not finite.any():
            return Survey()
        errors, values = errors[finite], values[finite]
        slopes = loss.derivative(errors)
        at = int(values.argmin())
        convex = looks_convex(errors, values, slopes)
        bottomless = _falls_outwards(errors, values, slopes) or (
            not convex and _is_pole(loss, errors[max(at - 1, 0)], errors[at : at + 2][-1])
        )
        liked = errors[values <= values[at] + 1e-3 * abs(values[at])]
    return Survey((), bottomless, convex, float(liked[np.abs(liked).argmin()]), float(values[at]))


def _undefined(values: Array) -> Mask:
    return ~(values > -np.inf)  # NumPy's log(0) is −∞


def _gaps(loss: TypedLoss, errors: Array, undefined: Mask) -> tuple[Gap, ...]:
    runs = np.flatnonzero(np.diff(undefined, prepend=False, append=False)).reshape(-1, 2)
    gaps = []
    for first, after in runs[np.abs(errors[runs[:, 0]]).argsort()[:3]]:
        run = errors[first:after]
        if _out_of_range(loss, run[np.abs(run).argmin()]):
            continue
        low, high = -np.inf, np.inf
        if first > 0:
            low = _edge(loss, errors[first - 1], run[0])
        if after < len(errors):
            high = _edge(loss, errors[after], run[-1])
        closed = _undefined(loss.value(np.array([low, high]))).tolist()
        gaps.append(Gap(low, high, *closed))
    return tuple(sorted(gaps, key=lambda gap: gap.low))


def _out_of_range(loss: TypedLoss, error: float) -> bool:
    """Whether it is the computer that fails here, as with ∞/∞, and not the formula."""
    try:
        with np.errstate(all="ignore", over="raise", under="raise"):
            value_at(read(loss.text)[0], np.array([error]))
    except FloatingPointError:
        return True
    return False


def _edge(loss: TypedLoss, defined: float, undefined: float) -> float:
    """Where the gap begins between these two errors, to six digits."""
    if defined == 0 or undefined == 0:
        return 0.0
    for _ in range(6):
        window = defined + WINDOW * (undefined - defined)
        at = int(_undefined(loss.value(window)).argmax()) or len(window) - 1
        defined, undefined = window[at - 1], window[at]
    return float(f"{undefined:.6g}")


def looks_convex(errors: Array, values: Array, slopes: Array) -> bool:
    """Its slope never falls, and each chord's lies between those at its ends, so no jumps."""
    run, rise = np.diff(errors), np.diff(values)
    rounding = 1e-12 * (1 + np.abs(values[1:]) + np.abs(values[:-1]))
    return not (
        (np.diff(slopes) < -1e-9 * np.abs(slopes[1:])).any()
        or (rise < slopes[:-1] * run - rounding).any()
        or (rise > slopes[1:] * run + rounding).any()
    )


def _falls_outwards(errors: Array, values: Array, slopes: Array) -> bool:
    """It is lowest at a far end, and still sloping when it gets there: exp(e), not max(e, 0)."""
    floor = values.min()
    at_floor = values <= floor + 1e-15 * (abs(floor) + (np.abs(errors) > 1e4)) + 1e-100
    falling = errors[at_floor & (slopes * errors < 0) & (np.abs(errors) >= SIZES[0])]
    return bool(at_floor[0] and (falling < 0).any()) or bool(at_floor[-1] and (falling > 0).any())


def _is_pole(loss: TypedLoss, low: float, high: float) -> bool:
    """Zoom in on the lowest point. A valley's floor levels out; a pole's drops as fast as ever."""
    depths = []
    for _ in range(9):
        window = low + WINDOW * (high - low)
        values = np.nan_to_num(loss.value(window), nan=np.inf)
        at = int(values.argmin())
        low, high = window[max(at - 1, 0)], window[at : at + 2][-1]
        depths.append(np.sort(values)[4])
    early, late = depths[0] - depths[4], depths[4] - depths[8]
    return bool(late > 0.8 * early > 1e-9 * abs(depths[0]))

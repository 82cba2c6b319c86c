"""Values that may stand for a gap: 9999 among scores, or one "absent" among yes and no."""

import numpy as np

from lossapp.compute.arrays import Array, Indices, Mask

_NINES = [float("9" * whole + "." + "9" * part) for whole in range(1, 10) for part in range(4)]
_SURVEYS = [97, 98, 777, 888, 997, 998, 7777, 8888, 9997, 9998]  # refused, not known
_LARGE = [*_NINES[4:], *_SURVEYS, 32767]
CODES = frozenset([*_LARGE, *(-each for each in (*_LARGE, *_NINES[:4], 1, 7, 8, 77, 88, 32768))])
FAR = 1.5  # times the range of the other values


def missing_codes(values: Array) -> Mask:
    """The rows with a usual code for "no answer" that lies far from all the other values."""
    known = values[~np.isnan(values)]
    if not len(known) or CODES.isdisjoint([known.min(), known.max()]):
        return np.zeros(len(values), dtype=bool)
    coded = np.isin(values, list(CODES))
    rest = values[~coded & ~np.isnan(values)]
    if not len(rest) or (spread := np.ptp(rest)) == 0:
        return np.zeros(len(values), dtype=bool)
    away = np.maximum(rest.min() - values, values - rest.max())
    # 99 is a fair mark, and −1 a fair temperature: alone, these must lie twice as far off.
    plausible = (values > -9) & (values < 100)
    far = coded & (away > FAR * spread)
    return np.asarray(far & (far & (away > FAR * spread * (1 + plausible))).any())


def stray_labels(labels: Indices) -> Mask:
    """The rows whose label is on no other row, beside two classes that have the rest."""
    counts = np.bincount(labels[labels >= 0], minlength=1)
    common, strays = counts[counts > 1], np.flatnonzero(counts == 1)
    two_classes = len(common) == 2 and common.min() >= 3 and 3 * len(strays) <= common.sum()
    return np.isin(labels, strays) & two_classes

"""The fence around a rectangular plot of a given area, as a function of one side."""

from typing import TypeVar

from lossapp.compute.arrays import Array

Sides = TypeVar("Sides", float, Array)


def perimeter(side: Sides, area: float) -> Sides:
    return 2 * (area / side + side)


def perimeter_slope(side: Sides, area: float) -> Sides:
    return 2 * (1 - area / side**2)


def best_side(area: float) -> float:
    """The slope is 0 where side² = area: a square."""
    return float(area**0.5)

"""The best line under a typed loss, of which nothing is known beforehand."""

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.compute.best import Best
from lossapp.compute.blocks import in_blocks
from lossapp.compute.cancel import checkpoint
from lossapp.compute.expression.cutting import Point, cut_down
from lossapp.compute.expression.evaluation import value_at
from lossapp.compute.expression.loss import TypedLoss, read
from lossapp.compute.expression.survey import Survey
from lossapp.compute.line import Line, without_rounding

PRECISION = 1e-9
ROUNDING = 1e-13
ON_THE_LINE = 100 * PRECISION
ZOOM = 1e-3  # where most errors are this small beside the largest, the search looks closer
FAR = 1e9  # this many typical errors away, a line has run off
SAMPLE = 500  # points, to choose where to start
PAIRS = np.random.RandomState(0).random_sample((2, 400))
STEPS = np.outer([1, -1], np.geomspace(1e-6, 4, 12)).ravel()


class BestTyped(Best[Line | None], frozen=True):
    """There is no line if the status is "no-minimum", "undefined" or "overflow"."""

    below: int = 0  # how many points lie below the line
    on: int = 0


def best_line(loss: TypedLoss, shape: Survey, x: Array, y: Array, pivot: float = 0.0) -> BestTyped:
    if shape.gaps:
        return BestTyped(None, np.nan, "undefined")
    if shape.bottomless:
        return BestTyped(None, np.nan, "no-minimum")
    with np.errstate(all="ignore"):
        landscape = _Landscape(loss, x, y, shape.aim)
        while True:
            spot = landscape.bottom((0.0, 0.0), 2.0) if shape.convex else landscape.multistart()
            if not landscape.zoom_in(spot):
                break
        if not np.isfinite(landscape.cost(spot)):
            return BestTyped(None, np.nan, "overflow")
        if not max(map(abs, spot)) < FAR:
            return BestTyped(None, np.nan, "no-minimum")

        # Of lines that cost the same but for rounding, the one with the fewest digits.
        lines = [landscape.line(spot, pivot, digits) for digits in (6, 17)]
        costs = [loss.cost(without_rounding(line(x), y), y) for line in lines]
        at = 0 if costs[0] <= costs[1] + ROUNDING * abs(costs[1]) else 1
        if not np.isfinite(costs[at]):
            return BestTyped(None, np.nan, "overflow")
        certain = shape.convex or costs[at] == shape.floor
        status = "not-unique" if landscape.is_level(spot) else "ok"
        errors = landscape.errors(spot) / landscape.unit
    below, on = int(np.sum(errors > ON_THE_LINE)), int(np.sum(np.abs(errors) <= ON_THE_LINE))
    return BestTyped(lines[at], costs[at], status if certain else "local", below=below, on=on)


class _Landscape:
    """The cost over all lines. A spot (tilt, lift) is a step away from a first guess, least
    squares, measured in typical errors, so that the search is the same in any units."""

    def __init__(self, loss: TypedLoss, x: Array, y: Array, aim: float) -> None:
        self.loss, self.aim = loss, aim
        self.formula, self.derivative = read(loss.text)
        self.centre = float(x.mean()) if np.ptp(x) else float(x[0])
        self.width = float(np.abs(x - self.centre).max()) or 1.0
        self.u = (x - self.centre) / self.width
        self.y = y
        level = float(y.mean())
        rise = float(self.u @ (y - level) / (self.u @ self.u or 1.0))
        largest = float(np.abs(self._misses(rise, level)).max())
        self._start_from(rise, level, max(largest, 1e-3 * abs(aim)) or float(np.ptp(y)) or 1.0)

    def _misses(self, rise: float, level: float) -> Array:
        return without_rounding(rise * self.u + level, self.y) - self.y

    def _start_from(self, rise: float, level: float, unit: float) -> None:
        self.rise, self.level, self.unit = rise, level, unit
        self.start = self._misses(rise, level) + self.aim
        self.design = unit * np.array([self.u, np.ones_like(self.u)])

    def zoom_in(self, spot: Point) -> bool:
        """Start again from here in smaller units, if a wild point had made them far too large."""
        rise, level = self.rise + self.unit * spot[0], self.level + self.unit * spot[1]
        spread = np.median(np.abs(self.y - np.median(self.y)))
        unit = float(
            max(np.median(np.abs(self._misses(rise, level))), spread, 1e-3 * abs(self.aim))
        )
        if closer := 0 < unit < ZOOM * self.unit:
            self._start_from(rise, level, unit)
        return closer

    def errors(self, spots: Point | Array) -> Array:
        return np.asarray(np.dot(spots, self.design) + self.start)

    def costs(self, spots: Array) -> Array:
        checkpoint()
        means = self.loss.value(self.errors(spots)).sum(axis=-1) / len(self.y)
        return np.where(np.isnan(means), np.inf, means)

    def cost(self, spot: Point) -> float:
        return float(self.costs(np.array(spot)))

    def gradient(self, spot: Point) -> Point:
        """Only its direction is used."""
        errors = self.errors(spot)
        pulls = value_at(self.derivative, errors)
        if isinstance(pulls, float):
            return 0.0, 0.0  # a staircase: a loss with any other constant slope has no minimum
        across, up = float(pulls @ self.u), float(pulls.sum())
        if abs(across) + abs(up) < np.inf:
            return across, up
        # The loss overflows for some point, so the way down is towards the worst of those.
        worst = (np.abs(errors - self.aim) * ~(np.abs(pulls) < 1e300)).argmax()
        side = float(np.sign(errors[worst] - self.aim))
        return side * float(self.u[worst]), side

    def line(self, spot: Point, pivot: float, digits: int) -> Line:
        def rounded(value: float, unit: float) -> float:
            return round(value, digits - int(np.clip(np.log10(unit), -300, 300))) + 0.0

        slope = (self.rise + self.unit * spot[0]) / self.width
        height = self.level + self.aim + self.unit * spot[1] + slope * (pivot - self.centre)
        return Line(rounded(slope, self.unit / self.width), rounded(height, self.unit), pivot)

    def bottom(self, start: Point, radius: float, precision: float = PRECISION) -> Point:
        """The bottom of the valley around `start`. The search widens while it ends at its rim."""
        while radius < FAR:
            found = cut_down(self.gradient, start, radius, precision)
            before = self.cost(start)
            if self.cost(found) > before + ROUNDING * abs(before):
                break
            if np.abs(np.subtract(found, start)).max() < 0.9 * radius:
                return found
            start, radius = found, 4 * radius
        return start

    def multistart(self) -> Point:
        """Walk down from the most promising lines through two points, and keep the lowest."""
        rough = [self.bottom(start, 0.1, 0.02) for start in self._starts()]
        spot = self.bottom(min(rough, key=self.cost), 0.01, 100 * PRECISION)
        # Cuts can miss the bottom of a cost that is not convex: look around, and go on if need be.
        for _ in range(20):
            around = np.array([spot + np.outer(STEPS, way) for way in self._ways(spot)])
            costs = np.array([in_blocks(self.costs, len(self.y), spots) for spots in around])
            way, step = np.unravel_index(costs.argmin(), costs.shape)
            here = self.cost(spot)
            if max(map(abs, spot)) > FAR or not costs[way, step] < here - 1e-10 * abs(here):
                break
            spot = self.bottom(tuple(around[way, step].tolist()), 2 * abs(float(STEPS[step])))
        return spot

    def is_level(self, spot: Point) -> bool:
        """Whether a small step in some direction leaves the cost as it is, with no slope."""
        here = self.cost(spot)
        ways = self._ways(spot)
        steps = 1e-4 * np.concatenate([ways, -ways])
        steps = steps[in_blocks(self.costs, len(self.y), spot + steps) <= here + 1e-9 * abs(here)]
        pulls = self.loss.derivative(self.errors(spot + steps)) * (steps @ self.design / self.unit)
        return bool((np.abs(pulls.sum(axis=1)) <= 1e-10 * np.abs(pulls).sum(axis=1)).any())

    def _ways(self, spot: Point) -> Array:
        """Lift, tilt, or turn about a point that sits in a kink: a sharp valley runs that way."""
        errors, nudge = self.errors(spot), 1e-6 * self.unit
        jumps = np.abs(self.loss.derivative(errors + nudge) - self.loss.derivative(errors - nudge))
        hinges = np.append(self.u[np.argsort(-jumps)[:4]], 0.0)
        return np.vstack([np.column_stack([np.ones_like(hinges), -hinges]), [0.0, 1.0]])

    def _starts(self) -> list[Point]:
        every = len(self.u) // SAMPLE + 1
        u, start, design = self.u[::every], self.start[::every], self.design[:, ::every]
        one, other = np.triu_indices(len(u), 1) if len(u) < 29 else (PAIRS * len(u)).astype(int)
        wanted = (self.aim - start) / self.unit
        tilts = np.nan_to_num(
            (wanted[one] - wanted[other]) / (u[one] - u[other]), posinf=0, neginf=0
        )
        spots = np.vstack([[0.0, 0.0], np.column_stack([tilts, wanted[one] - tilts * u[one]])])
        costs = self.loss.value(spots @ design + start).mean(axis=1)
        return [(tilt, lift) for tilt, lift in spots[costs.argsort()[:3]].tolist()]

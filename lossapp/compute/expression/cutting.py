"""The lowest point of a convex function of two numbers, kinks and all, by cutting planes.

The minimum cannot lie uphill of any point. So take the gradient at the centre of a polygon that
holds the minimum, cut the uphill side off, and repeat. Each cut removes at least 4/9 of the area.
"""

from collections.abc import Callable

from lossapp.compute.cancel import checkpoint

Point = tuple[float, float]
MOST_CUTS = 140


def cut_down(
    gradient: Callable[[Point], Point], start: Point, radius: float, precision: float
) -> Point:
    """Search the square around `start`, until what is left is `precision` times its size."""
    polygon = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]  # relative to the centre
    x, y = start
    for _ in range(MOST_CUTS):
        checkpoint()
        across, up = gradient((x, y))
        size = abs(across) + abs(up)
        if not size > 0:
            break
        polygon = _downhill_part(polygon, across / size, up / size)
        right, top = _centroid(polygon)
        x, y = x + radius * right, y + radius * top
        polygon = [(a - right, b - top) for a, b in polygon]
        if not (right or top) or all(abs(a) + abs(b) < precision for a, b in polygon):
            break
    return x, y


def _downhill_part(polygon: list[Point], across: float, up: float) -> list[Point]:
    kept = []
    last_x, last_y = polygon[-1]
    last_height = across * last_x + up * last_y
    for x, y in polygon:
        height = across * x + up * y
        if (height > 0) != (last_height > 0):
            share = last_height / (last_height - height)
            kept.append((last_x + share * (x - last_x), last_y + share * (y - last_y)))
        if height <= 0:
            kept.append((x, y))
        last_x, last_y, last_height = x, y, height
    return kept


def _centroid(polygon: list[Point]) -> Point:
    """The origin, if rounding has left the polygon no area."""
    area = sum_x = sum_y = 0.0
    for (last_x, last_y), (x, y) in zip(polygon[-1:] + polygon, polygon, strict=False):
        cross = abs(last_x * y - x * last_y)  # the origin is on the rim, so all have one sign
        area += cross
        sum_x += cross * (last_x + x)
        sum_y += cross * (last_y + y)
    return (sum_x / (3 * area), sum_y / (3 * area)) if area else (0.0, 0.0)

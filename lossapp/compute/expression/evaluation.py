"""Works formulas out on arrays. A part that they repeat, as derivatives do, is done once."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from lossapp.compute.arrays import Array
from lossapp.compute.expression.tree import OPERATIONS, Call, Expression, numbers_in


class Step(NamedTuple):
    """Places count along the variable, the numbers, and then the result of each step."""

    compute: Callable[..., Any]
    parts: list[int]
    spent: list[int]  # no later step needs these, and on a large table they fill the memory


def value_at(expression: Expression, variable: Array) -> Any:
    return values_at((expression,), variable)[0]


def values_at(expressions: tuple[Expression, ...], variable: Array) -> list[Any]:
    numbers, steps, results = _plan(expressions)
    values: list[Any] = [variable, *numbers]
    for compute, parts, spent in steps:
        values.append(compute(*map(values.__getitem__, parts)))
        for place in spent:
            values[place] = None
    return [values[place] for place in results]


@lru_cache(maxsize=64)
def _plan(expressions: tuple[Expression, ...]) -> tuple[list[float], list[Step], list[int]]:
    numbers = list({each for expression in expressions for each in numbers_in(expression)})
    places: dict[Expression, int] = {each: at for at, each in enumerate(numbers, 1)}
    steps: list[Step] = []

    def place_of(expression: Expression) -> int:
        if isinstance(expression, Call) and expression not in places:
            parts = [place_of(part) for part in expression.parts]
            steps.append(Step(OPERATIONS[expression.operation].compute, parts, []))
            places[expression] = len(numbers) + len(steps)
        return 0 if isinstance(expression, str) else places[expression]

    results = [place_of(expression) for expression in expressions]
    last_uses = {place: step for step in steps for place in step.parts}
    for place in last_uses.keys() - set(results):
        last_uses[place].spent.append(place)
    return numbers, steps, results

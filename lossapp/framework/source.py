"""Numbers as NumPy source, for Copy as NumPy and for notebooks."""

import re
import textwrap

import numpy as np
from numpy.typing import ArrayLike

WIDTH = 88


def literal(values: ArrayLike) -> str:
    """A number or a list of them, to the last digit."""
    return in_numpy(repr(np.asarray(values).tolist()))


def in_numpy(numbers: str) -> str:
    return re.sub(r"inf|nan", r"np.\g<0>", numbers)


def array(name: str, values: ArrayLike, maker: str = "np.array") -> str:
    line = f"{name} = {maker}({literal(values)})"
    return textwrap.fill(line, WIDTH, subsequent_indent="    ", break_on_hyphens=False)

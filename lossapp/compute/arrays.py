"""Short names for the array types."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Span = tuple[float, float]  # low and high
Spot = tuple[float, float]  # x and y
Viewport = tuple[Span, Span]  # the ranges of x and y that a plot shows

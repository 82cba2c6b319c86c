"""The lesson's own data."""

import numpy as np

from lossapp.compute.dataset import Dataset, golden_steps
from lossapp.lessons.common.models.pets import PETS

COUNT = 19  # 13 for training, which degree 12 meets exactly, and 6 held out

# Evenly spaced at first, in an order that covers the axis early, and then in between.
_PLACES = np.concatenate([(7 * np.arange(COUNT)) % COUNT, 18 * golden_steps(42, first=0)[1:]])
_X = np.round(0.5 + _PLACES / 2, 1)
_U = (_X - 5) / 4.5
_EVERY_THIRD = np.concatenate([_PLACES[:COUNT], np.arange(41)]) % 3 == 1
WAVE = Dataset.simulate(
    _X,
    9 * _U**3 - 6 * _U + 5,
    seed=42,
    x_span=(0, 10),
    y_span=(-2, 12),
    split_key=np.where(_EVERY_THIRD, 0.9, 0.1),
)

# One large cat all but closes the gap, so that C has something to decide.
CLOSE_PETS = PETS.inserted(len(PETS), 28.8, 10.0, 0)

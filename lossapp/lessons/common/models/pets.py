"""The simulated cats and dogs that several lessons classify."""

import numpy as np

from lossapp.compute.dataset import Dataset
from lossapp.i18n import _

_CATS = [
    (20.0, 3.0), (22.0, 4.8), (23.0, 2.2), (23.5, 6.2), (25.0, 3.8), (26.5, 5.2),
    (28.0, 2.8), (20.0, 6.6), (29.0, 5.2), (31.0, 3.6), (24.5, 8.0), (27.5, 7.0),
]  # fmt: skip
_DOGS = [
    (27.0, 12.2), (31.5, 10.2), (36.0, 6.4), (32.5, 13.6), (35.0, 10.8), (38.5, 8.8),
    (38.5, 13.0), (36.0, 16.0), (42.0, 11.0), (43.0, 15.4), (40.5, 17.4), (46.0, 13.6),
]  # fmt: skip
_HEIGHT, _WEIGHT = np.transpose(_CATS + _DOGS)
PETS = Dataset.of(
    _HEIGHT,
    _WEIGHT,
    [0] * len(_CATS) + [1] * len(_DOGS),
    x_span=(16.0, 50.0),
    y_span=(0.0, 20.0),
    x_name=_("height (cm)"),
    y_name=_("weight (kg)"),
    label_name=_("animal"),
    classes=(_("cat"), _("dog")),
    title=_("Simulated cats and dogs"),
    simulated=True,
)

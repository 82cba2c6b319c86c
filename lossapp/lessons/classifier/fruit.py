"""Three kinds of fruit that overlap a little, so that softmax has a finite best fit."""

import numpy as np

from lossapp.compute.dataset import Dataset
from lossapp.i18n import _

NAMES = _("orange"), _("apple"), _("tomato")
ROLES = ("orange", "green", "red")

_LABELS = np.arange(45) % 3
_TYPICAL = np.array([(205, 52), (145, 30), (115, 66)])
_SPREAD = (28, 12) * np.random.RandomState(19).standard_normal((45, 2))
_WEIGHT, _REDNESS = np.round(_TYPICAL[_LABELS] + _SPREAD).T
FRUIT = Dataset.of(
    _WEIGHT,
    _REDNESS,
    _LABELS,
    x_span=(50.0, 280.0),
    y_span=(0.0, 100.0),
    x_name=_("weight (g)"),
    y_name=_("redness (%)"),
    label_name=_("fruit"),
    classes=NAMES,
    title=_("Simulated fruit"),
    simulated=True,
)

"""Hours of study against an exam's result. The classes overlap, so the best fit is finite."""

import numpy as np

from lossapp.compute.dataset import ZERO_AND_ONE, Dataset
from lossapp.compute.table import Table, TableColumn
from lossapp.i18n import _

_FAILED = [0.5, 1.2, 1.8, 2.4, 3.0, 3.6, 4.4, 5.2, 6.6]
_PASSED = [3.3, 4.8, 5.6, 6.2, 7.0, 7.6, 8.2, 8.8, 9.5]
_HOURS = np.array(_FAILED + _PASSED)
_RESULTS = np.repeat([0, 1], [len(_FAILED), len(_PASSED)])
_TABLE = Table(
    (
        TableColumn(_("hours of study"), _HOURS),
        TableColumn(_("result"), _RESULTS, (_("fail"), _("pass"))),
    ),
    split_key=np.arange(len(_HOURS)) / len(_HOURS),
    title=_("Simulated exam"),
    simulated=True,
)
EXAM = Dataset(_TABLE, 0, 1, 1, (0.0, 10.0), ZERO_AND_ONE, use="one-feature")

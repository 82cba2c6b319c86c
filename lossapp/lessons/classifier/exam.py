"""Hours of study against an exam's result. The classes overlap, so the best fit is finite."""

from lossapp.compute.dataset import Dataset
from lossapp.i18n import _

_FAILED = [0.5, 1.2, 1.8, 2.4, 3.0, 3.6, 4.4, 5.2, 6.6]
_PASSED = [3.3, 4.8, 5.6, 6.2, 7.0, 7.6, 8.2, 8.8, 9.5]
_RESULTS = [0] * len(_FAILED) + [1] * len(_PASSED)
EXAM = Dataset.of(
    _FAILED + _PASSED,
    _RESULTS,
    _RESULTS,
    x_span=(0.0, 10.0),
    x_name=_("hours of study"),
    label_name=_("result"),
    classes=(_("fail"), _("pass")),
    title=_("Simulated exam"),
    simulated=True,
).for_one_feature()

import numpy as np
import pytest

from lossapp.compute import FitError, fit


def test_words_sort_without_regard_to_case():
    found = fit([1, 2, 3, 4, 5, 6], ["no", "no", "Yes", "no", "Yes", "Yes"], "cross-entropy")
    assert found.classes == ("no", "Yes")
    assert found.coefficients[1] > 0


def test_powers_of_years_without_an_intercept_are_refused_rather_than_misfitted():
    years = np.arange(2010.0, 2026)
    with pytest.raises(FitError, match="Keep the intercept"):
        fit(years, np.sin(years), degree=8, intercept=False)


DAYS = np.array(["2024-01-01", "2024-01-02", "NaT", "2024-01-05"], dtype="datetime64[D]")
MASKED = np.ma.masked_equal([13, 14, 19, -999], -999)


@pytest.mark.parametrize(
    ("x", "y", "loss"),
    [
        ([1, 2, 3, 4], MASKED, "mse"),
        (MASKED, [1, 2, 3, 4], "mae"),
        (list(np.ma.column_stack([MASKED, MASKED])), [1, 2, 3, 4], "mse"),
        (DAYS, [1, 2, 3, 4], "mse"),
        ([1, 2, 3, 4], DAYS - DAYS[0], "mse"),
        ([1, 2, 3, 4], ["a", "b", np.nan, "a"], "cross-entropy"),
        ([1, 2, 3, 4], np.ma.masked_equal([0, 1, 9, 0], 9), "cross-entropy"),
        ([1, 2, 3, 4], ["a", "b", None, "a"], "cross-entropy"),
    ],
)
def test_a_missing_value_in_any_guise(x, y, loss):
    with pytest.raises(FitError, match="missing"):
        fit(x, y, loss)


def test_a_mask_that_hides_nothing():
    y = np.ma.masked_equal([13, 14, 19, 18], -999)
    assert fit([1, 2, 3, 4], y).coefficients == pytest.approx([11, 2])

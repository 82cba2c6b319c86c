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

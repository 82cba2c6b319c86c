import numpy as np
import pytest

from lossapp.files.builtin import builtins, load_builtin


@pytest.mark.parametrize("key", builtins())
def test_each_set_is_named_and_credited(key):
    entry, data = builtins()[key], load_builtin(key)
    assert data.title == entry.title
    assert entry.source in data.credit and entry.licence in data.credit
    assert "_" not in data.x_name + data.y_name
    assert bool(data.classes) == bool(entry.label)


def test_penguins():
    data = load_builtin("penguins")
    assert data.classes == ("Adelie", "Chinstrap", "Gentoo")
    assert np.bincount(data.labels).tolist() == [151, 68, 123]
    assert (data.x.mean(), data.y.mean()) == pytest.approx((43.92, 17.15), abs=0.005)


def test_engel():
    data = load_builtin("engel")
    assert len(data) == 235
    assert (data.x.mean(), data.y.mean()) == pytest.approx((982.473, 624.150), abs=0.0005)


@pytest.mark.parametrize(("number", "total"), [(1, 82.51), (2, 82.51), (3, 82.5), (4, 82.51)])
def test_anscombes_sets_share_their_summaries(number, total):
    data = load_builtin(f"anscombe-{number}")
    assert (data.x.mean(), data.x.var(ddof=1), data.y.sum()) == pytest.approx((9, 11, total))
    assert np.polyfit(data.x, data.y, 1) == pytest.approx([0.5, 3], abs=0.003)

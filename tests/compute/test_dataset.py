"""Edits over a table, against a plain list of points."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from driving import lesson_named
from lossapp.compute.dataset import Dataset
from lossapp.compute.excerpt import excerpt
from lossapp.compute.table import NO_CLASS, Table, TableColumn
from lossapp.files import lecture
from lossapp.lessons import LESSONS

GAP = np.nan
TABLE = Table(
    (
        TableColumn("age", np.array([1.0, 2, 3, GAP, 5, 6, 7])),
        TableColumn("income", np.array([901.0, 902, 903, 904, 905, 906, 907])),
        TableColumn("score", np.array([11.0, GAP, 13, 14, 15, 16, 17])),
        TableColumn("passed", np.array([0, 1, 0, 1, NO_CLASS, 1, 0]), ("no", "yes")),
    ),
    np.arange(7) / 7,
    title="class 7b",
)
DATA = Dataset(TABLE, 0, 2, 3, (0, 99), (0, 99))
EDITS = st.lists(st.tuples(st.sampled_from("mirl"), st.integers(0, 20)), max_size=12)


def points(data):
    return list(zip(data.x.tolist(), data.y.tolist(), data.labels.tolist(), strict=True))


def versions(edits):
    """Each version of the data, with the list that it should equal."""
    data, plain = DATA, points(DATA)
    yield data, plain
    for count, (kind, place) in enumerate(edits):
        plain, at, new = list(plain), place % len(plain), (30.0 + count, 60.0 + count)
        if kind == "m":
            data, plain[at] = data.moved(at, *new), (*new, plain[at][2])
        elif kind == "l":
            data, plain[at] = data.relabelled(at, 1), (*plain[at][:2], 1)
        elif kind == "i":
            at = place % (len(plain) + 1)
            data = data.inserted(at, *new, 1)
            plain.insert(at, (*new, 1))
        elif len(plain) > 1:
            data = data.removed([at])
            del plain[at]
        yield data, plain


def test_a_row_with_a_gap_is_left_out_only_where_that_column_is_in_use():
    assert DATA.x.tolist() == [1, 3, 6, 7]
    assert Dataset(TABLE, 1, 2, None, (0, 1), (0, 1)).y.tolist() == [11, 13, 14, 15, 16, 17]
    assert DATA.without_classes().x.tolist() == [1, 3, 6, 7]


@given(EDITS)
@settings(derandomize=True, deadline=None)
def test_every_version_keeps_its_points_and_reopens_over_one_table(edits):
    every = list(versions(edits))
    start = lesson_named("classifier").start
    scenes = tuple(lecture.Scene("classifier", start.edited({"data": data})) for data, _ in every)
    reopened = [each.state.data for each in lecture.decode(lecture.encode(scenes), LESSONS)]
    for (data, plain), again in zip(every, reopened, strict=True):
        assert points(data) == points(again) == plain
        assert data.split_key.tolist() == again.split_key.tolist()
    assert len({data.table for data in reopened}) == 1


@given(EDITS, st.integers(0, 12))
@settings(derandomize=True, deadline=None)
def test_an_excerpt_shows_the_same_points_and_holds_no_other_number(edits, first):
    every = list(versions(edits))
    every = every[min(first, len(every) - 1) :: 3]
    cut = excerpt([data for data, _ in every])
    for (data, plain), part in zip(every, cut, strict=True):
        part.check()
        assert (points(part), part.split_key.tolist()) == (plain, data.split_key.tolist())
    held = {
        value for column in cut[0].table.columns for value in column.values[~column.gaps].tolist()
    }
    held |= {value for part in cut for value in part.edits.cells.values()}
    assert held <= {value for _, plain in every for point in plain for value in point}
    assert ([each.name for each in cut[0].table.columns], cut[0].title) == (
        ["age", "score", "passed"],
        "",
    )


def test_an_edit_reaches_a_version_that_has_gone_another_way():
    other = DATA.removed([0]).moved(0, 40, 41)
    assert points(other.following(DATA, DATA.moved(3, 50, 51))) == [
        (40, 41, 0),
        (6, 16, 1),
        (50, 51, 0),
    ]
    assert points(other.following(DATA, DATA.removed([2]))) == [(40, 41, 0), (7, 17, 0)]
    assert points(other.following(DATA, DATA.inserted(4, 8, 9, 1)))[-1] == (8, 9, 1)


def test_no_edit_gives_a_point_a_class_that_its_table_does_not_name():
    data = Dataset.of([1, 2, 3], [4, 5, 6], [0, 0, 0], classes=("only",)).for_one_feature()
    for edited in (data.moved(0, 1.5, 1), data.inserted(3, 2.5, 1), data.relabelled(1, 1)):
        edited.check()
        assert not edited.labels.any()


def test_another_choice_of_columns_keeps_a_followed_point_in_its_frame():
    other = DATA.choosing(y_column=1)
    assert other.following(DATA, DATA.moved(0, 2.5, 80)).spans == other.spans
    assert other.following(DATA, DATA.moved(0, 50, 11)).x_span[1] > 50
    narrow = Dataset(TABLE, 1, 2, None, (900, 910), (10, 20)).with_cell(1, 1, 5000)
    mended = DATA.with_cell(1, 2, 12)  # which brings in a row that lies far off
    assert (
        Dataset(TABLE, 1, 2, None, (900, 910), (10, 20), narrow.edits)
        .following(DATA, mended)
        .x_span[1]
        > 5000
    )


@given(st.lists(st.integers(0, 3), max_size=4), st.sets(st.integers(0, 2), max_size=2), st.data())
def test_the_shuffle_sorts_the_keys_through_gaps_and_edits_and_keeps_ties_in_order(
    added, removed, draw
):
    keys = draw.draw(st.lists(st.sampled_from([0.0, 0.2, 0.7]), min_size=7, max_size=7))
    data = Dataset(Table(TABLE.columns, np.array(keys)), 0, 2, 3, (0, 99), (0, 99))
    for place in added:
        data = data.inserted(place, 1.0, 1.0)
    data = data.removed(sorted(removed))
    assert data.shuffle.tolist() == sorted(range(len(data)), key=data.split_key.__getitem__)

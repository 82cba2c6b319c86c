from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from lossapp.compute.dataset import Dataset
from lossapp.files.tables import (
    TableError,
    default_choice,
    paste_table,
    read_table,
    select,
    to_csv,
    to_dataset,
)

seeded = settings(derandomize=True, deadline=None, max_examples=100)
numbers = st.floats(-1e150, 1e150) | st.sampled_from([1.234, 2.5, 2020.0])
NAMES = ["=1+1", "-1", "@a", "'=b", "2020", "NA", "Total", 'a;"b", c', "Größe", "cm", "<b>"]
PIECES = [*',;\t"\n\n .-%', "1", "2,5", "1.234", "x", "NA", "Total", "2024-13-01", "1/2/24", "9:30"]


@seeded
@given(st.lists(st.tuples(numbers, numbers), min_size=3, max_size=9), st.permutations(NAMES))
def test_saved_points_reopen_exactly(points, names):
    x, y = map(list, zip(*points, strict=True))
    labels = [row % 2 for row in range(len(x))]
    named = dict(zip(("x_name", "y_name", "label_name"), names, strict=False))
    saved = to_csv(Dataset.of(x, y, labels, classes=tuple(names[3:5]), **named))
    assert not any(b'"' + bytes([sign]) in saved for sign in b"=+-@")
    back = to_dataset(select(paste_table(saved.decode()), names[:2], names[2]))
    assert (back.x.tolist(), back.y.tolist()) == (x, y)
    assert [back.classes[i] for i in back.labels] == [names[3 + i] for i in labels]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode) | st.binary())
def test_any_input_is_read_or_refused(tmp_path_factory, data):
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(data)
    with suppress(TableError):
        table = read_table(path)
        table.preview()
        x, y, label = default_choice(table)
        to_dataset(select(table, [x, y], label))

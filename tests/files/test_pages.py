"""Whole pages split as the csv module splits their lines, and the quick ways misread no cell."""

import csv
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lossapp.files.tables import paste_table
from lossapp.files.tables.grid import stacked
from lossapp.files.tables.lines import split_pages

BARE = st.text("019.-e_x,;", max_size=4) | st.just("7" * 41)
ANY = BARE | st.text(" \t1é\xa0", max_size=3)


@st.composite
def tables(draw):
    cells, width = draw(st.sampled_from([BARE, BARE, ANY])), draw(st.integers(1, 4))
    ragged = draw(st.integers(0, 1))
    return draw(st.lists(st.lists(cells, min_size=width, max_size=width + ragged), min_size=1))


@settings(max_examples=400, deadline=None)
@given(tables(), st.sampled_from(",;\t|"))
def test_a_page_gives_the_cells_and_lines_that_csv_does(rows, separator):
    lines = [separator.join(row) + "\n" for row in rows]
    read = ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator))
    expected = [(line, row) for line, row in enumerate(read, 1) if any(row)]
    grid = stacked(split_pages(iter(["".join(lines)]), separator, 0))
    found = zip(grid.lines.tolist(), grid.cells.tolist(), grid.widths, strict=True)
    assert [(line, row[:width]) for line, row, width in found] == expected


@pytest.mark.parametrize("zeros", [0, 23, 60])
def test_a_number_with_an_underscore_is_no_number_however_long(zeros):
    table = paste_table(f"x,y\n1,2.5\n2,1.{'0' * zeros}e1_0\n3,0.{'5' * (zeros + 1)}\n")
    first, second, third = table.column("y").values
    assert (first, math.isnan(second), third) == (2.5, True, float("0." + "5" * (zeros + 1)))

"""Text files as people save them."""

from threading import Event

import pytest

from lossapp.compute.cancel import Cancelled, stop_signal
from lossapp.files.tables import (
    Ambiguous,
    Options,
    TableError,
    default_choice,
    model_columns,
    paste_table,
    read_table,
    select,
    to_dataset,
)

POINTS = [[1, 2.5], [2, -3.75], [3, 1200]]
CLEAN = "x,y\n1,2.5\n2,-3.75\n3,1200\n"


def chosen(text, **options):
    table = paste_table(text, Options(**options))
    x, y, label = default_choice(table)
    return select(table, [x, y], label)


def reasons(selection):
    return {group.reason: group.lines.tolist() for group in selection.left_out}


SPELLINGS = {
    "semicolons": "x;y\n1;2,5\n2;-3,75\n3;1200",
    "tabs": CLEAN.replace(",", "\t"),
    "bars": "| x | y |\n| 1 | 2.5 |\n| 2 | -3.75 |\n| 3 | 1200 |",
    "aligned": "  x     y\n  1   2.5\n  2 -3.75\n  3  1200\n",
    "aligned commas": "x y\n1 2,5\n2 -3,75\n3 1200\n",
    "quoted commas": 'x,y\n1,"2,5"\n2,"-3,75"\n3,1200',
    "thousands": 'x,y\n1,2.5\n2,-3.75\n3,"1,200"',
    "dotted thousands": "x;y\n1;2,5\n2;-3,75\n3;1.200",
    "spaced thousands": "x;y\n1;2,5\n2;−3,75\n3;1\u202f200,0",
    "swiss thousands": "x;y\n1;2.5\n2;-3.75\n3;1'200",
    "money": 'x,y\n1,$2.50\n2,($3.75)\n3,"$1,200.00"',
    "euros": "x;y\n1;2,50\xa0€\n2;-3,75\xa0€\n3;1.200,00\xa0€",
    "ledger": "x,y\n1,2.5\n2,3.75-\n3,1200",
    "percent": "x,y\n1,2.5%\n2,-3.75 %\n3,1200%",
    "exponents": "x,y\n+1,25E-1\n2.,-.375e1\n3,1.2E+03",
    "both marks": "x\ty\n1\t2,5\n2\t-3.75\n3\t1200",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "spaces": ' x , "y" \n 1 ,\xa02.5\n2, -3.75 \n3 ,1200',
    "title": "Heights, class 7b\nMay 2024\n\n" + CLEAN,
    "padded title": "Heights;;\n;;\nx;y;\n1;2,5;\n2;-3,75;\n3;1200;\n;;",
    "details above": "Teacher,Ada\nClass,7\n" + CLEAN,
    "comments": "# made by a logger, v2\n# rate, 10\n" + CLEAN,
    "units": "x,y\n(s),cm\n" + CLEAN[4:],
    "declared": "sep=;\nx;y\n1;2.5\n2;-3.75\n3;1200",
    "margins": ",,,\n,x,y,\n,1,2.5,\n\n,2,-3.75,\n,3,1200,,,,",
    "every column of a sheet": CLEAN.replace("\n", "," * 16382 + "\n"),
    "pandas": ",x,y\n0,1,2.5\n1,2,-3.75\n2,3,1200",
    "r": '"x" "y"\n"1" 1 2.5\n"2" 2 -3.75\n"3" 3 1200',
    "form": "Timestamp,x,y\n1/2/2024 9:00:01,1,2.5\n1/2/2024 9:00:05,2,-3.75\n1/2/2024 9:01,3,1200",
    "numpy": "# x y\n1 2.5\n2 -3.75\n3 1200",
    "numpy with commas": "# x,y\n1,2.5\n2,-3.75\n3,1200",
    "long comment": "# Readings from the roof, by class 7, spring\n" + CLEAN,
    "many comments": '# Site 4, at 3397 m, "north\n#\n' * 150 + "# x y\n 1 2.5\n 2 -3.75\n 3 1200",
    "title above spaces": "Readings from the roof\nx y\n1 2.5\n2 -3.75\n3 1200",
    "spaces and tabs": 'x y\tcar\n1 2.5\t"red car"\n2  -3.75\t"van"\n3 1200\t"old bus"',
    "r with commas": '"x","y"\n"1",1,2.5\n"2",2,-3.75\n"3",3,1200',
    "r with names": "x;y\nAnn;1;2,5\nBo;2;-3,75\nCy;3;1200",
    "r with gaps": "x\ty\tnote\n4\t1\t2.5\t\n2\t2\t-3.75\tlate\n9\t3\t1200\t",
    "closing separators": "x,y\n1,2.5,\n2,-3.75,\n3,1200,",
    "marks": "x,y\n1 / 10,2.5\n2/10,-3.75\n3 out of 10,1200",
    "identifiers": "Student ID,No.,userId,x,y\n7,1,5,1,2.5\n7,2,6,2,-3.75\n9,3,8,3,1200",
    "notes": 'x,y,note\n1,2.5,"two\nlines; 4"\n2,-3.75\n3,1200,5" tall',
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_reads_like_the_clean_file(text):
    table = paste_table(text)
    x, y, _ = default_choice(table)
    selection = select(table, [x, y])
    assert (x, y, selection.values.tolist(), selection.skipped) == ("x", "y", POINTS, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Größe", "°C", "prix (€)", "é", "£", "µg/m³", "Ø", "y"])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_encodings(tmp_path, encoding, name, ending):
    path = tmp_path / "class 7.csv"
    path.write_bytes((CLEAN.replace("y", name) + ending).encode(encoding))
    table = read_table(path)
    assert (table.title, table.names) == ("class 7", ("x", name))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "身高 体重 性别 女 男"),
        ("cp932", "身長 体重 組 ①番 ②番"),
        ("cp949", "공부시간 점수 결과 불합격 합격"),
        ("big5", "身高 體重 性別 女生 男生"),
        ("cp1251", "Часы Оценка Итог зачёт незачёт"),
        ("cp1253", "ύψος βάρος φύλο αγόρι κορίτσι"),
        ("cp874", "ความสูง น้ำหนัก เพศ ชาย หญิง"),
    ],
)
def test_a_guessed_encoding_is_named(tmp_path, encoding, words):
    *names, first, second = words.split()
    rows = [names, *([str(n), str(n * n), (first, second)[n % 2]] for n in range(60))]
    (path := tmp_path / "t.csv").write_text("\n".join(map(",".join, rows)), encoding)
    selection = select(table := read_table(path), names[:2], names[2])
    assert (table.names, selection.classes) == (tuple(names), (first, second))
    assert "encoding is guessed" in selection.notices[0]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1250", "utf-16-le", "utf-16-be", "utf-32"])
def test_an_encoding_can_be_chosen(tmp_path, encoding):
    (path := tmp_path / "t.csv").write_text(CLEAN.replace("y", "Größe"), encoding)
    assert read_table(path, Options(encoding=encoding)).names == ("x", "Größe")
    for wrong, cause in (("ascii", "not written in"), ("rot13", "no text encoding")):
        with pytest.raises(TableError, match=cause):
            read_table(path, Options(encoding=wrong))


def test_decimal_commas():
    selection = chosen("week;height\n1;2,5\n2;3,75\n3;5")
    assert selection.values.tolist() == [[1, 2.5], [2, 3.75], [3, 5]]


def test_a_blank_label():
    selection = chosen("a,b,kind\n1,2,cat\n2,1,\n4,5,dog\n5,4,dog")
    data = to_dataset(selection)
    assert (data.classes, data.labels.tolist()) == (("cat", "dog"), [0, 1, 1])
    assert (data.x_name, data.y_name, data.label_name) == ("a", "b", "kind")
    assert str(selection.left_out[0]) == '1 row left out for a missing label in "kind" (line 3).'


def test_names_as_classes():
    table = paste_table("a,b,name\n1,2,Ann\n2,1,Bo\n4,5,Cy\n5,4,Di")
    assert default_choice(table).label is None
    with pytest.raises(TableError, match="too many classes"):
        select(table, ["a", "b"], "name")


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("dog|Cat|cat |CAT|cat|cat|dog", ("cat", "dog")),
        ("10|9|-1|9.0|9|10", ("-1", "9", "10")),
        ("None|Mild|None|NA", ("Mild", "None")),
        ("good|average|good|average", ("average", "good")),
    ],
)
def test_classes_are_merged_and_sorted(labels, classes):
    rows = "".join(f"{i},{i},{label}\n" for i, label in enumerate(labels.split("|")))
    selection = select(paste_table("a,b,c\n" + rows), ["a", "b"], "c")
    assert (selection.classes, selection.skipped) == (classes, labels.count("NA"))


def test_rows_left_out_are_counted_by_reason_and_line():
    selection = chosen(
        'x,y,z\n1,2,"a\nb"\n2,NA\n\n3,#DIV/0!\n4\n5,tall\n6,1e999\n7,1,234,c\nx,y,z\n8,9\n9,1\n'
        "Total,12\nSource: our class"
    )
    assert selection.lines.tolist() == [2, 12, 13]
    assert reasons(selection) == {
        'a missing value in "y"': [4, 6, 7],
        'an unreadable number in "y", such as "tall"': [8, 9],
        "more cells than there are columns": [10],
        "the header again": [11],
        "a total or other summary": [14],
        "a footnote": [15],
    }


def test_a_total_is_never_used_in_silence():
    rows = "".join(f"p{i},{i},{i * i}\n" for i in range(1, 6))
    assert chosen(f"who,x,y\n{rows}Total,15,55\nMean,3,11").skipped == 2
    assert "sum of the rows" in chosen(f"who,x,y\n{rows},15,55").notices[-1]


GROUPS = "who,x,y\nAnn,1,10\nBo,2,30\nCy,2,25\n{}\nDi,4,50\nEd,6,80\n{}\nFay,7,90\n"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Subtotal,5,65", "Subtotal,10,130"),
        ("Subtotal,1,1", "Sub-total,2,2"),
        ("Total,5,65", "TOTAL,10,130"),
        ("North Total,5,65", "South Total,10,130"),
        ("Total so far,5,65", "Total so far,15,195"),
        ("Mean,1.67,21.7", "Mean,5,65"),
        ("Average,1.7,21.7", "Sum:,10,130"),
    ],
)
def test_subtotals_are_left_out(first, second):
    selection = select(paste_table(GROUPS.format(first, second) + "Total,22,285"), ["x", "y"])
    assert selection.values[:, 1].tolist() == [10, 30, 25, 50, 80, 90]
    assert reasons(selection) == {"a total or other summary": [5, 8, 10]}


@pytest.mark.parametrize(
    ("label", "notices"),
    [
        ("Max", ()),
        ("average", ()),
        ("Total", ('Not taken for a summary despite "total": line 5 and 1 more.',)),
    ],
)
def test_a_label_alone_makes_no_subtotal(label, notices):
    selection = chosen(GROUPS.format(f"{label},5,40", f"{label},3,65"))
    assert (len(selection), selection.notices) == (8, notices)


@pytest.mark.parametrize("cell", ["−1.25", "-1.25\xa0"])
def test_one_sign_beyond_ascii_is_still_utf_8(tmp_path, cell):
    text = f"date,temp\n2024-01-05,3.5\n2024-01-17,{cell}\n2024-02-03,4\n2024-02-28,7.5\n"
    (path := tmp_path / "t.csv").write_text(text, encoding="utf-8")
    assert select(read_table(path), ["temp"]).values.ravel().tolist() == [3.5, -1.25, 4, 7.5]


def test_a_long_column_with_gaps_and_units():
    cells = [f"{row}.5" for row in range(9000)]
    cells[5], cells[4500], cells[8200], cells[8500] = "", "NA", "2 m", "1-2"
    selection = chosen("x,y\r\n" + "".join(f"{x},{y}\r\n" for x, y in enumerate(cells)))
    assert sorted(reasons(selection).values()) == [[7, 4502], [8202, 8502]]
    assert (selection.values[:, 1] == selection.values[:, 0] + 0.5).all()


def test_line_breaks_in_cells_do_not_count_as_rows():
    assert len(paste_table("x,y,note\n" + ('1,2,"' + "a\n" * 500 + '"\n') * 1001)) == 1001


def test_a_value_in_another_unit_is_left_out():
    assert chosen("x,y\n1,170\n2,1.8 m\n3,165").lines.tolist() == [2, 4]
    selection = chosen("x,y\n1,170 cm\n2,1.8 m\n3,165cm")
    assert (selection.lines.tolist(), to_dataset(selection).y_name) == ([2, 4], "y (cm)")


def test_headers():
    table = paste_table("1,NA\n2,3\n4,5")
    assert (table.names, table.header, len(table)) == (("column 1", "column 2"), False, 3)
    assert "No header" in table.notices[0]
    assert paste_table("1,2\n2,3", Options(header=True)).names == ("1", "2")
    assert len(paste_table(CLEAN, Options(header=False))) == 4
    assert paste_table("a,a,,b\n1,2,3,4").names == ("a", "a (2)", "column 3", "b")
    assert paste_table("land,2019,2020\nA,1,2\nB,3,4").names == ("land", "2019", "2020")
    assert paste_table("x,y\n1,oops\n2,3\n4,5").names == ("x", "y")
    assert len(paste_table("Ann,1,2\nBo,3,4")) == 2


def test_what_a_preview_shows():
    table = paste_table("Class 7\nMay\nwho;size\nAnn;1.200,5\nBo;NA\nCy;3")
    assert [column.kind for column in table.columns] == ["labels", "numbers"]
    assert table.preview(2) == [["Ann", "1200.5"], ["Bo", "NA"]]
    assert table.notices[0].startswith("2 title lines skipped")


@pytest.mark.parametrize(
    ("dates", "steps"),
    [
        ("2024-02-28|2024-03-01", [0, 2]),
        ("28/02/2024|01/03/2024", [0, 2]),
        ("2/28/24|3/1/24", [0, 2]),
        ("01.02.2024|03.02.2024", [0, 2]),
        ("28 Feb 2024|March 1, 2024", [0, 2]),
        ("2024-01|2024-02", [0, 31]),
        ("2024-02-28T06:00:00Z|2024-02-28 14:00+02:00", [0.25, 0.5]),
        ("2/28/2024 12:00 AM|2/28/2024 6:00 PM", [0, 0.75]),
        ("9:30|14:15:00", [9.5, 14.25]),
    ],
)
def test_dates_become_x(dates, steps):
    selection = chosen("y;when\n" + "".join(f"1;{date}\n" for date in dates.split("|")))
    assert selection.values[:, 0].tolist() == steps
    assert to_dataset(selection).x_name.startswith(("when (days since 2024-", "when (hours)"))


@pytest.mark.parametrize(
    ("text", "option", "readings"),
    [
        ("x;y\n1.234;1\n2.500;2", "decimal", {".": 2.5, ",": 2500}),
        ("x\ty\n1,234\t1\n2,500\t2", "decimal", {".": 2500, ",": 2.5}),
        ("x\ty\n950\t1\n2.500\t2", "decimal", {".": 2.5, ",": 2500}),
        ("x,y\n01/01/2023,1\n01/02/2023,2", "dates", {"day-first": 31, "month-first": 1}),
    ],
)
def test_an_ambiguous_file_says_what_settles_it(text, option, readings):
    with pytest.raises(Ambiguous, match=r"line \d") as caught:
        chosen(text)
    assert (caught.value.option, set(caught.value.choices)) == (option, set(readings))
    for choice, last in readings.items():
        assert chosen(text, **{option: choice}).values[-1, 0] == last


def test_one_column_of_decimal_commas_is_not_taken_for_two():
    with pytest.raises(Ambiguous):
        paste_table("height\n1,5\n2,25")
    assert len(chosen("height\n1,5\n2,25", header=False)) == 2
    assert paste_table("height\n1,5\n2,25", Options(header=True)).preview() == [["1.5"], ["2.25"]]


def test_another_column_can_settle_the_decimal_mark():
    assert chosen("x;y\n0,5;1.234\n1;2.000").values[:, 1].tolist() == [1234, 2000]


def test_an_assumed_thousands_separator_is_announced():
    selection = chosen('x,y\n1,"1,234"\n2,950')
    assert selection.values[0, 1] == 1234
    assert "thousands" in selection.notices[0]


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("a,b,c,kind\n1,2,3,u\n2,3,4,v\n3,4,5,u", ["a", "b"], "kind"),
        ("hours,passed,age\n1,0,20\n2,0,21\n3,1,23", ["hours"], "passed"),
        ("sick,dose\n0,1\n1,2\n1,3", ["dose"], "sick"),
    ],
)
def test_default_columns_of_a_classifier(text, x, y):
    assert model_columns(paste_table(text), classify=True) == (x, y)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pet,colour\ncat,grey\ndog,brown", "numeric columns are needed"),
        ("x\n1\n2", "numeric columns are needed"),
        (" \n,,\n", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,NA\nNA,2", "No row can be used"),
        ("x,y\n1,2,5\n2,3,75", "more cells"),
        ('x,y,z\n1,2,"a\n3,4,b\n', "line 2 is not closed"),
        ('x,y,z\n1,2,"a\n3,4,b"\n5,6,c', "line 2 is not closed"),
        ("<!DOCTYPE html>\n<p>1,2", "HTML"),
        ("x,y\0\n1,2", "not a table"),
        pytest.param("x,y\n" + "1,2\n" * 500_001, "500,000 rows", id="long"),
        pytest.param('"1","a\nb"\r' * 500_002, "500,000 rows", id="long and quoted"),
        pytest.param(("1," * 999 + "1\n") * 25_001, "25,000,000 cells", id="large"),
        pytest.param("1," * 600_000, "1,000,000 characters", id="one line"),
        pytest.param("1," * 3000, "2,000 columns", id="wide"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        chosen(text)


def test_unusable_paths(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(101 * 2**20)
    for name, cause in (("huge.csv", "100 MB"), ("absent.csv", "Cannot open"), ("", "Cannot open")):
        with pytest.raises(TableError, match=cause):
            read_table(tmp_path / name)


def test_reading_can_be_cancelled():
    stop = Event()
    stop.set()
    token = stop_signal.set(stop)
    try:
        with pytest.raises(Cancelled):
            paste_table(CLEAN)
    finally:
        stop_signal.reset(token)


@pytest.mark.parametrize(("last", "rows"), [("Max,175,43", 4), ("Max,181,44", 3)])
def test_a_pupil_named_max_is_not_a_maximum(last, rows):
    table = paste_table(f"name,height,shoe\nAda,170,41\nBo,165,38\nCy,181,44\n{last}\n")
    assert len(select(table, ["height", "shoe"])) == rows

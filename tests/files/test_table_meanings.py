"""Tables that are easy to misread: what their cells mean, and which columns are the data."""

import json
from datetime import date
from pathlib import Path

import pytest

from lossapp.cli import main
from lossapp.files.tables import Ambiguous, Options, TableError, default_choice, paste_table, select

TABLES = Path(__file__).with_name("tables")


def chosen(text, **options):
    table = paste_table(text, Options(**options))
    x, y, label = default_choice(table)
    return select(table, [x, y], label)


def column(cells, **options):
    rows = "".join(f"{row}\t{cell}\n" for row, cell in enumerate(cells.split("|")))
    return select(paste_table("n\tv\n" + rows, Options(**options)), ["v"])


@pytest.mark.parametrize(
    ("command", "coefficients", "skipped"),
    [
        ("two-digit-years.csv", [71.45739, -0.002365711], 0),
        ("row-names.tsv --x hours --y score", [47.89123, 3.431579], 0),
        ("row-names.csv", [49.03659, 3.262195], 0),
        ("stray-class.csv --loss cross-entropy", [-2.67338, 0.5940844], 2),
        ("spaces-in-header.csv", [-1.8, 1.2], 0),
        ("out-of.csv", [-1.8, 1.2], 0),
        ("missing-code.csv --suspects skip", [48.12, 3.64], 2),
        ("gbk.csv --loss cross-entropy", [-29.4678, 0.159155, 0.0320695], 0),
        ("shift-jis.csv", [-94.58459, 0.9458162], 0),
        ("savetxt.txt", [0.15, 1.94], 0),
        ("comment.csv", [0.15, 2.46], 0),
        ("spaces-and-tabs.data --x 3 --y 1", [29.92417, -0.04117264], 0),
        ("form-export.csv", [47.89123, 3.431579], 0),
        ("durations.csv", [29.10833, -0.6583333], 0),
        ("months.csv", [9.992887, 0.07011854], 0),
    ],
)
def test_files_as_they_were_saved(capsys, command, coefficients, skipped):
    name, *flags = command.split()
    main(["fit", str(TABLES / name), "--json", *flags])
    report = json.loads(capsys.readouterr().out)
    assert report["coefficients"] == pytest.approx(coefficients, rel=1e-5)
    assert report["skipped"] == skipped


def test_the_shell_names_the_option_for_a_missing_code(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["fit", str(TABLES / "missing-code.csv")])
    assert "--suspects skip" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        ("12/25/98|2/28/00|3/1/00|1/1/03", "1998-12-25 2000-02-28 2000-03-01 2003-01-01"),
        ("14-Mar-62|2-Jan-71", "1962-03-14 1971-01-02"),
        ("14.03.45|01.02.1950|05.06.60", "1945-03-14 1950-02-01 1960-06-05"),
        ("Nov-99|Dec-99|Jan-00", "1999-11-01 1999-12-01 2000-01-01"),
        ("11/2023|2/2024", "2023-11-01 2024-02-01"),
        ("Monday, March 4th, 2024|5 Sept 2024", "2024-03-04 2024-09-05"),
        ("2024年3月5日|2024年4月1日", "2024-03-05 2024-04-01"),
        ("2024/03/05|2024/04/01", "2024-03-05 2024-04-01"),
    ],
)
def test_dates_stay_together(cells, dates):
    days = [date.fromisoformat(each) for each in dates.split()]
    selection = column(cells)
    assert selection.values.ravel().tolist() == [(day - days[0]).days for day in days]
    assert selection.columns[0].unit == f"days since {days[0]}"


@pytest.mark.parametrize("cells", ["45322 45352", "20240131 20240301"])
def test_numbers_under_the_name_date(cells):
    first, second = cells.split()
    selection = chosen(f"sales,Start date\n1,{first}\n2,{second}\n3,")
    assert selection.values.tolist() == [[0, 1], [30, 2]]
    assert selection.columns[0].unit == "days since 2024-01-31"
    assert chosen(f"updates,y\n{first},1\n{second},2").values[0, 0] == int(first)


def test_a_column_has_one_order_of_day_and_month():
    assert column("28/02/2024|01/03/2024|03/14/2024").lines.tolist() == [2, 3]


def test_a_month_and_a_number_that_could_be_its_day():
    with pytest.raises(Ambiguous, match="could end in a year, or in a day"):
        column("Jan-21|Jan-22|Jan-23")
    assert column("Jan-21|Jan-22", dates="month-year").values.ravel().tolist() == [0, 365]


@pytest.mark.parametrize(
    ("cells", "values", "axis"),
    [
        ("58:30|1:02:15", [58.5, 62.25], "v (minutes)"),
        ("1:05.4|0:58.2", [1.09, 0.97], "v (minutes)"),
        ("00:28:30|00:27:45", [28.5, 27.75], "v (minutes)"),
        ("3:30:00|4:15:00", [3.5, 4.25], "v (hours)"),
        ("7:30|7:15", [7.5, 7.25], "v"),
    ],
)
def test_a_duration_is_a_measurement(cells, values, axis):
    rows = "".join(f"{row},{cell}\n" for row, cell in enumerate(cells.split("|")))
    selection = chosen("week,v\n" + rows)
    assert selection.values[:, 1] == pytest.approx(values)
    assert selection.columns[1].axis_name == axis


@pytest.mark.parametrize("code", ["9999", "-99.99", "-999", "999.9", "-9999.0"])
def test_a_repeated_code_far_from_the_rest_is_asked_about(code):
    cells = f"52|{code}|63|{code}|77"
    with pytest.raises(Ambiguous, match="line 3"):
        column(cells)
    assert column(cells, suspects="skip").lines.tolist() == [2, 4, 6]
    assert column(cells, suspects="keep").values[1, 0] == float(code)


@pytest.mark.parametrize(
    "cells", ["52|99|63|99|77", "499|999|799|999|650", "-1|1|-1|1", "-1|0|1|-1", "5|900|6|900|7"]
)
def test_ordinary_values_are_no_code(cells):
    assert (column(cells).skipped, column(cells).notices) == (0, ())


def test_one_far_value_is_an_outlier_until_it_is_called_a_gap():
    assert "is used" in column("52|9999|63").notices[0]
    assert column("52|9999|63", suspects="skip").skipped == 1


@pytest.mark.parametrize(
    ("labels", "asks"),
    [
        ("0 1 absent absent", False),
        ("no yes . ?", False),
        ("no yes ill late", True),
        ("0 1 99 99", True),
    ],
)
def test_a_stray_label_is_no_class(labels, asks):
    first, second, *strays = labels.split()
    text = "a,b,c\n" + "".join(
        f"{n},{n * n},{c}\n" for n, c in enumerate([first, second] * 4 + strays)
    )
    if asks:
        with pytest.raises(Ambiguous, match="line 10"):
            select(paste_table(text), ["a"], "c")
    selection = select(paste_table(text, Options(suspects="skip" if asks else None)), ["a"], "c")
    assert (selection.classes, selection.skipped) == ((first, second), 2)


def test_a_short_header_with_two_readings_is_asked_about():
    text = "x,y\n1,2,55\n2,5,64\n3,3,61"
    with pytest.raises(Ambiguous) as doubt:
        chosen(text)
    assert doubt.value.option == "row_names"
    assert chosen(text, row_names=True).values[0].tolist() == [2, 55]
    assert chosen(text, row_names=False).values[0].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A title of five words\n1 2\n3 4", ("column 1", "column 2")),
        ("# of rooms,price\n1,2\n3,4", ("# of rooms", "price")),
        ("#,x,y\n1,5,2\n2,3,4", ("x", "y")),
        ("x y\n1,5 170\n2,5 165", ("x", "y")),
        ("Room 12\t1\t2\nRoom 14\t3\t4", ("column 2", "column 3")),
        ("cases,no,deaths\n5,1,2\n7,1,4", ("cases", "no")),
        ("paid,grid\n5,1\n7,2", ("paid", "grid")),
    ],
)
def test_default_columns(text, names):
    assert default_choice(paste_table(text))[:2] == names


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("who,quarter,sales\nAnn,Q1 23,10\nBo,Q2 23,12", '"quarter" is not numeric.*"Q1 23"'),
        ("Hours of sleep,Score\n6,5 stars\n5,4 stars", '"Score" is not numeric.*"5 stars"'),
        ("age,pressure\n40,120/80\n50,135/90\n60,140/95", '"pressure" is not numeric.*"120/80"'),
        ("day,sales\n5-Jan,10\n6-Jan,12", '"day" is not numeric.*"5-Jan"'),
        ("ID,score\n1,50\n2,60", 'only if you choose it: "ID"'),
    ],
)
def test_a_refusal_names_the_column_and_a_cell(text, named):
    with pytest.raises(TableError, match=named):
        chosen(text)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1:04.0|1:00.3|59.4", [64 / 60, 1.005, 0.99]),
        ("1:02:30|23:30|22:15", [62.5, 23.5, 22.25]),
        ("23:00|23:30|00:00|00:30", [23, 23.5, 24, 24.5]),
        ("11:30 pm|12:15 am|10:45 pm", [23.5, 24.25, 22.75]),
        ("06:00|19:00", [6, 19]),
        ("71%|74%|0.76|78", [71, 74, 78]),
        ("1/2|3/2|1|2|3|4", [1, 2, 3, 4]),
    ],
)
def test_a_column_keeps_one_scale(cells, values):
    assert column(cells).values.ravel() == pytest.approx(values)


@pytest.mark.parametrize(
    "cells", ["52|-999|59|-998|66", "52|-99|59|-88|66", "1|98|3|99|5", "1|-9|3|-8|5"]
)
def test_two_codes_do_not_hide_each_other(cells):
    with pytest.raises(Ambiguous):
        column(cells)
    assert column(cells, suspects="skip").lines.tolist() == [2, 4, 6]


def test_a_date_that_may_start_with_its_year():
    cells = "24-03-13|24-03-14|24-04-01"
    with pytest.raises(Ambiguous, match="start with its year"):
        column(cells)
    assert column(cells, dates="year-first").values.ravel().tolist() == [0, 1, 19]


@pytest.mark.parametrize(
    ("text", "names", "first"),
    [
        ("week,Sales to date\n1,21000\n2,24000", ("week", "Sales to date"), [1, 21000]),
        ("date,v\n202312,5\n202401,6", ("date", "v"), [0, 5]),
        ("# hours,score\n# -----\n1,52\n2,55", ("hours", "score"), [1, 52]),
        ("hours,score\n# h,pts\n1,52\n2,55", ("hours", "score"), [1, 52]),
        ("name,x,y\n# Al,3,140\nBo,1,52\nCy,2,55", ("x", "y"), [1, 52]),
        ('"id","h","s"\n"101",1,52,\n"102",2,55,', ("h", "s"), [1, 52]),
        ("  mpg cyl\nDatsun 710 22.8 4\nValiant 18.1 6", ("mpg", "cyl"), [22.8, 4]),
        ("CASEID,h,s\n101,1,52\n102,2,55", ("h", "s"), [1, 52]),
        ('Q1,Q2\nHours,Score\n{"Id":1},{"Id":2}\n1,52\n2,55', ("Hours", "Score"), [1, 52]),
    ],
)
def test_names_stay_over_their_figures(text, names, first):
    selection = chosen(text)
    assert tuple(each.name for each in selection.columns) == names
    assert selection.values[0].tolist() == first


def test_years_are_no_row_names():
    with pytest.raises(Ambiguous, match="more cells than the header"):
        chosen("year;sales\n2001;52;3\n2002;55;1")

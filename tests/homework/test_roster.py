"""Class lists as they are really exported, and how a class grows."""

import openpyxl
import pytest

from lossapp.files.homework import names
from lossapp.files.homework.errors import HomeworkError
from lossapp.files.homework.roster import MOST_STUDENTS, Student, enrolled, read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Müller, Zoë",4411,s100234,zmuller,ML 101,7.5
"Lee, Ann",4412,s100235,alee1,ML 101,
"Student, Test",4499,,abc123def,ML 101,
"""
MOODLE = '"First name","Last name","ID number",Institution,"Email address"\nZoë,Müller,007,,z@example.org\nAnn,Lee,,,a@example.org\n'  # noqa: E501


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "class.csv")


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        (CANVAS, "utf-8-sig", ["Müller, Zoë", "Lee, Ann"]),
        (MOODLE, "utf-8", ["Zoë Müller", "Ann Lee"]),
        ("Vorname;Name\r\nZoë;Müller\r\nJörg;Weiß\r\n", "cp1252", ["Zoë Müller", "Jörg Weiß"]),
        ("Name\tGroup\n王小明\t1\nAnn Lee\t2\n", "utf-16", ["王小明", "Ann Lee"]),
        ("name\nAnn Lee\nBo Chen\nMax\nNA\n", "utf-8", ["Ann Lee", "Bo Chen", "Max", "NA"]),
        ("name\nLee, Ann\nChen; Bo\nA|B\n", "utf-8", ["Lee, Ann", "Chen; Bo", "A|B"]),
        ("Ann Lee\nBo Chen\n", "utf-8", ["Ann Lee", "Bo Chen"]),
        ("```text\nName\n----\nAnn Lee\nBo Chen\n```\n", "utf-8", ["Ann Lee", "Bo Chen"]),
        ("1,Ann Lee,a@example.org\n2,Bo,b@example.org\n", "utf-8", ["Ann Lee", "Bo"]),
        ("Machine learning\n\nNo.,Full name\n1,Ann Lee\n", "utf-8", ["Ann Lee"]),
        ("Student ID\n007\n008\n", "utf-8", ["007", "008"]),
        ('name\n"Ann\nLee"\nZoe\u0308\u202e\n', "utf-8", ["Ann Lee", "Zoë"]),
        ("id,name\n1,Ann\n2,Ann\n2,Ann\n3,ann\n", "utf-8", ["Ann", "Ann", "ann"]),
    ],
)
def test_the_names_are_found(tmp_path, text, encoding, expected):
    assert [each.name for each in read(tmp_path, text, encoding).students] == expected


def test_a_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Surname", "First name", "Student number"], ["Lee", "Ann", 20271234]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read_roster(tmp_path / "class.xlsx").students == [Student("Ann Lee", ("20271234",))]


def test_whoever_is_left_out_or_doubled_is_named(tmp_path):
    said = " ".join(read(tmp_path, CANVAS + '"Lee, Ann",1,,alee2,,\n').notices)
    assert all(each in said for each in ("Line 2", "Points Possible", "Student, Test", "Lee, Ann"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("name\n", "no students"),
        ("name\n" + "A B\n" * (MOST_STUDENTS + 1), "2,000 students"),
        ("name\n" + "A B\n" * 1_400_000, "5 MB"),
        ("name\n" + "x" * 201, "200 characters"),
        ("a,b,c\n1,Ann Lee,Physics\n", "heading"),
        ("<html><table>", "HTML"),
    ],
    ids=range(7),
)
def test_what_cannot_be_used_is_refused(tmp_path, text, cause):
    with pytest.raises(HomeworkError, match=cause):
        read(tmp_path, text)


def test_everyone_keeps_a_number_when_the_list_changes():
    ann, other, bo = Student("Ann", ("ann-one",)), Student("Ann", ("ann-two",)), Student("Bo")
    before = enrolled((), [ann, bo, other])
    assert [each.hint for each in before] == ["ann-one", "", "ann-two"]
    assert enrolled(before, [other, ann, bo]) == before
    assert (
        enrolled(before, [Student("BO", ("bo-new",)), Student("Ann Wed", ("ann-one",))]) == before
    )
    third = Student("Ann", ("ann-three",))
    assert enrolled(before, [third, other]) == (*before, Student("Ann", third.ids, "ann-three"))


def test_row_numbers_are_not_taken_for_ids():
    before = Student("Ann", ("1",)), Student("Bo", ("2",))
    after = enrolled(before, [Student("Al", ("1",)), Student("Ann", ("2",)), Student("Bo", ("3",))])
    assert [each.name for each in after] == ["Ann", "Bo", "Al"]


@pytest.mark.parametrize(
    ("title", "name"), [("Week 1/2: MSE?", "Week 1 2 MSE"), ("CON", "_CON"), ("..", "Homework")]
)
def test_a_title_makes_a_folder_name_for_any_system(title, name):
    assert names.folder_name(title) == name

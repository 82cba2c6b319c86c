"""The class list, as a course site or a spreadsheet exports it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from lossapp.files.homework import names
from lossapp.files.homework.errors import HomeworkError
from lossapp.files.tables.errors import quoted, quoted_list
from lossapp.i18n import _

MOST_STUDENTS = 2000
LONGEST_NAME = 200
TOO_MANY = _("A homework can have {most:,} students at most.").format(most=MOST_STUDENTS)
NOT_STUDENTS = {"Points Possible", "Student, Test", "Test Student"}  # rows of Canvas's gradebook
FENCE = re.compile(r"```\w*|[-=_*~]{3,}")  # around or under a list that was pasted


class Student(Struct, frozen=True, omit_defaults=True):
    name: str = ""  # none on a numbered copy
    ids: tuple[str, ...] = ()  # addresses and numbers
    hint: str = ""  # the id that is printed, to tell namesakes apart


class Roster(Struct, frozen=True):
    students: list[Student]
    notices: list[str] = []


def copies(count: int) -> Roster:
    if count < 1:
        raise HomeworkError(_("There must be at least one copy."))
    if count > MOST_STUDENTS:
        raise HomeworkError(TOO_MANY)
    return Roster([Student()] * count)


def student(name: str, ids: Sequence[str] = ()) -> Student:
    name = names.tidy(name.encode(errors="replace").decode())
    if max(map(len, [name, *ids])) > LONGEST_NAME:
        raise HomeworkError(
            _("A name or an id may have {most} characters at most: see {name}.").format(
                most=LONGEST_NAME, name=quoted(name)
            )
        )
    return Student(name, tuple(dict.fromkeys(filter(None, map(names.tidy, ids)))))


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    rows = names.read_rows(path, encoding, MOST_STUDENTS + 10, TOO_MANY)
    notices = list(rows.notices)
    top = next((at for at, row in enumerate(rows.cells[:5]) if names.name_columns(row)), None)
    if top is None and names.columns_named(rows.cells[0], names.IDS):
        top = 0
    if top is None:
        _check_plain(rows.cells)
        notices.append(_("There is no heading such as Name, so every row is taken for a student."))
    header = [] if top is None else rows.cells[top]
    first = 0 if top is None else top + 1
    ids = names.columns_named(header, names.IDS)
    named = next(iter(names.name_columns(header)), ids[:1])
    one_column = rows.separator and (top is None or rows.widths[top] == 1)

    students: list[Student] = []
    seen: set[Student] = set()
    for row, line in zip(rows.cells[first:], rows.lines[first:], strict=True):
        if top is None:
            found = _without_heading(row, ", " if rows.separator == "," else " ")
        elif one_column:  # “Lee, Ann”, typed with no quotes
            found = student(", ".join(filter(None, row)))
        else:
            found = student(" ".join(row[at] for at in named), [row[at] for at in ids])
        if not found.name or FENCE.fullmatch(found.name):
            notices.append(_("Line {line} has no name, and is left out.").format(line=line))
        elif found.name in NOT_STUDENTS or (found.ids and found in seen):
            why = (
                _("Line {line} is left out: it lists {name} again, with the same id.")
                if found in seen
                else _("Line {line} is left out: {name} is no student.")
            )
            notices.append(why.format(line=line, name=quoted(found.name)))
        else:
            students.append(found)
            seen.add(found)
    if not students:
        raise HomeworkError(_("The class list has no students."))
    if len(students) > MOST_STUDENTS:
        raise HomeworkError(TOO_MANY)
    if rows.notices and (beyond := [each.name for each in students if not each.name.isascii()]):
        notices.append(_("Check the spelling of {names}.").format(names=quoted_list(beyond)))
    if twice := [name for name, count in Counter(s.name for s in students).items() if count > 1]:
        notices.append(
            _("These names stand more than once, and get a sheet each time: {names}.").format(
                names=quoted_list(twice)
            )
        )
    return Roster(students, notices)


def _ids_in(row: list[str]) -> list[str]:
    return [cell for cell in row if cell.isdecimal() or "@" in cell[1:]]


def _check_plain(rows: list[list[str]]) -> None:
    """With no heading that we know, a row can hold only a name, in one or two cells, and ids."""
    wide = any(sum(map(bool, row)) - len(_ids_in(row)) > 2 for row in rows)
    headed = len(rows) > 1 and not _ids_in(rows[0]) and all(map(_ids_in, rows[1:]))
    if wide or headed:
        raise HomeworkError(
            _("It is not clear which column has the names. Give it the heading Name.")
        )


def _without_heading(row: list[str], between: str) -> Student:
    ids = _ids_in(row)
    words = [cell for cell in row if cell and cell not in ids]
    return student(between.join(words or ids[:1]), ids)


def _lasting(student: Student) -> set[str]:
    return {each.casefold() for each in student.ids if len(each) > 4}  # 17 may number a row


def _newcomers(before: Sequence[Student], listed: Sequence[Student]) -> list[Student]:
    """Pairs off the two lists, by the surest signs first."""
    unmatched, new = dict(enumerate(before)), list(listed)
    old_ids, new_ids = (set().union(*map(_lasting, each)) for each in (before, listed))

    def differ(one: Student, other: Student) -> bool:
        """Where both lists use the same ids, a namesake with another id is another person."""
        mine, theirs = _lasting(one), _lasting(other)
        return bool(mine and theirs and not mine & theirs and not old_ids.isdisjoint(new_ids))

    signs: tuple[Callable[[Student], Iterable[Hashable]], ...] = (
        lambda each: [(each.name, one) for one in each.ids],
        _lasting,
        lambda each: [each.name],
        lambda each: [names.folded(each.name)],
    )
    for sign in signs:
        places: dict[Hashable, list[int]] = defaultdict(list)
        for at, each in unmatched.items():
            for key in sign(each):
                places[key].append(at)
        waiting, new = new, []
        for each in waiting:
            alike = (at for key in sign(each) for at in places[key] if at in unmatched)
            if (same := next((at for at in alike if not differ(before[at], each)), None)) is None:
                new.append(each)
            else:
                del unmatched[same]
    return new


def enrolled(before: Sequence[Student], listed: Sequence[Student]) -> tuple[Student, ...]:
    """Whoever has a sheet keeps it, in whatever order they are listed. Newcomers come after."""
    new = _newcomers(before, listed)
    if len(before) + len(new) > MOST_STUDENTS:
        raise HomeworkError(TOO_MANY)
    alike = Counter(names.folded(each.name) for each in (*before, *new))
    return (
        *before,
        *(
            replace(each, hint=each.ids[0])
            if each.ids and alike[names.folded(each.name)] > 1
            else each
            for each in new
        ),
    )

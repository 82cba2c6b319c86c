"""How a table is refused, and how its contents appear in a message."""

from collections.abc import Sequence

from lossapp.i18n import _


class TableError(ValueError):
    """The table cannot be used. The message is one line of plain text that names the cause."""

    sheets: tuple[str, ...] = ()  # a workbook's, since another of them may do


class Ambiguous(TableError):
    """The table can be read in two ways. Read it again with `option` set to one of `choices`."""

    def __init__(self, message: str, option: str, choices: dict[str | bool, str]) -> None:
        super().__init__(message)
        self.option = option  # a field of Options
        self.choices = choices  # each value for it, and what that value means


def quoted(text: str) -> str:
    """The user's text, cut short and on one line."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def quoted_list(items: Sequence[str], most: int = 12) -> str:
    return and_more(", ".join(map(quoted, items[:most])), len(items) - most)


def and_more(first: str, count: int) -> str:
    return _("{first} and {count:,} more").format(first=first, count=count) if count > 0 else first


def not_numeric(name: str, cell: str) -> str:
    if not cell:
        return _("Column {name} is not numeric: it is empty.").format(name=quoted(name))
    return _("Column {name} is not numeric: it holds text such as {cell}.").format(
        name=quoted(name), cell=quoted(cell)
    )

"""How a table is refused, and how its contents appear in a message."""

from collections.abc import Sequence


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


def listed(items: Sequence[str], most: int = 12) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(quoted, items[:most])) + rest


def not_numeric(name: str, cell: str) -> str:
    holds = f"it holds text such as {quoted(cell)}" if cell else "it is empty"
    return f"Column {quoted(name)} is not numeric: {holds}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

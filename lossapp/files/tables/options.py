"""What the user can say about a table."""

from typing import Literal, NamedTuple


class Options(NamedTuple):
    """Whatever is None is worked out from the table itself."""

    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    header: bool | None = None
    dates: Literal["day-first", "month-first"] | None = None

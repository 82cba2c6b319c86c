"""What the user can say about a table."""

from typing import Literal, NamedTuple

DateOrder = Literal["day-first", "month-first", "year-first", "month-year"]


class Options(NamedTuple):
    """Whatever is None is worked out from the table itself."""

    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    header: bool | None = None
    dates: DateOrder | None = None
    encoding: str | None = None
    row_names: bool | None = None  # whether a header that is one cell short starts at the second
    suspects: Literal["skip", "keep"] | None = None  # values that may stand for a gap

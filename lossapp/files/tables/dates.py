"""Dates, times of day and durations, as numbers that a line can be fitted to."""

import math
import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.files.tables.grid import BLOCK, Cells, blocks
from lossapp.files.tables.numbers import read_numbers
from lossapp.files.tables.options import DateOrder
from lossapp.i18n import _

if TYPE_CHECKING:
    from dateutil.parser import parser

EPOCH = datetime(1970, 1, 1)
DAY = 86_400
SERIAL_EPOCH = 25_569  # a spreadsheet's number for 1 January 1970
NO_CENTURY = 400  # a two-digit year waits here, where leap years fall as they do from 2000
AHEAD = 10  # years; a two-digit year later than this is from the last century

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_CLOCK = re.compile(
    r"(?:^|T|,?\s+)(?P<hour>\d{1,4}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?"
    r"(?P<fraction>[.,]\d+)?\s?(?P<half>[ap]m)?\s?(?:z|utc|gmt)?"
    r"(?:(?P<zone>[-+]\d\d?):?(?P<zone_minute>\d\d)?)?$",
    re.IGNORECASE,
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)\b")
_MONTH_YEAR = re.compile(rf"({_MONTH})[-/ ]'?(\d\d)", re.IGNORECASE)  # as Excel writes: Jan-23
# dateutil makes a date of almost anything, 1-2 and "sat" too. It is given only what has a year.
_DATE = re.compile(
    rf"{_YEAR_LAST.pattern}|{_MONTH_YEAR.pattern}|\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d{{4}}[-/]\d\d"
    rf"|\d\d?[-/]\d{{4}}|(?=.*\d{{4}}|\D*\d+\D+\d)[\w ,./-]{{0,16}}?{_MONTH}[\w ,./-]{{0,14}}",
    re.IGNORECASE,
)
_THREE_PAIRS = re.compile(r"(\d\d)-[01]\d-(\d\d)\b")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_EAST_ASIAN = str.maketrans("年月", "--", "日")


class Dates(NamedTuple):
    values: Array  # NaN where there is none
    unit: str
    role: Literal["date", "time of day", "duration"]
    reading: str  # in words, for a notice


def is_date(cell: str) -> bool:
    """A date, a time, or both."""
    if len(cell) > 60 or cell.isalpha():
        return False
    day, clock = _split(cell)
    return bool(_day(day, "day-first") or _day(day, "month-first") if day else clock)


def order_evidence(column: Cells) -> tuple[DateOrder | None, str | None]:
    """The order that the column proves; or else a cell that needs to know it."""
    doubtful, months, numbers = None, set(), set()
    for cell in (cell for block in blocks(column) for cell in block):
        if match := _YEAR_LAST.match(cell):
            first, second = int(match[1]), int(match[3])
            if second > 12 >= first:
                return "month-first", None
            if first > 12 or match[2] == ".":
                return "day-first", None
            if first != second:
                doubtful = doubtful or cell
        elif match := _MONTH_YEAR.fullmatch(cell):
            months.add(match[1].lower())
            numbers.add(int(match[2]))
            doubtful = doubtful or cell
    # Months change faster than years, and slower than days.
    if numbers and (2 * len(numbers) <= len(months) or not numbers <= set(range(1, 32))):
        return "month-year", None
    return None, doubtful


def may_start_with_its_year(column: Cells) -> str | None:
    """A cell such as 24-03-13, if its last number changes more often than its first."""
    found = [match for cell in next(blocks(column)) if (match := _THREE_PAIRS.match(cell))]
    firsts, lasts = ({int(match[part]) for match in found} for part in (1, 2))
    likely = len(firsts) < len(lasts) and max(lasts) <= 31
    return found[0].string if likely or max(firsts, default=0) > 31 else None


def lacks_a_day_or_a_year(cell: str) -> bool:
    return bool(_MONTH_YEAR.fullmatch(cell))


def read_dates(column: Cells, order: DateOrder | None) -> Dates:
    """Days since the earliest date; or, for a column of times alone, hours or minutes."""
    read = lru_cache(BLOCK)(lambda cell: _moment(cell, order))  # long tables repeat dates
    seconds, short_years = np.array([read(cell) for block in blocks(column) for cell in block]).T
    unread = column[np.isnan(seconds)]
    if sum(":" in cell[:5] for b in blocks(unread) for cell in b) > len(column) - len(unread):
        return _read_clocks(column)
    if np.isnan(seconds).all():
        return Dates(seconds, "", "date", _("dates"))
    century = ""
    if (short := np.isfinite(short_years)).any():
        years = _with_century(short_years[short].astype(int))
        seconds[short] += _new_year(years) - _new_year(NO_CENTURY + years % 100)
        century = _(", with no two-digit year after {year}").format(year=years.max())
    return _since_the_first(seconds, century)


def numbered_dates(values: Array) -> Dates | None:
    """A spreadsheet's count of days that has lost its format, or dates as 20240131 or 202401."""
    low, high = np.nanmin(values), np.nanmax(values)
    if 20_000 < low <= high < 60_000:  # 1954 to 2064
        return _since_the_first(
            (values - SERIAL_EPOCH) * DAY, _(", from a spreadsheet's day numbers")
        )
    if 1800_00 < low <= high < 2200_00 and np.nanmax(values % 100) <= 12:  # a year and a month
        values, low, high = 100 * values + 1, 100 * low, 100 * high
    if 1800_00_00 < low <= high < 2200_00_00:
        written = [
            f"{each // 10_000:.0f}-{each // 100 % 100:02.0f}-{each % 100:02.0f}" for each in values
        ]
        return read_dates(np.array(written, dtype=np.dtypes.StringDType()), None)
    return None


def _since_the_first(seconds: Array, remark: str) -> Dates:
    start = np.nanmin(seconds) // DAY
    unit = _("days since {date}").format(date=np.datetime64(int(start), "D"))
    return Dates((seconds - start * DAY) / DAY, unit, "date", unit + remark)


def _with_century(years: Array) -> Array:
    """Two-digit years lie on a circle, which is cut at its widest gap to keep them together."""
    distinct = np.unique(years)
    last = distinct[np.diff(distinct, append=distinct[0] + 100).argmax()]
    latest = date.today().year + AHEAD
    return np.asarray(latest - (latest - last) % 100 - (last - years) % 100)


def _new_year(years: Array) -> Array:
    return np.asarray((years - 1970).astype("datetime64[Y]").astype("datetime64[s]"), dtype=float)


def _read_clocks(column: Cells) -> Dates:
    clocks = [_CLOCK.fullmatch(cell) for block in blocks(column) for cell in block]
    if not (found := [clock for clock in clocks if clock]):
        return Dates(np.full(len(column), np.nan), "", "date", _("dates"))
    hours = np.array([_time(clock).total_seconds() / 3600 if clock else np.nan for clock in clocks])
    short = [each for each in found if not each["second"] and not each["half"]]
    has_hours = np.array([bool(clock and clock["second"]) for clock in clocks])
    # No clock shows 28:30 or 1:05.3, and 23:30 beside 1:02:10 is no time of day.
    if any(each["fraction"] or _time(each) > timedelta(days=1) for each in short) or (
        short and has_hours.any() and hours[has_hours].max() < 4 < np.nanmin(hours[~has_hours])
    ):
        minutes = np.where(has_hours, 60 * hours, hours)
        if any(each["fraction"] for each in short):  # a stopwatch shows 59.9, and then 1:00.3
            seconds = read_numbers(column, ".").values
            minutes = np.where(seconds < 60, seconds / 60, minutes)
        return Dates(minutes, "minutes", "duration", "minutes")
    if len(short) < len(found) and np.nanmax(hours) < 1:
        return Dates(60 * hours, "minutes", "duration", "minutes")
    if (night := _over_midnight(hours)) is not None:
        return Dates(night, _("hours"), "time of day", _("hours over a night: 0:30 is 24.5"))
    if len(short) == len(found):
        return Dates(hours, "", "time of day", _("hours, or else minutes: either way, 7:30 is 7.5"))
    by_day = np.nanmedian(hours) > 6 and np.nanmax(hours) <= 24
    return Dates(hours, _("hours"), "time of day" if by_day else "duration", _("hours"))


def _over_midnight(hours: Array) -> Array | None:
    """Times that lie close on both sides of midnight, and avoid the day, count on past 24."""
    distinct = np.unique(hours[np.isfinite(hours)])
    gaps = np.diff(distinct)
    if not (0 <= 24 - np.ptp(distinct) <= 2 and distinct[-1] < 24 and gaps.max() >= 6):
        return None
    return np.where(hours <= distinct[gaps.argmax()], hours + 24, hours)


def _split(cell: str) -> tuple[str, re.Match[str] | None]:
    clock = _CLOCK.search(cell) if ":" in cell else None
    return cell[: clock.start()] if clock else cell, clock


def _moment(cell: str, order: DateOrder | None) -> tuple[float, float]:
    """Seconds since the epoch, and the year if it has only two digits."""
    if _ISO.match(cell):  # the usual form, and much the quickest
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            since = moment.replace(tzinfo=None) - EPOCH - (moment.utcoffset() or timedelta())
            return since.total_seconds(), math.nan
    text, clock = _split(cell[:80])
    if (day := _day(text, order)) is None:
        return math.nan, math.nan
    since = day - EPOCH + (_time(clock) if clock else timedelta())
    return since.total_seconds(), day.year % 100 if day.year // 100 == 4 else math.nan


@lru_cache(BLOCK)
def _day(text: str, order: DateOrder | None) -> datetime | None:
    text = text.translate(_EAST_ASIAN).rstrip("-")
    if not _DATE.fullmatch(text):
        return None
    if month_year := _MONTH_YEAR.fullmatch(text):
        text = f"1 {month_year[1]} {month_year[2]}"
    if order == "year-first" and _THREE_PAIRS.fullmatch(text):
        text, order = "-".join(reversed(text.split("-"))), "day-first"
    numbers, day_first = _YEAR_LAST.fullmatch(text), order != "month-first"
    try:
        day = _parser().parse(text, datetime.min, True, dayfirst=day_first and bool(numbers))
    except (ValueError, OverflowError):
        return None
    # Where the order gives no date, dateutil tries another. A column has only one.
    swapped = numbers and day.day != int(numbers[1 if day_first else 3])
    return None if swapped or day.year < NO_CENTURY else day


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo  # most tables have no date

    class NoCentury(parserinfo):
        def convertyear(self, year: int, century_specified: bool = False) -> int:
            return year if century_specified or year > 99 else NO_CENTURY + year

    return parser(NoCentury())


def _time(clock: re.Match[str]) -> timedelta:
    hour, minute, second, fraction, zone, zone_minute = (
        float((clock[name] or "0").replace(",", "."))
        for name in ("hour", "minute", "second", "fraction", "zone", "zone_minute")
    )
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"].lower() == "pm" else 0)
    offset = timedelta(hours=zone, minutes=math.copysign(zone_minute, zone))
    rest = timedelta(seconds=second + fraction) if clock["second"] else timedelta(minutes=fraction)
    return timedelta(hours=hour, minutes=minute) + rest - offset

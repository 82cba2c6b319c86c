"""Dates and times of day, as numbers that a line can be fitted to."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial

import numpy as np

from lossapp.compute.arrays import Array
from lossapp.files.tables.grid import BLOCK, Cells, blocks

EPOCH = datetime(1970, 1, 1)
DAY = 86_400
MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(MONTHS.split(), 1) for length in (3, 4, 9)
}

_MONTH = rf"(?P<month>{'|'.join(MONTH_NUMBERS)})\.?"
_CLOCK = (
    r"(?P<hour>\d{1,4}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?"
    r"\s?(?P<half>[ap]m)?\s?(?:z|utc|gmt)?(?:(?P<zone>[-+]\d\d?):?(?P<zone_minute>\d\d)?)?"
)
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<year>\d{4})-(?P<month>\d\d)",
    r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<next>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)",
    rf"(?:(?P<day>\d\d?)[-. ]+)?{_MONTH}[-, ]+(?P<year>\d{{4}})",
    rf"(?P<day>\d\d?)[-. ]+{_MONTH}[-, ]+(?P<year>\d\d)",
    rf"{_MONTH} (?P<day>\d\d?),? (?P<year>\d{{4}})",
)
_FORMS = [re.compile(rf"{date}(?:(?:T|,?\s+){_CLOCK})?", re.IGNORECASE) for date in _DATES]
_FORMS.append(re.compile(_CLOCK, re.IGNORECASE))
_ISO = re.compile(r"\d{4}-\d\d-\d\d")


def _parts(cell: str) -> dict[str, str]:
    for form in _FORMS:
        if match := form.fullmatch(cell):
            return match.groupdict("")
    return {}


def is_date(cell: str) -> bool:
    return bool(_parts(cell))


def order_evidence(column: Cells) -> tuple[str | None, str | None]:
    """Whether the column proves day-first or month-first; or else a cell that needs to know."""
    doubtful = None
    for block in blocks(column):
        for cell in block:
            if match := _FORMS[2].fullmatch(cell):
                first, second = int(match["first"]), int(match["next"])
                if second > 12 >= first:
                    return "month-first", None
                if first > 12 or match["mark"] == ".":
                    return "day-first", None
                if first != second:
                    doubtful = doubtful or cell
    return None, doubtful


def read_dates(column: Cells, day_first: bool) -> tuple[Array, str]:
    """Days since the earliest date, or hours for a column of times; and the name of that unit."""
    read = lru_cache(BLOCK)(partial(_seconds, day_first=day_first))  # long tables repeat dates
    seconds = np.array([read(cell) for block in blocks(column) for cell in block])
    is_time = np.array([":" in cell[:5] for block in blocks(column) for cell in block])
    known = np.flatnonzero(np.isfinite(seconds))
    if not len(known) or "year" not in _parts(column[known[len(known) // 2]]):
        seconds[~is_time] = math.nan
        return seconds / 3600, "hours"
    seconds[is_time] = math.nan
    start = np.nanmin(seconds) // DAY
    return (seconds - start * DAY) / DAY, f"days since {np.datetime64(int(start), 'D')}"


def _seconds(cell: str, day_first: bool) -> float:
    if _ISO.match(cell):  # the usual form, and much the quickest
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            return (
                moment - (EPOCH.replace(tzinfo=UTC) if moment.tzinfo else EPOCH)
            ).total_seconds()
    if parts := _parts(cell):
        with suppress(ValueError):
            return (_date(parts, day_first) - EPOCH + _time(parts)).total_seconds()
    return math.nan


def _date(parts: dict[str, str], day_first: bool) -> datetime:
    if "year" not in parts:
        return EPOCH
    if "first" in parts:
        day, month = (parts["first"], parts["next"])[:: 1 if day_first else -1]
    else:
        day, month = parts.get("day") or "1", parts["month"]
    year = int(parts["year"])
    if len(parts["year"]) == 2:  # as strptime has it
        year += 2000 if year < 69 else 1900
    return datetime(year, MONTH_NUMBERS.get(month.lower()) or int(month), int(day))


def _time(parts: dict[str, str]) -> timedelta:
    if not parts["hour"]:
        return timedelta()
    hour, minute, second, zone, zone_minute = (
        float(parts[name].replace(",", ".") or 0)
        for name in ("hour", "minute", "second", "zone", "zone_minute")
    )
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
    offset = timedelta(hours=zone, minutes=math.copysign(zone_minute, zone))
    return timedelta(hours=hour, minutes=minute, seconds=second) - offset

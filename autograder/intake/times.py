"""Dates as files and LMSs write them, in Portuguese, English or Spanish."""

import re
from contextlib import suppress
from datetime import datetime
from functools import cache

from babel.dates import get_month_names
from dateutil import parser


def seconds(text: str) -> float:
    """Read an ISO time, in this computer's zone if it names none. Nonsense gives 0."""
    try:
        time = datetime.fromisoformat(text)
        return time.timestamp() if 2000 < time.year < 2200 else 0
    except (ValueError, OverflowError):
        return 0


def spelled_time(text: str, english: bool = True) -> datetime | None:
    """Read a date in words. One in figures, which may be 3 April or 4 March, gives None."""
    with suppress(ValueError):
        return datetime.fromisoformat(text).replace(tzinfo=None)
    orders = (True, False) if english else (not re.match(r"\d{4}", text),)
    try:
        readings = {
            parser.parse(text[:80], _calendar(), default=default, fuzzy=True, dayfirst=dayfirst)
            for dayfirst in orders
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # a missing part differs
        }
    except (ValueError, OverflowError):
        return None
    return readings.pop().replace(tzinfo=None) if len(readings) == 1 else None


def spelled_seconds(text: str) -> float:
    time = spelled_time(text) if re.search(r"20\d\d", text) else None
    return time.timestamp() if time and 2000 < time.year < 2200 else 0


@cache
def _calendar() -> parser.parserinfo:
    names = [
        get_month_names(width, locale=language)
        for width in ("wide", "abbreviated")
        for language in ("en", "pt_BR", "es")
    ]

    class Calendar(parser.parserinfo):
        MONTHS = [tuple(each[month].rstrip(".") for each in names) for month in range(1, 13)]  # noqa: RUF012

    return Calendar()

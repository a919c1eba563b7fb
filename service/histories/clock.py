"""When a hand was played, from the many ways in which rooms write it."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from service.histories.hand import Hand

_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_TIME = r"(?P<hour>\d\d?):(?P<minute>\d\d):(?P<second>\d\d)(?:\.\d+)?"
OFFSET = r"(?:UTC|GMT)? ?[+-]\d\d?(?::?\d\d)?\b"
_ZONE = rf" ?\(?(?P<zone>{OFFSET}|[A-Z]{{1,5}}\b)?"
_OFFSET_PARTS = re.compile(r"([+-])(\d\d??):?(\d\d)?$")
_FORMS = [
    re.compile(rf"(?P<year>\d{{4}})\D(?P<month>\d\d?)\D(?P<day>\d\d?)\D+{_TIME}{_ZONE}"),
    re.compile(rf"(?P<day>\d\d?)\D(?P<month>\d\d?)\D(?P<year>\d{{4}})\D+{_TIME}{_ZONE}"),
    re.compile(
        rf"\w+\W+(?P<month>{'|'.join(_MONTHS)})\w* (?P<day>\d\d?),? "
        rf"{_TIME}{_ZONE} (?P<year>\d{{4}})"
    ),
]
# PokerStars keeps these names through the summer, when the clocks move.
_REGIONS = {
    "ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver",
    "PT": "America/Los_Angeles", "AT": "America/Halifax", "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon", "CET": "Europe/Paris", "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow", "AET": "Australia/Sydney", "NZT": "Pacific/Auckland",
}  # fmt: skip
_HOURS_AHEAD = {
    "Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "WEST": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EEST": 3,
    "EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "ART": -3,
    "ICT": 7, "CCT": 8, "JST": 9,
}  # fmt: skip


def started_at(hand: Hand) -> datetime | None:
    """Return the hand's time, with an offset where the room gives a zone that is known."""
    local = read_time(hand.played_at or "", hand.zone)
    eastern = read_time(hand.eastern_time) if hand.eastern_time else None
    if not (local and eastern and eastern.tzinfo):
        return local
    offsets = {local.replace(tzinfo=UTC) - each for each in _readings(eastern)}
    offsets = {
        ahead
        for ahead in offsets
        if abs(ahead) <= timedelta(hours=14) and not ahead % timedelta(minutes=15)
    }
    if len(offsets) > 1:
        offsets &= {each.utcoffset() for each in _readings(local)}
    return local.replace(tzinfo=timezone(offsets.pop())) if len(offsets) == 1 else local


def _readings(moment: datetime) -> tuple[datetime, datetime]:
    """When the clocks go back, an hour comes twice."""
    return moment, moment.replace(fold=1)


def read_time(text: str, usual_zone: str = "") -> datetime | None:
    for form in _FORMS:
        if match := form.match(text):
            break
    else:
        return None
    month = int(match["month"]) if match["month"].isdigit() else _MONTHS.index(match["month"]) + 1
    year, day, hour, minute, second = map(
        int, match.group("year", "day", "hour", "minute", "second")
    )
    try:
        zone = _zone(match["zone"] or usual_zone)
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None


@lru_cache(maxsize=64)
def _zone(name: str) -> tzinfo | None:
    if name in _REGIONS:
        return ZoneInfo(_REGIONS[name])
    if name in _HOURS_AHEAD:
        return timezone(timedelta(hours=_HOURS_AHEAD[name]))
    if not (offset := _OFFSET_PARTS.search(name)):
        return None
    ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return timezone(ahead if offset[1] == "+" else -ahead)

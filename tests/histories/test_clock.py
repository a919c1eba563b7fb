import pytest

from service.histories.clock import started_at
from tests.support.histories import history, read


def time_of(written, room="pokerstars"):
    first, rest = history([1], room).split("\n", 1)
    [played] = read(f"{first[: first.index('2026/')]}{written}\n{rest}")
    return started_at(played.hand).isoformat()


@pytest.mark.parametrize("room", ["pokerstars", "coinpoker", "ggpoker"])
@pytest.mark.parametrize(
    ("zone", "offset"),
    [
        ("+03", "+03:00"),
        ("-05", "-05:00"),
        ("+0530", "+05:30"),
        ("+05:45", "+05:45"),
        ("GMT+3", "+03:00"),
        ("UTC-03:30", "-03:30"),
        ("UTC", "+00:00"),
    ],
)
def test_an_offset_is_kept_however_it_is_written(room, zone, offset):
    assert time_of(f"2026/08/20 10:00:11 {zone}", room) == f"2026-08-20T10:00:11{offset}"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2026/11/01 7:30:00 CET [2026/11/01 1:30:00 ET]", "2026-11-01T07:30:00+01:00"),
        ("2026/11/01 6:30:00 CET [2026/11/01 1:30:00 ET]", "2026-11-01T06:30:00+01:00"),
        ("2026/10/25 2:30:00 CET [2026/10/24 20:30:00 ET]", "2026-10-25T02:30:00+02:00"),
        ("2026/10/25 2:30:00 CET [2026/10/24 21:30:00 ET]", "2026-10-25T02:30:00+01:00"),
        ("2026/11/01 7:30:00 XYZ [2026/11/01 1:30:00 ET]", "2026-11-01T07:30:00"),
    ],
)
def test_the_hour_that_comes_twice_is_settled_by_the_other_clock(written, expected):
    assert time_of(written) == expected

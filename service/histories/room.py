"""What a room must provide: a way to find its hands in a file, and a way to read one."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from service.histories.hand import Hand


class Found(NamedTuple):
    """A hand that is not read yet."""

    room: str  # empty if its first line is damaged, or is in a language that is not read
    id: str | None
    key: str | None  # the same for every copy of the hand; None if that cannot be told
    file: str | None
    line: int | None
    text: str
    context: Any = None  # what its room's reader needs from the rest of the file


class Room(NamedTuple):
    """PokerNow has no `starts`: its log is one whole, which `pokernow_log` splits."""

    name: str
    title: str
    read: Callable[[Hand, Found], None]
    marks: tuple[str, ...] = ()  # every start holds one: a quick way to rule the room out
    starts: tuple[re.Pattern[str], ...] = ()  # each with the group `id`, unless `identify` is set
    may_start_within_a_line: bool = False
    # Returns the id and the key, from the start and the hand's text.
    identify: Callable[[re.Match[str], str], tuple[str | None, str | None]] | None = None

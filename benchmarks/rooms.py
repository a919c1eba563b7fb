"""Reading and replaying each room's format, in this process."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row, costs, race, seconds
from service.histories.reading import read_hand
from service.histories.settlement import Played
from service.histories.splitting import find_hands
from tests.support import rooms
from tests.support.histories import history, read

_HANDS = 2000


def _stream(text: str) -> None:
    """Keep no hand, as the command keeps none."""
    for found in find_hands([text]):
        read_hand(found)


def _long_line(characters: int) -> float:
    texts = [
        history([1]).replace("*** HOLE", filler * (characters // len(filler)) + "\n*** HOLE")
        for filler in ("9", "Seat 1: (", "PokerStars Hand #1:", "Winamax Poker - ", "{ ")
    ]
    return sum(min(seconds(read, text) for _ in range(3)) for text in texts)


def measure(_: Path) -> Iterator[Row]:
    texts = {
        room: history(range(1, _HANDS + 1), room, extras=["no rake"]) for room in rooms.FORMATS
    }
    for room in ("pokernow", "coinpoker", "ignition", "partypoker", "partypoker of old"):
        assert {type(hand) for hand in read(texts[room])} == {Played}
        timings = race(
            lambda name: read(texts[name]), lambda _: read(texts["pokerstars"]), [room], 5
        )
        yield costs(f"{_HANDS:,} hands of {room}", *timings, "PokerStars", 2)
    longer = history(range(1, 10 * _HANDS + 1), "pokernow", extras=["no rake"])
    timings = race(lambda _: _stream(longer), lambda _: _stream(texts["pokernow"]), [0], 3)
    yield costs(f"A PokerNow log of {10 * _HANDS:,} hands", *timings, "a tenth", 10)
    yield costs("Five lines of a megabyte", _long_line(10**6), _long_line(10**5), "a tenth", 15)

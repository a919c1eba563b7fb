"""The names of the seats."""

_EARLY = ("UTG", "UTG+1", "UTG+2", "UTG+3")
_LATE = ("LJ", "HJ", "CO", "BTN")
POSITIONS = ("SB", "BB", *_EARLY, *_LATE)
SEAT_NAMES = {
    "SB": "the small blind",
    "BB": "the big blind",
    "BTN": "the button",
    "CO": "the cutoff",
    "HJ": "the hijack",
    "LJ": "the lojack",
    **dict.fromkeys(_EARLY, "early position"),
}


def positions_before_blinds(players: int) -> tuple[str, ...]:
    """Return the names of so many seats that end with the button, in the order of acting."""
    return (*_EARLY[: max(0, players - len(_LATE))], *_LATE[max(0, len(_LATE) - players) :])


def positions_at(seats: int) -> tuple[str, ...]:
    """The same for a whole table, with the blinds last."""
    return (*positions_before_blinds(seats - 2), "SB", "BB")

"""Write a dealt hand as each room would."""

import json
from functools import partial

from tests.support.rooms import bracketed, starred, structured

_BLINDS = ["antes", "late blinds"]
_EVERYTHING = [*_BLINDS, "straddle", "twice", "drop", "cash-out"]


def _ohh(record):
    return [json.dumps(structured.open_hand(record), indent=1, ensure_ascii=False)]


# Each format's writer, and what it can hold beyond plain blinds. Its room is its first word.
_FORMATS = {
    "pokerstars": (starred.pokerstars, [*_BLINDS, "twice", "cash-out"]),
    "pokerstars in Spanish": (partial(starred.translated, 1), ["antes"]),
    "pokerstars in Portuguese": (partial(starred.translated, 2), ["antes"]),
    "ggpoker": (starred.ggpoker, _EVERYTHING),
    "winamax": (starred.winamax, _BLINDS),
    "888": (bracketed.poker888, _BLINDS),
    "wpn": (starred.wpn, [*_BLINDS, "straddle"]),
    "ohh": (_ohh, _EVERYTHING),
    "coinpoker": (starred.coinpoker, ["antes", "straddle", "twice", "drop"]),
    "ignition": (starred.ignition, ["antes"]),
    "partypoker": (bracketed.partypoker, ["antes"]),
    "partypoker of old": (bracketed.old_partypoker, ["antes"]),
    "pokernow": (structured.pokernow, [*_BLINDS, "straddle", "twice", "no rake"]),
}
FORMATS = list(_FORMATS)
EXTRAS = {name: extras for name, (_, extras) in _FORMATS.items()}


def write(record, room="pokerstars"):
    return "\n".join(_FORMATS[room][0](record)) + "\n\n\n"


def join(texts, room="pokerstars"):
    """Return a file of hands. PokerNow's has a heading, and runs from the newest."""
    if room == "pokernow":
        return "entry,at,order\n" + "".join(text.strip() + "\n" for text in reversed(texts))
    return "".join(texts)


def write_file(records, room="pokerstars"):
    return join([write(record, room) for record in records], room)

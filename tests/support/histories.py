"""Generated hands of every kind, and the reading of them without a server."""

import io
import random

from service.histories.files import Meter, Source, open_files
from service.histories.hand import SkipError
from service.histories.reading import read_hand, skip
from tests.support import rooms
from tests.support.dealer import ODD_NAMES, PLAIN_NAMES, deal_hand


def read(content, owner=None):
    """Return a `Played` or a `Skipped` for each hand of a file."""
    data = content.encode() if isinstance(content, str) else content
    results = []
    for _, hands in open_files([Source(None, lambda: io.BytesIO(data))], Meter()):
        for found in hands:
            try:
                results.append(read_hand(found, owner))
            except SkipError as fault:
                results.append(skip(found, fault.code, fault.detail))
    return results


def varied_hand(number, room):
    rng = random.Random(-number)
    extras = [extra for extra in rooms.EXTRAS[room] if rng.random() < 0.3 or extra == "no rake"]
    names, game = rng.choice([PLAIN_NAMES, ODD_NAMES]), rng.choice(["holdem", "holdem", "omaha"])
    return deal_hand(number, extras, names, game, shoving=0.2)


def nets_of(record):
    return [record.net(name) for name in record.stacks]


def history(numbers, room="pokerstars", **options):
    return rooms.write_file([deal_hand(number, **options) for number in numbers], room)


def first_hand(is_wanted, extras=(), **options):
    dealt = (deal_hand(number, extras, **options) for number in range(1, 2000))
    return next(filter(is_wanted, dealt))


def move_a_line(lines, rng):
    """Lose a line, double one, or swap two neighbours."""
    place, kind = rng.randrange(len(lines)), rng.choice(["lost", "doubled", "swapped"])
    line = lines[place]
    if kind == "swapped":
        lines[place : place + 2] = lines[place : place + 2][::-1]
    else:
        lines[place : place + 1] = [line, line] if kind == "doubled" else []
    return kind, line


def damage(lines, rng):
    place, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    line, at = lines[place], rng.randrange(len(lines[place]) + 1)
    match rng.randrange(6):
        case 0:
            del lines[place]
        case 1:
            lines.insert(other, line)
        case 2:
            lines[place], lines[other] = lines[other], line
        case 3:
            lines[place] = line[:at]
        case 4:
            lines[place] = (
                line[:at]
                + rng.choice([*"0199.,[]() :$-\x00٣", "null", "1e999", "{}"])
                + line[at + rng.randrange(2) :]
            )
        case 5:
            del lines[place + 1 :]

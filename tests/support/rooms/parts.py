"""What the writers share."""

from datetime import datetime, timedelta

STREETS = ["PRE-FLOP", "FLOP", "TURN", "RIVER"]


def plain(cents):
    return f"{cents / 100:.2f}".removesuffix(".00")


def dollars(cents):
    return f"${plain(cents)}"


def clock(record):
    return datetime(2026, 2, 1, 19) + timedelta(seconds=47 * (record.number % 10**6))


def stamp(record):
    return f"{clock(record):%Y/%m/%d %H:%M:%S}"


def cards(some, between=" "):
    return f"[{between.join(some)}]"


def seats(record, write):
    return [
        f"Seat {seat}: {name} ({write(stack)})"
        for seat, (name, stack) in enumerate(record.stacks.items(), 1)
    ]


def with_uncalled(record):
    name, amount = record.uncalled
    return record.won | ({name: record.won.get(name, 0) + amount} if amount else {})


def button(record):
    return len(record.stacks) if len(record.stacks) > 2 else 1


def new_cards(board, street):
    return board[street + 1 if street > 1 else 0 : street + 2]

"""The rooms that write `** Dealing flop **`."""

from tests.support.rooms.parts import (
    STREETS,
    button,
    clock,
    dollars,
    new_cards,
    plain,
    seats,
    with_uncalled,
)


def poker888(record):
    def money(cents):
        """Every other hand is from a European client."""
        grouped = f"{cents / 100:,.2f}".removesuffix(".00")
        return (
            f"{grouped.replace(',', ' ').replace('.', ',')} $"
            if record.number % 2
            else f"${grouped}"
        )

    game = "Pot Limit Omaha" if record.game == "omaha" else "No Limit Holdem"
    yield from (
        f"#Game No : {record.number}",
        f"***** 888poker Hand History for Game {record.number} *****",
    )
    yield f"{money(50)}/{money(100)} Blinds {game} - *** {clock(record):%d %m %Y %H:%M:%S}"
    yield from (
        "Table Lyra 6 Max (Real Money)",
        f"Seat {button(record)} is the button",
        *seats(record, lambda stack: f" {money(stack)} "),
    )
    posts = {"ante": "posts ante", "small": "posts small blind", "big": "posts big blind"}
    for kind, name, amount, _ in record.lines:
        if kind == "deal":
            yield from (
                "** Dealing down cards **",
                f"Dealt to Hero [ {', '.join(record.cards['Hero'])} ]",
            )
        elif kind == "street":
            new = new_cards(record.boards[0], amount)
            yield f"** Dealing {STREETS[amount].lower()} ** [ {', '.join(new)} ]"
        elif kind == "late":
            yield f"{name} posts dead blind [{money(50)} + {money(amount)}]"
        elif kind not in ("dead", "uncalled"):
            yield f"{name} {posts.get(kind, kind + 's')}" + f" [{money(amount)}]" * bool(amount)
    yield "** Summary **"
    yield from (f"{name} shows [ {', '.join(record.cards[name])} ]" for name in record.shown)
    yield from (f"{name} collected [ {money(won)} ]" for name, won in record.won.items())


def _party_betting(record, money, joint):
    posts = {"ante": "posts ante", "small": "posts small blind", "big": "posts big blind"}
    for kind, name, amount, detail in record.lines:
        if kind == "deal":
            yield "** Dealing down cards **"
            yield f"Dealt to Hero [ {', '.join(record.cards['Hero'])} ]"
        elif kind == "street":
            new = ", ".join(new_cards(record.boards[0], amount))
            yield f"** Dealing {STREETS[amount].capitalize()} **{joint}[ {new} ]"
        elif kind == "raise" and ":" in joint:
            yield f"{name} raises {plain(amount)} to {plain(detail['to'])}"
        elif kind != "uncalled":
            yield f"{name} {posts.get(kind, kind + 's')}" + f" {money(amount)}" * bool(amount)


def old_partypoker(record):
    game = "PL Omaha" if record.game == "omaha" else "NL Texas Hold'em"
    yield f"***** Hand History for Game 5{record.number}0 *****"
    yield f"$100 USD {game} - {clock(record):%A, %B %d, %H:%M:%S} CET 2026"
    yield from ("Table Lyra (Real Money)", f"Seat {button(record)} is the button")
    yield from seats(record, lambda stack: f" {dollars(stack)} USD ")
    yield from _party_betting(record, lambda amount: f"[{dollars(amount)} USD]", " ")
    yield from (f"{name} shows [ {', '.join(record.cards[name])} ]" for name in record.shown)
    yield from (f"{name} wins {dollars(won)} USD" for name, won in with_uncalled(record).items())


def partypoker(record):
    game = "Omaha Game Table (PL)" if record.game == "omaha" else "Texas Holdem Game Table (NL)"
    yield f"***** Hand History For Game {record.number}abc *****"
    yield f"0.50/1 {game} - {clock(record):%a %b %d %H:%M:%S} EST 2026"
    yield f"Table Table 17 (Real Money) -- Seat {button(record)} is the button"
    yield from seats(record, dollars)
    yield from _party_betting(record, lambda amount: f"({plain(amount)})", " :  ")
    yield "** Summary **"
    yield f"Main Pot: {dollars(record.pot - record.rake)} Rake: {dollars(record.rake)}"
    yield from [f"Board: [ {', '.join(record.boards[0])} ]"] * bool(record.boards[0])
    for name, stack in record.stacks.items():
        won = with_uncalled(record).get(name)
        result = f"collected {dollars(won)}" if won else f"lost {dollars(record.put_in[name])}"
        shown = f"[ {', '.join(record.cards[name])} ]" * (name in record.shown)
        yield f"{name} balance {dollars(stack + record.net(name))}, {result}{shown}"

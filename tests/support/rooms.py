"""Write a dealt hand as each room would."""

import json
from datetime import datetime, timedelta

STREETS = ["PRE-FLOP", "FLOP", "TURN", "RIVER"]
# What each room's format can hold, beyond plain blinds.
EXTRAS = {
    "pokerstars": ["antes", "late blinds", "twice", "cash-out"],
    "ggpoker": ["antes", "late blinds", "straddle", "twice", "drop", "cash-out"],
    "winamax": ["antes", "late blinds"],
    "888": ["antes", "late blinds"],
    "wpn": ["antes", "late blinds", "straddle"],
    "ohh": ["antes", "late blinds", "straddle", "twice", "drop", "cash-out"],
}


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


def street_line(board, street, run=""):
    before, new = (
        (board[: street + 1], board[street + 1 : street + 2]) if street > 1 else ([], board[:3])
    )
    return f"*** {run}{STREETS[street]} *** {cards(before) + ' ' if before else ''}{cards(new)}"


def betting(record, money, joint, words):
    """The lines that the rooms with `*** FLOP ***` share. `words` overrides the usual ones."""
    words = {
        "ante": "posts the ante {amount}",
        "small": "posts small blind {amount}",
        "big": "posts big blind {amount}",
        "straddle": "straddle {amount}",
        "fold": "folds",
        "check": "checks",
        "call": "calls {amount}",
        "bet": "bets {amount}",
        "raise": "raises {by} to {to}",
    } | words
    for kind, name, amount, detail in record.lines:
        if kind == "deal":
            yield from (words["deal"], f"Dealt to Hero {cards(record.cards['Hero'])}")
        elif kind == "street":
            is_run_twice = len(record.boards) > 1 and amount > record.all_in_street
            yield street_line(record.boards[0], amount, "FIRST " * is_run_twice)
        elif kind == "uncalled":
            yield from [f"Uncalled bet ({money(amount)}) returned to {name}"] * (kind not in words)
        elif words[kind]:
            figures = {key: money(detail.get(key, 0)) for key in ("by", "to")}
            text = words[kind].format(amount=money(amount), both=money(amount + 50), **figures)
            yield f"{name}{joint}{text}{' and is all-in' * bool(detail.get('all_in'))}"
    for board in record.boards[1:]:
        yield from (
            street_line(board, street, "SECOND ") for street in range(record.all_in_street + 1, 4)
        )
    if record.shown:
        yield "*** SHOW DOWN ***"
    yield from (f"{name}{joint}shows {cards(record.cards[name])} (a hand)" for name in record.shown)


def seats(record, write):
    return [
        f"Seat {seat}: {name} ({write(stack)})"
        for seat, (name, stack) in enumerate(record.stacks.items(), 1)
    ]


def seat_summaries(record, money):
    for seat, name in enumerate(record.stacks, 1):
        shown = f"showed {cards(record.cards[name])} and " if name in record.shown else ""
        ending = (
            f"won {money(record.won[name])}"
            if record.won.get(name)
            else "lost"
            if shown
            else "folded"
        )
        yield f"Seat {seat}: {name} {shown}{ending}"


def like_pokerstars(record, header, words, payouts, fees):
    yield header
    button = len(record.stacks) if len(record.stacks) > 2 else 1
    yield f"Table 'Lyra' 6-max Seat #{button} is the button"
    yield from seats(record, lambda stack: f"{dollars(stack)} in chips")
    yield from [f"Cash Drop to Pot : total {dollars(record.dropped)}"] * bool(record.dropped)
    yield from betting(record, dollars, ": ", {"deal": "*** HOLE CARDS ***"} | words)
    yield from payouts
    yield from ("*** SUMMARY ***", f"Total pot {dollars(record.pot)} | {fees}")
    yield from [f"Board {cards(record.boards[0])}"] * bool(record.boards[0])
    yield from seat_summaries(record, lambda won: f"({dollars(won)})")


def pokerstars(record):
    game = "Omaha Pot Limit" if record.game == "omaha" else "Hold'em No Limit"
    header = f"PokerStars Hand #{record.number}:  {game} ($0.50/$1.00 USD) - {stamp(record)} ET"
    payouts = [
        f"{name} collected {dollars(won)} from pot"
        for name, won in record.won.items()
        if name not in record.cash_outs
    ]
    payouts += [
        f"{name} cashed out the hand for {dollars(paid)} | Cash Out Fee $0.01"
        for name, paid in record.cash_outs.items()
    ]
    if "Hero: folds" in record.stacks:
        payouts.append('Hero: folds said, "Hero collected $99 from pot. PokerStars Hand #5: wow"')
    words = {"dead": "", "late": "posts small & big blinds {both}"}
    return like_pokerstars(record, header, words, payouts, f"Rake {dollars(record.rake)}")


def ggpoker(record):
    game = "PLO" if record.game == "omaha" else "Hold'em No Limit"
    header = f"Poker Hand #HD{record.number}: {game} ($0.5/$1) - {clock(record):%Y/%m/%d %H:%M:%S}"
    payouts = [f"{name} collected {dollars(won)} from pot" for name, won in record.won.items()]
    for name, paid in record.cash_outs.items():
        change = paid - record.won.get(name, 0)
        words = "Receives Cashout" if change > 0 else "Pays Cashout Risk"
        payouts.append(f"{name}: {words} ({dollars(abs(change))})")
    jackpot = record.rake // 3
    fees = f"Rake {dollars(record.rake - jackpot)} | Jackpot {dollars(jackpot)} | Bingo $0"
    words = {"dead": "posts missed blind {amount}", "late": "posts big blind {amount}"}
    return like_pokerstars(record, header, words, payouts, fees)


def with_uncalled(record):
    name, amount = record.uncalled
    return record.won | ({name: record.won.get(name, 0) + amount} if amount else {})


def winamax(record):
    def euros(cents):
        return f"{plain(cents)}€"

    game = "Omaha pot limit" if record.game == "omaha" else "Holdem no limit"
    title = f"Winamax Poker - CashGame - HandId: #1-{record.number}-9"
    yield f"{title} - {game} (0.50€/1€) - {stamp(record)} UTC"
    yield "Table: 'Lyra' 6-max (real money) Seat #1 is the button"
    yield from (*seats(record, euros), "*** ANTE/BLINDS ***")
    words = {"deal": "*** PRE-FLOP ***", "uncalled": "", "ante": "posts ante {amount}"}
    words |= {
        "dead": "posts small blind {amount} out of position",
        "late": "posts big blind {amount} out of position",
    }
    yield from betting(record, euros, " ", words)
    yield from (
        f"{name} collected {euros(won)} from pot" for name, won in with_uncalled(record).items()
    )
    rake = f"Rake {euros(record.rake)}" if record.rake else "No rake"
    yield from (
        "*** SUMMARY ***",
        f"Total pot {euros(sum(with_uncalled(record).values()))} | {rake}",
    )


def wpn(record):
    game = "Omaha(Pot Limit)" if record.game == "omaha" else "Holdem(No Limit)"
    yield f"Hand #{record.number} - {game} - $0.50/$1.00 - {clock(record):%Y/%m/%d %H:%M:%S} UTC"
    yield from ("Lyra 6-max Seat #1 is the button", *seats(record, dollars))
    words = {
        "deal": "*** HOLE CARDS ***",
        "dead": "",
        "late": "posts dead {both}",
        "raise": "raises {amount} to {to}",
    }
    words |= {size: f"posts the {size} blind {{amount}}" for size in ("small", "big")}
    yield from betting(record, dollars, " ", words)
    rake = f" | Rake {dollars(record.rake)}" if record.rake else ""
    yield from ("*** SUMMARY ***", f"Total pot {dollars(record.pot - record.rake)}{rake}")
    yield from seat_summaries(record, dollars)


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
    yield from ("Table Lyra 6 Max (Real Money)", *seats(record, lambda stack: f" {money(stack)} "))
    posts = {"ante": "posts ante", "small": "posts small blind", "big": "posts big blind"}
    for kind, name, amount, _ in record.lines:
        if kind == "deal":
            yield from (
                "** Dealing down cards **",
                f"Dealt to Hero [ {', '.join(record.cards['Hero'])} ]",
            )
        elif kind == "street":
            new = record.boards[0][amount + 1 if amount > 1 else 0 : amount + 2]
            yield f"** Dealing {STREETS[amount].lower()} ** [ {', '.join(new)} ]"
        elif kind == "late":
            yield f"{name} posts dead blind [{money(50)} + {money(amount)}]"
        elif kind not in ("dead", "uncalled"):
            yield f"{name} {posts.get(kind, kind + 's')}" + f" [{money(amount)}]" * bool(amount)
    yield "** Summary **"
    yield from (f"{name} shows [ {', '.join(record.cards[name])} ]" for name in record.shown)
    yield from (f"{name} collected [ {money(won)} ]" for name, won in record.won.items())


def open_hand(record):
    ids = {name: place for place, name in enumerate(record.stacks)}
    names = {
        "ante": "Post Ante",
        "small": "Post SB",
        "big": "Post BB",
        "dead": "Post Dead",
        "late": "Post Extra Blind",
    }
    rounds = [
        {"street": "Preflop", "actions": [{"action": "Add to Pot", "amount": record.dropped / 100}]}
    ]

    def deal_street(board, street):
        new = board[street + 1 if street > 1 else 0 : street + 2]
        rounds.append({"street": STREETS[street].capitalize(), "cards": new, "actions": []})

    for kind, name, amount, detail in record.lines:
        if kind == "street":
            deal_street(record.boards[0], amount)
        elif kind == "deal":
            rounds[-1]["actions"].append(
                {"player_id": ids["Hero"], "action": "Dealt Cards", "cards": record.cards["Hero"]}
            )
        elif kind != "uncalled":
            action = {
                "player_id": ids[name],
                "action": names.get(kind, kind.capitalize()),
                "amount": amount / 100,
            }
            rounds[-1]["actions"].append(action | {"is_allin": bool(detail.get("all_in"))})
    for board in record.boards[1:]:
        for street in range(record.all_in_street + 1, 4):
            deal_street(board, street)
    shown = [
        {"player_id": ids[name], "action": "Shows Cards", "cards": record.cards[name]}
        for name in record.shown
    ]
    wins = [
        {
            "player_id": ids[name],
            "win_amount": record.won.get(name, 0) / 100,
            "cashout_amount": record.cash_outs.get(name, 0) / 100,
        }
        for name in record.won | record.cash_outs
    ]
    return {
        "ohh": {
            "game_number": str(record.number),
            "game_type": record.game.capitalize(),
            "currency": "USD",
            "big_blind_amount": 1,
            "hero_player_id": ids["Hero"],
            "players": [
                {"id": ids[name], "name": name, "starting_stack": stack / 100}
                for name, stack in record.stacks.items()
            ],
            "rounds": [*rounds, {"street": "Showdown", "actions": shown}],
            "pots": [{"amount": record.pot / 100, "rake": record.rake / 100, "player_wins": wins}],
        }
    }


WRITERS = {
    "pokerstars": pokerstars,
    "ggpoker": ggpoker,
    "winamax": winamax,
    "888": poker888,
    "wpn": wpn,
    "ohh": lambda record: [json.dumps(open_hand(record), indent=1, ensure_ascii=False)],
}


def write(record, room="pokerstars"):
    return "\n".join(WRITERS[room](record)) + "\n\n\n"

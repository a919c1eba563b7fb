"""The rooms that write JSON or CSV."""

import csv
import io
import zlib

from tests.support.rooms.parts import (
    STREETS,
    button,
    clock,
    new_cards,
    plain,
)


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
        new = new_cards(board, street)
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
            "dealer_seat": button(record),
            "bet_limit": {"bet_type": "NL"},
            "hero_player_id": ids["Hero"],
            "players": [
                {
                    "id": ids[name],
                    "seat": ids[name] + 1,
                    "name": name,
                    "starting_stack": stack / 100,
                }
                for name, stack in record.stacks.items()
            ],
            "rounds": [*rounds, {"street": "Showdown", "actions": shown}],
            "pots": [{"amount": record.pot / 100, "rake": record.rake / 100, "player_wins": wins}],
        }
    }


def _pokernow_entries(record):
    def suited(some):
        return ", ".join(c[0].replace("T", "10") + "♠♥♦♣"["shdc".index(c[1])] for c in some)

    def street_entry(board, street, again=""):
        before = suited(board[: street + 1]) if street > 1 else ""
        return (
            f"{STREETS[street].capitalize()}{again}: {before} [{suited(new_cards(board, street))}]"
        )

    called = {name: f'"{name} @ id{zlib.crc32(name.encode())}"' for name in record.stacks}
    game = "Pot Limit Omaha Hi" if record.game == "omaha" else "No Limit Texas Hold'em"
    dealer = list(called.values())[button(record) - 1]
    yield f"-- starting hand #{record.number} (id: x{record.number}) ({game}) (dealer: {dealer}) --"
    stacks = enumerate(record.stacks.items(), 1)
    yield "Player stacks: " + " | ".join(
        f"#{n} {called[who]} ({plain(s)})" for n, (who, s) in stacks
    )
    yield f"Your hand is {suited(record.cards['Hero'])}"
    words = {
        "ante": "posts an ante of {0}", "small": "posts a small blind of {0}",
        "big": "posts a big blind of {0}", "dead": "posts a missing small blind of {0}",
        "late": "posts a missed big blind of {0}", "straddle": "posts a straddle of {0}",
        "fold": "folds", "check": "checks", "call": "calls {1}", "bet": "bets {0}",
        "raise": "raises to {1}",
    }  # fmt: skip
    for kind, name, amount, detail in record.lines:
        if kind == "street":
            yield street_entry(record.boards[0], amount)
        elif kind == "uncalled":
            yield f"Uncalled bet of {plain(amount)} returned to {called[name]}"
        elif kind != "deal":
            said = words[kind].format(plain(amount), plain(detail.get("to", 0)))
            yield f"{called[name]} {said}{' and go all in' * bool(detail.get('all_in'))}"
    for board in record.boards[1:]:
        for street in range(record.all_in_street + 1, 4):
            yield street_entry(board, street, " (second run)")
    yield from (f"{called[name]} shows a {suited(record.cards[name])}." for name in record.shown)
    yield from (
        f"{called[name]} collected {plain(won)} from pot" for name, won in record.won.items()
    )
    yield f"-- ending hand #{record.number} --"


def pokernow(record):
    """The newest row comes first."""
    text, time = io.StringIO(), f"{clock(record).isoformat()}.000Z"
    rows = [(entry, time, place) for place, entry in enumerate(_pokernow_entries(record))]
    csv.writer(text).writerows(reversed(rows))
    return text.getvalue().splitlines()

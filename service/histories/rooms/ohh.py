"""Open Hand History: one JSON object a hand. An action's amount is the chips added."""

import json
from typing import Any

from service.histories.hand import CENTS, CHIPS, NEXT_STREET, Act, Hand, Skip, SkipError, add_to
from service.histories.lines import check_one_board
from service.histories.words import read_shown
from service.poker.core.errors import quote
from service.poker.core.variants import MOST_PLAYERS, USUAL_RULES, Game

NAME = "ohh"
STARTS = [r'\{\s{0,40}"ohh"\s{0,9}:()']

_GAMES = {"Holdem": Game.HOLDEM, "Omaha": Game.OMAHA, "OmahaHiLo": Game.OMAHA_HI_LO}
_STREETS = ("flop", "turn", "river")
_ACTS = {
    "post ante": Act.ANTE,
    "post sb": Act.SMALL_BLIND,
    "post bb": Act.BIG_BLIND,
    "post dead": Act.LATE_BLINDS,
    "post extra blind": Act.LATE_BLINDS,
    "straddle": Act.BET,
    "fold": Act.FOLD,
    "check": Act.CHECK,
    "call": Act.CALL,
    "bet": Act.BET,
    "raise": Act.BET,
}
_PLAY_MONEY = {"", "PM", "PPC", "T$", "XSC", "CHIPS", "PLAY"}
_MOST_MONEY = 1e13


def read(hand: Hand, text: str) -> None:
    try:
        value, _ = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError) as error:
        is_cut_short = text.count("{") > text.count("}")
        raise SkipError(
            Skip.INCOMPLETE if is_cut_short else Skip.UNREADABLE, f"Its JSON is broken: {error}."
        ) from None
    read_object(hand, value)


def read_object(hand: Hand, value: Any) -> None:
    """With or without the outer `ohh`."""
    try:
        _read(hand, value.get("ohh", value))
    except KeyError as missing:
        raise SkipError(
            Skip.UNREADABLE, f"It lacks the field or player {quote(str(missing.args[0]))}."
        ) from None
    except (AttributeError, TypeError):
        raise SkipError(
            Skip.UNREADABLE, "A part of it is not of the type that OHH gives."
        ) from None


def _read(hand: Hand, ohh: Any) -> None:
    hand.id, hand.site = _text(ohh["game_number"]), _text(ohh.get("site_name") or "")
    if ohh["game_type"] not in _GAMES:
        raise SkipError(
            Skip.UNSUPPORTED_GAME, f"{quote(ohh['game_type'])} is not a game that is reviewed here."
        )
    hand.rules, hand.is_tournament = (
        USUAL_RULES[_GAMES[ohh["game_type"]]],
        bool(ohh.get("tournament")),
    )
    currency = _text(ohh.get("currency") or "").upper()
    hand.currency = CHIPS if hand.is_tournament or currency in _PLAY_MONEY else currency
    hand.played_at = _text(ohh.get("start_date_utc") or "") or None
    hand.big_blind = _cents(ohh["big_blind_amount"])
    hand.cap = _cents((ohh.get("bet_limit") or {}).get("bet_cap")) or None

    names = {player["id"]: _text(player["name"]) for player in ohh["players"]}
    hand.stacks = {
        names[player["id"]]: _cents(player["starting_stack"]) for player in ohh["players"]
    }
    if not len(ohh["players"]) == len(hand.stacks) <= MOST_PLAYERS:
        raise SkipError(
            Skip.UNREADABLE, f"It needs at most {MOST_PLAYERS} players, each named once."
        )
    hand.hero = names.get(ohh.get("hero_player_id"))
    for betting in ohh["rounds"]:
        _read_round(hand, betting, names)
    for pot in ohh.get("pots") or ():
        _read_pot(hand, pot, names)


def _read_round(hand: Hand, betting: Any, names: dict[Any, str]) -> None:
    street, hand.was_dealt = betting["street"].lower(), True
    if street in _STREETS:
        if len(hand.board) > 2 + _STREETS.index(street):
            check_one_board(hand, street)
        else:
            cards = read_shown(" ".join(betting["cards"]))
            hand.board += tuple(card for card in cards if card not in hand.board)
            hand.events.append(NEXT_STREET)
    for action in betting.get("actions") or ():
        kind, amount = action["action"].lower(), _cents(action.get("amount"))
        if kind in _ACTS:
            hand.events.append(
                (_ACTS[kind], names[action["player_id"]], amount, bool(action.get("is_allin")))
            )
        elif kind in ("add to pot", "added to pot"):
            hand.dropped += amount
        if action.get("cards"):
            hand.show(names[action["player_id"]], read_shown(" ".join(action["cards"])))


def _read_pot(hand: Hand, pot: Any, names: dict[Any, str]) -> None:
    hand.is_finished, hand.total = True, (hand.total or 0) + _cents(pot["amount"])
    hand.rake = (hand.rake or 0) + _cents(pot.get("rake")) + _cents(pot.get("jackpot"))
    for win in pot["player_wins"]:
        name, won = names[win["player_id"]], _cents(win.get("win_amount"))
        if cash_out := _cents(win.get("cashout_amount")):
            hand.sold_their_share.add(name)
            add_to(hand.from_house, name, cash_out)
            add_to(hand.summary_wins, name, won)
        elif won:
            hand.collected.append((name, won))


def _text(value: Any) -> str:
    if not isinstance(value, str | int):
        raise TypeError
    return str(value)


def _cents(amount: Any) -> int:
    if (
        not 0 <= (amount or 0) < _MOST_MONEY
        or abs(round(CENTS * (amount or 0)) - CENTS * (amount or 0)) > 0.01
    ):
        raise SkipError(
            Skip.UNREADABLE, f"{quote(str(amount))} is not an amount in whole hundredths."
        )
    return round(CENTS * float(amount or 0))

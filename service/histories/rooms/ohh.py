"""Open Hand History: one JSON object a hand. An action's amount is the chips added."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from service.histories import phrases
from service.histories.hand import (
    CENTS,
    CHIPS,
    Act,
    Event,
    Hand,
    Limit,
    Post,
    Skip,
    SkipError,
    add_to,
    unreadable,
)
from service.histories.room import Found, Room
from service.histories.words import read_shown
from service.poker.core.errors import quote
from service.poker.core.variants import MOST_PLAYERS, USUAL_RULES, Game

_NAME = "ohh"
_LIMITS = {"NL": Limit.NO_LIMIT, "PL": Limit.POT_LIMIT, "FL": Limit.FIXED_LIMIT}
_GAMES = {"Holdem": Game.HOLDEM, "Omaha": Game.OMAHA, "OmahaHiLo": Game.OMAHA_HI_LO}
_ACTS: dict[str, Act | Post] = {
    "post ante": Post.ANTE,
    "post sb": Post.SMALL_BLIND,
    "post bb": Post.BIG_BLIND,
    "post dead": Post.MISSED_BLIND,
    "post extra blind": Post.LATE_BLINDS,
    "straddle": Post.STRADDLE,
    "fold": Act.FOLD,
    "check": Act.CHECK,
    "call": Act.CALL,
    "bet": Act.BET,
    "raise": Act.BET,
}
_BESIDE_THE_POT = {"added chips", "add chips", "add to stack", "sits down", "stands up"}
_PLAY_MONEY = {"", "PM", "PPC", "T$", "XSC", "CHIPS", "PLAY"}
_MOST_MONEY, _MOST_PARTS, _LONGEST_TEXT = 1e13, 500, 200
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([^",}\n]{1,200})')
_SITE = re.compile(r'"site_name"\s*:\s*"([^"\n]{0,200})')


def find_objects(values: Sequence[Any]) -> Iterator[Found]:
    """For hands that came as JSON already, each with or without the outer `ohh`."""
    for value in values:
        ohh = value.get(_NAME, value) if isinstance(value, dict) else None
        number = ohh.get("game_number") if isinstance(ohh, dict) else None
        if isinstance(ohh, dict) and isinstance(number, str | int):
            key = f"{_NAME}#{number} {ohh.get('site_name')}"
            yield Found(_NAME, str(number)[:_LONGEST_TEXT], key, None, None, "", ohh)
        else:
            yield Found(_NAME, None, None, None, None, "", ohh)


def read(hand: Hand, found: Found) -> None:
    try:
        _read(hand, _parse(found.text) if found.text else found.context)
    except KeyError as missing:
        raise unreadable(f"It lacks the field or player {quote(str(missing.args[0]))}.") from None
    except (AttributeError, TypeError):
        raise unreadable("A part of it is not of the type that OHH gives.") from None


def _parse(text: str) -> Any:
    try:
        return json.JSONDecoder().raw_decode(text[text.index(":") + 1 :].lstrip())[0]
    except (ValueError, RecursionError) as error:
        code = Skip.INCOMPLETE if text.count("{") > text.count("}") else Skip.UNREADABLE
        raise SkipError(code, f"Its JSON is broken: {error}.") from None


def _read(hand: Hand, ohh: Any) -> None:
    hand.id, hand.site = _text(ohh["game_number"]), _text(ohh.get("site_name") or "")
    if ohh["game_type"] not in _GAMES:
        game = quote(_text(ohh["game_type"]))
        raise SkipError(Skip.UNSUPPORTED_GAME, f"{game} is not a game that is reviewed here.")
    hand.rules, limit = USUAL_RULES[_GAMES[ohh["game_type"]]], ohh.get("bet_limit") or {}
    hand.limit, hand.cap = (
        _LIMITS.get(limit.get("bet_type", "")),
        _cents(limit.get("bet_cap")) or None,
    )
    hand.tournament = (
        _text((ohh.get("tournament_info") or {}).get("tournament_number") or "") or None
    )
    currency = _text(ohh.get("currency") or "").upper()
    hand.play_for(
        CHIPS if currency in _PLAY_MONEY else currency,
        is_tournament=bool(ohh.get("tournament", hand.tournament)),
    )
    hand.played_at = _text(ohh.get("start_date_utc") or "") or None
    hand.zone = "UTC"
    hand.names_are_seats = "anonymous" in (
        _text(flag).lower() for flag in _listed(ohh.get("flags"))
    )
    hand.table = _text(ohh.get("table_name") or "") or None
    hand.big_blind, hand.button = _cents(ohh["big_blind_amount"]), _seat(ohh.get("dealer_seat"))

    players = _listed(ohh["players"])
    names = {player["id"]: _text(player["name"]) for player in players}
    hand.stacks = {names[player["id"]]: _cents(player["starting_stack"]) for player in players}
    if not len(players) == len(hand.stacks) <= MOST_PLAYERS:
        raise unreadable(f"It needs at most {MOST_PLAYERS} players, each named once.")
    seats = {names[player["id"]]: _seat(player.get("seat")) for player in players}
    hand.seats = {name: seat for name, seat in seats.items() if seat is not None}
    hand.hero = names.get(ohh.get("hero_player_id"))
    for betting in _listed(ohh["rounds"]):
        _read_round(hand, betting, names)
    for pot in _listed(ohh.get("pots")):
        _read_pot(hand, pot, names)


def _read_round(hand: Hand, betting: Any, names: dict[Any, str]) -> None:
    street, hand.was_dealt = betting["street"].lower(), True
    if street in phrases.BOARD_CARDS:
        if len(hand.board) >= phrases.BOARD_CARDS[street]:
            phrases.run_again(hand, street)
        else:
            cards = read_shown(" ".join(betting["cards"]))
            new = tuple(card for card in cards if card not in hand.board)
            phrases.deal_board(hand, street, hand.board + new)
    for action in _listed(betting.get("actions")):
        kind, amount = action["action"].lower(), _cents(action.get("amount"))
        if kind in _ACTS:
            _add_event(hand, _ACTS[kind], names[action["player_id"]], amount, action)
        elif kind in ("add to pot", "added to pot"):
            hand.dropped += amount
        elif amount and kind not in _BESIDE_THE_POT:
            raise unreadable(f"The action {quote(kind)} is not understood, and has an amount.")
        if action.get("cards"):
            note = hand.deal if kind == "dealt cards" else hand.show
            note(names[action["player_id"]], read_shown(" ".join(action["cards"])))


def _add_event(hand: Hand, act: Act | Post, name: str, amount: int, action: Any) -> None:
    if act in (Post.STRADDLE, Post.LATE_BLINDS):
        blinds = (Post.SMALL_BLIND, Post.BIG_BLIND, Post.STRADDLE)
        before = [e.amount for e in hand.events if e.player == name and e.act in blinds]
        if act is Post.STRADDLE:  # which the replay takes as a total
            amount += sum(before[-1:])
        elif before:
            act = Post.TOP_UP
    hand.events.append(Event(act, name, amount, bool(action.get("is_allin"))))


def _read_pot(hand: Hand, pot: Any, names: dict[Any, str]) -> None:
    hand.is_finished, hand.total = True, (hand.total or 0) + _cents(pot["amount"])
    hand.rake = (hand.rake or 0) + _cents(pot.get("rake")) + _cents(pot.get("jackpot"))
    for win in _listed(pot["player_wins"]):
        name, won = names[win["player_id"]], _cents(win.get("win_amount"))
        if bonus := _cents(win.get("bonus_amount")):
            hand.bonuses += ((name, bonus),)
        if cash_out := _cents(win.get("cashout_amount")):
            hand.sold_their_share += (name,) * (name not in hand.sold_their_share)
            hand.side_deals.append((name, cash_out))
            add_to(hand.summary_wins, name, won)
        elif won:
            hand.collected.append((name, won))


def _listed(value: Any) -> Any:
    if len(value or ()) > _MOST_PARTS:
        raise unreadable(f"One of its lists has over {_MOST_PARTS} items.")
    return value or ()


def _seat(value: Any) -> int | None:
    return value if isinstance(value, int) and 0 <= value < 100 else None


def _text(value: Any) -> str:
    if not isinstance(value, str | int):
        raise TypeError
    return str(value)[:_LONGEST_TEXT]


def _cents(amount: Any) -> int:
    if (
        not 0 <= (amount or 0) < _MOST_MONEY
        or abs(round(CENTS * (amount or 0)) - CENTS * (amount or 0)) > 0.01
    ):
        raise SkipError(
            Skip.UNREADABLE, f"{quote(str(amount))} is not an amount in whole hundredths."
        )
    return round(CENTS * float(amount or 0))


def _identify(_: re.Match[str], text: str) -> tuple[str | None, str | None]:
    number, site = _NUMBER.search(text), _SITE.search(text)
    if not number:
        return None, None
    return number[1].strip(), f"{number[1].strip()} {site and site[1]}"


# Other keys may stand before "ohh".
_STARTS = (re.compile(r'\{\s{0,40}"ohh"\s{0,9}:'), re.compile(r'"ohh"\s{0,9}:'))
ROOM = Room(
    _NAME,
    "Open Hand History",
    read,
    ('"ohh"',),
    _STARTS,
    may_start_within_a_line=True,
    identify=_identify,
)

"""Hold a replayed hand against the room's own totals.

Rooms differ in whether an uncalled bet is printed, counted in the total or "collected", and in
whether the total is before rake. Each way is tried, and one must come out to the last coin.
"""

from dataclasses import replace
from itertools import compress, repeat
from operator import add
from typing import NamedTuple

from service.histories.hand import Hand, Skip, SkipError, money
from service.histories.replay import Betting, Round, replay, unbalanced
from service.histories.words import read_shown
from service.poker.core.card_reader import check_cards
from service.poker.core.errors import InputError, quote
from service.poker.core.variants import BOARD_SIZE
from service.poker.money.pots import matched

_LARGEST_RAKE = 8  # one part in this many, where a room does not print it


class Played(NamedTuple):
    """A hand that balances. Lists go by seat."""

    hand: Hand
    players: list[str]
    big_blind: int
    cards: list[int]  # masks; 0 unless all are known
    rounds: list[Round]
    put_in: list[int]  # without an uncalled bet
    staked: list[int]  # the same without dead blinds
    dead_money: int  # dead blinds, and what the house dropped in
    won: list[int]
    rake: int

    @property
    def pot(self) -> int:
        return sum(self.put_in) + self.hand.dropped


def play(hand: Hand) -> Played:
    if not hand.is_finished:
        raise SkipError(Skip.INCOMPLETE, "It stops before the room says who won.")
    if not hand.was_dealt:
        raise SkipError(Skip.CANCELLED, "No cards were dealt.")
    try:
        return _settle(hand, replay(hand, extra_blinds_are_live=False))
    except SkipError as first_fault:
        try:
            return _settle(hand, replay(hand, extra_blinds_are_live=True))
        except SkipError:
            raise first_fault from None


def _settle(hand: Hand, betting: Betting) -> Played:
    players, big_blind, dead, rounds = betting
    if len(players) < 2 or not big_blind:
        raise SkipError(Skip.UNREADABLE, "It lacks the seats of two players, or the blinds.")
    cards = _known_cards(hand, betting)
    staked, live = rounds[-1].staked, rounds[-1].live
    in_pots, dead_money = matched(staked), sum(dead) + hand.dropped
    put_in = list(map(add, in_pots, dead))
    uncalled = players[staked.index(max(staked))], sum(staked) - sum(in_pots)
    won, rake = _winnings(hand, players, sum(in_pots) + dead_money, *uncalled)
    for seat in compress(range(len(won)), won):
        within_reach = dead_money + sum(map(min, in_pots, repeat(in_pots[seat])))
        if seat not in live or not 0 < won[seat] <= within_reach:
            name = quote(players[seat])
            raise unbalanced(f"{name} collects {money(won[seat])}, but cannot win that.")
    if not live or not (any(won) or hand.sold_their_share or not sum(put_in)):
        raise unbalanced("Nobody wins the pot.")
    return Played(hand, players, big_blind, cards, rounds, put_in, in_pots, dead_money, won, rake)


def _known_cards(hand: Hand, betting: Betting) -> list[int]:
    masks, seen, twice = [0] * len(betting.players), _check_board(hand, betting.rounds[-1]), 0
    for name, cards in hand.cards.items():
        if len(cards) > hand.rules.hole_cards:
            if len(cards) not in hand.rules.game.hand_sizes:
                fault = f"A player has {len(cards)} cards in {hand.rules.game}."
                raise SkipError(Skip.UNREADABLE, fault)
            hand.rules = replace(hand.rules, hole_cards=len(cards))  # not every room names the size
        mask = masks[betting.players.index(name)] = _checked_mask(cards, hand)
        seen, twice = seen | mask, twice | (seen & mask)
    # A card in two places does the money no harm, but nothing is worked out from such a hand.
    size = hand.rules.hole_cards
    return [mask if mask and mask.bit_count() == size and not mask & twice else 0 for mask in masks]


def _check_board(hand: Hand, last: Round) -> int:
    """Returns its mask."""
    size = last.street.board_cards
    if len(hand.board) < size:
        hand.board = read_shown(hand.summary_board)[:size] or hand.board
    if len(hand.board) != size:
        fault = f"Its {last.street} has a board of {len(hand.board)} cards."
        raise SkipError(Skip.UNREADABLE, fault)
    if len(last.live) > 1 and size < BOARD_SIZE:
        fault = f"It stops on the {last.street}, with {len(last.live)} players still in."
        raise SkipError(Skip.INCOMPLETE, fault)
    return _checked_mask(hand.board, hand)


def _checked_mask(cards: tuple[int, ...], hand: Hand) -> int:
    try:
        return check_cards(cards, hand.rules.game)
    except InputError as fault:
        raise SkipError(Skip.UNREADABLE, fault.detail) from None


def _winnings(
    hand: Hand, players: list[str], pot: int, owner: str, uncalled: int
) -> tuple[list[int], int]:
    """What each player takes from the pot, and the rake. The uncalled bet is the owner's."""
    paid = dict.fromkeys(players, 0)
    for name, amount in (*hand.collected, *hand.returned.items()):
        if name not in paid:
            raise unbalanced(f"{quote(name)} is paid, but is not in the hand.")
        paid[name] += amount
    # A bet that is printed as returned is in `paid` once, or twice if it is also collected.
    copies = [1, 2] if hand.returned else [0, 1]
    if len(hand.collected) > 1 and (owner, uncalled) in hand.collected:
        copies.reverse()
    unpaid = pot - sum(paid.values())
    if unpaid + copies[1] * uncalled == (hand.rake or 0):
        copies.reverse()
    for times in copies:
        rake = _rake_within(unpaid + times * uncalled, hand, pot)
        if rake is not None and _fits_total(hand, pot, uncalled, rake):
            paid[owner] -= times * uncalled
            return list(paid.values()), rake
    printed = {
        "collected": sum(amount for _, amount in hand.collected),
        "rake": hand.rake,
        "in all": hand.total,
    }
    figures = ", ".join(
        f"{money(amount)} {what}" for what, amount in printed.items() if amount is not None
    )
    raise unbalanced(
        f"The bets make {money(pot)}, and {money(uncalled)} uncalled. The room has {figures}."
    )


def _rake_within(shortfall: int, hand: Hand, pot: int) -> int | None:
    """None unless the rake accounts for the chips that nobody collects."""
    if hand.rake is None:
        most = 0 if hand.is_tournament else -(-pot // _LARGEST_RAKE)
        return shortfall if 0 <= shortfall <= most else None
    if shortfall == hand.rake:
        return shortfall
    kept = sum(hand.summary_wins.get(name, 0) for name in hand.sold_their_share)
    return hand.rake if shortfall - hand.rake == kept else None


def _fits_total(hand: Hand, pot: int, uncalled: int, rake: int) -> bool:
    if hand.total is None or hand.total == pot:
        return True
    before_rake = (pot, pot + uncalled, pot + uncalled - sum(hand.returned.values()))
    totals = (gross - taken for gross in before_rake for taken in (0, rake))
    return any(abs(total - hand.total) <= hand.total_rounding for total in totals)

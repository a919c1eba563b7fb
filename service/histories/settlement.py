"""Hold a replayed hand against the room's own totals.

Rooms differ in whether an uncalled bet is printed, counted in the total or "collected", and in
whether the total is before rake. Each way is tried, and one must come out to the last coin.
"""

from dataclasses import replace
from typing import NamedTuple

from service.histories.hand import Hand, Skip, SkipError, money
from service.histories.replay import Betting, Round, replay, unbalanced
from service.poker.core.card_reader import check_cards
from service.poker.core.cards import mask_of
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
    in_pots = matched(rounds[-1].staked)
    unmatched = [staked - chips for staked, chips in zip(rounds[-1].staked, in_pots, strict=True)]
    put_in = [chips + its_dead for chips, its_dead in zip(in_pots, dead, strict=True)]
    won, rake = _winnings(hand, players, sum(put_in) + hand.dropped, unmatched)
    dead_money = sum(dead) + hand.dropped
    for seat, amount in enumerate(won):
        if amount and (
            seat not in rounds[-1].live
            or not 0 < amount <= dead_money + sum(min(chips, in_pots[seat]) for chips in in_pots)
        ):
            raise unbalanced(
                f"{quote(players[seat])} collects {money(amount)}, but cannot win that."
            )
    if not rounds[-1].live or not (any(won) or hand.sold_their_share or not sum(put_in)):
        raise unbalanced("Nobody wins the pot.")
    return Played(hand, players, big_blind, cards, rounds, put_in, in_pots, dead_money, won, rake)


def _known_cards(hand: Hand, betting: Betting) -> list[int]:
    last, most_shown = betting.rounds[-1], max(map(len, hand.cards.values()), default=0)
    if most_shown > hand.rules.hole_cards and most_shown in hand.rules.game.hand_sizes:
        hand.rules = replace(hand.rules, hole_cards=most_shown)  # not every room names the size
    if most_shown > hand.rules.hole_cards:
        raise SkipError(Skip.UNREADABLE, f"A player has {most_shown} cards in {hand.rules.game}.")
    if len(hand.board) < last.street.board_cards:
        hand.board = hand.summary_board[: last.street.board_cards] or hand.board
    try:
        for cards in (hand.board, *hand.cards.values()):
            check_cards(cards, hand.rules.game)
    except InputError as fault:
        raise SkipError(Skip.UNREADABLE, fault.detail) from None
    if len(hand.board) != last.street.board_cards:
        raise SkipError(
            Skip.UNREADABLE, f"Its {last.street} has a board of {len(hand.board)} cards."
        )
    if len(last.live) > 1 and len(hand.board) < BOARD_SIZE:
        raise SkipError(
            Skip.INCOMPLETE,
            f"It stops on the {last.street}, with {len(last.live)} players still in.",
        )
    # A card in two places does the money no harm, but nothing is worked out from such a hand.
    seen, twice = mask_of(hand.board), 0
    masks = [mask_of(hand.cards.get(name, ())) for name in betting.players]
    for mask in masks:
        seen, twice = seen | mask, twice | (seen & mask)
    return [
        mask if mask.bit_count() == hand.rules.hole_cards and not mask & twice else 0
        for mask in masks
    ]


def _winnings(
    hand: Hand, players: list[str], pot: int, unmatched: list[int]
) -> tuple[list[int], int]:
    """What each player takes from the pot, and the rake."""
    paid = dict.fromkeys(players, 0)
    for name, amount in (*hand.collected, *hand.returned.items()):
        if name not in paid:
            raise unbalanced(f"{quote(name)} is paid, but is not in the hand.")
        paid[name] += amount
    uncalled = sum(unmatched)
    owner = players[unmatched.index(uncalled)]
    # A bet that is printed as returned is in `paid` once, or twice if it is also collected.
    copies = [1, 2] if hand.returned else [0, 1]
    if len(hand.collected) > 1 and (owner, uncalled) in hand.collected:
        copies.reverse()
    shortfalls = [(pot + times * uncalled - sum(paid.values()), times) for times in copies]
    for shortfall, times in sorted(shortfalls, key=lambda each: each[0] != (hand.rake or 0)):
        rake = _rake_within(shortfall, hand, pot)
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
    kept = sum(hand.summary_wins.get(name, 0) for name in hand.sold_their_share)
    return hand.rake if shortfall - hand.rake in (0, kept) else None


def _fits_total(hand: Hand, pot: int, uncalled: int, rake: int) -> bool:
    if hand.total is None:
        return True
    before_rake = (pot, pot + uncalled, pot + uncalled - sum(hand.returned.values()))
    totals = (gross - taken for gross in before_rake for taken in (0, rake))
    return any(abs(total - hand.total) <= hand.total_rounding for total in totals)

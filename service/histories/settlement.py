"""Check a replayed hand against all that the room says of it: its board, totals and payouts.

Rooms differ in whether an uncalled bet is printed, counted in the total or "collected", and in
whether the total is before rake. Each way is tried, and one must come out to the last cent.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress, repeat
from operator import add

from service.histories.hand import Hand, Kind, Skip, SkipError, money, unbalanced, unreadable
from service.histories.positions import Seating, find_seating
from service.histories.replay import Replay, Round
from service.poker.betting.situation import Action
from service.poker.core.card_reader import check_cards
from service.poker.core.errors import InputError, quote
from service.poker.core.variants import BOARD_SIZE
from service.poker.money.pots import matched

_RAKE_DECIMALS = 6
_LARGEST_RAKE = 8  # one part in this many, where a room does not print it


@dataclass(slots=True)
class Played:
    """A hand that balances. Lists go by seat, which is a place in `players`."""

    hand: Hand
    players: list[str]  # those dealt in
    seating: Seating
    big_blind: int
    cards: list[int]  # masks; 0 unless all are known
    actions: list[Action]
    rounds: list[Round]
    put_in: list[int]  # without an uncalled bet
    staked: list[int]  # the same without dead blinds
    dead_money: int  # dead blinds, and what the house dropped in
    won: list[int]
    net: list[int]  # with cash-outs, insurance and bonuses
    rake: int

    @property
    def pot(self) -> int:
        return sum(self.put_in) + self.hand.dropped

    @property
    def rake_rate(self) -> Fraction:
        return round(Fraction(self.rake, self.pot), _RAKE_DECIMALS)


def play(hand: Hand) -> Played:
    """Replay and settle a hand. Raises `SkipError` unless everything in it agrees."""
    if not hand.is_finished:
        raise SkipError(Skip.INCOMPLETE, "It stops before the room says who won.")
    if not hand.was_dealt:
        raise SkipError(Skip.CANCELLED, "No cards were dealt.")
    took_part = {event.player for event in hand.events} | hand.cards.keys()
    players = [name for name in hand.stacks if name in took_part]
    if len(players) < 2:
        raise unreadable("It has fewer than two players.")
    seating = find_seating(hand, players)
    try:
        return _settle(hand, players, seating, extra_blinds_are_live=False)
    except SkipError as first_fault:
        try:
            return _settle(hand, players, seating, extra_blinds_are_live=True)
        except SkipError:
            raise first_fault from None


def _settle(
    hand: Hand, players: list[str], seating: Seating, *, extra_blinds_are_live: bool
) -> Played:
    replay = Replay(hand, players, seating, extra_blinds_are_live=extra_blinds_are_live)
    if not replay.big_blind:
        raise unreadable("It does not give the blinds.")
    actions, last = list(replay.actions()), replay.rounds[-1]
    cards = _known_cards(hand, players, _checked_board(hand, last))
    staked, dead_money = matched(last.staked), sum(replay.dead) + hand.dropped
    put_in = list(map(add, staked, replay.dead))
    owner, uncalled = players[last.staked.index(max(last.staked))], sum(last.staked) - sum(staked)
    pot = sum(staked) + dead_money
    written_pot = pot - hand.dropped * hand.pays_drop_unseen
    won, rake = _winnings(hand, players, written_pot, owner, uncalled)
    if hand.pays_drop_unseen:
        _pay_drop(hand.dropped, won, staked)
    for seat in compress(range(len(won)), won):
        within_reach = dead_money + sum(map(min, staked, repeat(staked[seat])))
        if seat not in last.live or not 0 < won[seat] <= within_reach:
            name = quote(players[seat])
            raise unbalanced(f"{name} collects {money(won[seat])}, but cannot win that.")
    if not last.live or not (any(won) or hand.sold_their_share or not sum(put_in)):
        raise unbalanced("Nobody wins the pot.")
    net = [prize - paid for prize, paid in zip(won, put_in, strict=True)]
    if hand.side_deals or hand.announced_deals:
        _check_side_deals(hand, [players[seat] for seat in last.live], pot)
    for name, amount in (*hand.side_deals, *hand.bonuses):
        if name not in players:
            raise unbalanced(f"{quote(name)} is paid, but is not in the hand.")
        net[players.index(name)] += amount
    return Played(
        hand, players, seating, replay.big_blind, cards, actions, replay.rounds,
        put_in, staked, dead_money, won, net, rake,
    )  # fmt: skip


def _pay_drop(dropped: int, won: list[int], staked: list[int]) -> None:
    """It goes with the main pot. The shortest winner's part of that tells how many share it."""
    winners = sorted(compress(range(len(won)), won), key=lambda seat: (staked[seat], -won[seat]))
    if winners:
        main_pot = sum(min(chips, staked[winners[0]]) for chips in staked)
        sharing = winners[: max(1, round(main_pot / won[winners[0]]))]
        for place, seat in enumerate(reversed(sharing)):
            won[seat] += (dropped + place) // len(sharing)


def _check_side_deals(hand: Hand, live: Sequence[str], pot: int) -> None:
    dealers = [name for name, _ in hand.side_deals]
    for name in hand.announced_deals:
        if name not in dealers:
            raise unbalanced(f"{quote(name)} cashes out or insures, but no line gives the amount.")
    for name, amount in hand.side_deals:
        offers = max(1, hand.announced_deals.count(name))  # a deal may be offered on each street
        if hand.side_deals.count((name, amount)) > offers or hand.sold_their_share.count(name) > 1:
            raise unbalanced(f"{quote(name)} cashes out or insures twice.")
        if len(live) < 2 or name not in live or abs(amount) > pot:
            raise unbalanced(f"{quote(name)} has no all-in to cash out or insure for that much.")


def _known_cards(hand: Hand, players: list[str], board: int) -> list[int]:
    masks, seen, twice = [0] * len(players), board, 0
    for name, cards in hand.cards.items():
        if len(cards) > hand.rules.hole_cards:
            if len(cards) not in hand.rules.game.hand_sizes:
                raise unreadable(f"A player has {len(cards)} cards in {hand.rules.game}.")
            hand.rules = replace(hand.rules, hole_cards=len(cards))  # not every room names the size
        mask = masks[players.index(name)] = _checked_mask(cards, hand)
        seen, twice = seen | mask, twice | (seen & mask)
    # A card in two places does the money no harm, but nothing is worked out from such a hand.
    size = hand.rules.hole_cards
    return [mask if mask and mask.bit_count() == size and not mask & twice else 0 for mask in masks]


def _checked_board(hand: Hand, last: Round) -> int:
    """Check the board against the streets played and the summary, and return it as a mask."""
    size, in_summary = last.street.board_cards, hand.summary_board
    if in_summary and set(in_summary) != set(hand.board):
        if len(in_summary) != size or not set(hand.board) <= set(in_summary):
            raise unreadable("The board in its summary is not the one that was dealt.")
        if len(hand.board) < size:  # a street's line lacks its card
            hand.board = in_summary
    if len(hand.board) != size:
        raise unreadable(f"Its {last.street} has a board of {len(hand.board)} cards.")
    if len(last.live) > 1 and size < BOARD_SIZE:
        fault = f"It stops on the {last.street}, with {len(last.live)} players still in."
        raise SkipError(Skip.INCOMPLETE, fault)
    return _checked_mask(hand.board, hand)


def _checked_mask(cards: tuple[int, ...], hand: Hand) -> int:
    try:
        return check_cards(cards, hand.rules.game)
    except InputError as fault:
        raise unreadable(fault.detail) from None


def _winnings(
    hand: Hand, players: list[str], pot: int, owner: str, uncalled: int
) -> tuple[list[int], int]:
    """Return what each player takes from the pot, and the rake. The uncalled bet is the owner's."""
    paid = dict.fromkeys(players, 0)
    for name, amount in (*hand.collected, *hand.returned.items()):
        if name not in paid:
            raise unbalanced(f"{quote(name)} is paid, but is not in the hand.")
        paid[name] += amount
    for name, amount in hand.returned.items():
        if amount and (name != owner or amount < uncalled):
            raise unbalanced(f"{quote(name)} takes back {money(amount)}, which was not uncalled.")
    for name in hand.summary_wins:
        if not (paid.get(name) or name in hand.sold_their_share) and hand.summary_wins[name]:
            raise unbalanced(f"The summary says that {quote(name)} won, but another is paid.")
    unpaid = pot - sum(paid.values())
    for times in _times_uncalled_is_paid(hand, owner, uncalled, unpaid):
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


def _times_uncalled_is_paid(hand: Hand, owner: str, uncalled: int, unpaid: int) -> Sequence[int]:
    """Return how often the payouts may hold the uncalled bet, the likelier first."""
    if hand.returned:
        return (1, 2)
    has_a_line_of_its_own = len(hand.collected) > 1 and (owner, uncalled) in hand.collected
    is_in_winnings = hand.collects_uncalled or unpaid + uncalled == (hand.rake or 0)
    return (1, 0) if has_a_line_of_its_own or is_in_winnings else (0, 1)


def _rake_within(shortfall: int, hand: Hand, pot: int) -> int | None:
    """Return the rake, or None unless it accounts for the chips that nobody collects."""
    if hand.rake is None:
        most = 0 if hand.kind is Kind.TOURNAMENT else -(-pot // _LARGEST_RAKE)
        return shortfall if 0 <= shortfall <= most else None
    if shortfall in (hand.rake, hand.rake - hand.tax):
        return shortfall
    if not hand.sold_their_share or shortfall < hand.rake:
        return None
    # The house keeps what a player wins who cashed out. Not every room says how much that is.
    kept = sum(hand.summary_wins.get(name, 0) for name in hand.sold_their_share)
    return hand.rake if shortfall - hand.rake == kept or not hand.summary_wins else None


def _fits_total(hand: Hand, pot: int, uncalled: int, rake: int) -> bool:
    if hand.total is None or hand.total == pot:
        return True
    before_rake = (pot, pot + uncalled, pot + uncalled - sum(hand.returned.values()))
    totals = (gross - taken for gross in before_rake for taken in (0, rake))
    return any(abs(total - hand.total) <= hand.total_rounding for total in totals)

"""What each player can expect from an all-in, pot by pot."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.errors import InputError
from service.poker.core.tally import Options
from service.poker.core.variants import Rules
from service.poker.money.pots import Chips, make_pots, matched
from service.poker.money.rake import Rake
from service.queries.engines import engine_for
from service.queries.equity import find_equity
from service.workspace.work import Workspace


class KnownCards(NamedTuple):
    rules: Rules
    hands: Sequence[int]  # by seat; 0 for a player who folded
    board: int
    dead: int = 0


class ValuedPot(NamedTuple):
    amount: Fraction | float  # before rake
    rake: Fraction | float
    eligible: list[int]
    equities: list[float]


class Expectation(NamedTuple):
    returned: Fraction | float
    expected_winnings: float
    ev: float


class AllIn(NamedTuple):
    pots: list[ValuedPot]
    players: list[Expectation]


def value_all_in(
    workspace: Workspace,
    showdown: KnownCards,
    put_in: Sequence[Chips],
    dead_money: Chips,
    rake: Rake | Chips,
) -> AllIn:
    """`rake` is a rule, or the amount that was taken."""
    in_pots = matched(put_in)
    total = dead_money + sum(in_pots)
    taken = rake.of(Fraction(total)) if isinstance(rake, Rake) else rake
    if taken > total:
        raise InputError(f"Must be at most the pots' {float(total):.15g}.", "rake", "amount")
    live = [seat for seat, hand in enumerate(showdown.hands) if hand]
    pots = [
        ValuedPot(amount, taken * amount / total, seats, pot_equities(workspace, showdown, seats))
        for amount, seats in make_pots(in_pots, live, dead_money)
    ]
    winnings = [0.0] * len(put_in)
    for pot in pots:
        for seat, equity in zip(pot.eligible, pot.equities, strict=True):
            winnings[seat] += equity * float(pot.amount - pot.rake)
    players = [
        Expectation(offered - paid, won, won - float(paid))
        for offered, paid, won in zip(put_in, in_pots, winnings, strict=True)
    ]
    return AllIn(pots, players)


def pot_equities(
    workspace: Workspace, showdown: KnownCards, eligible: Sequence[int]
) -> list[float]:
    """Live hands that cannot win this pot stay out of the deck."""
    if len(eligible) == 1:
        return [1.0]
    rules, hands, board, dead = showdown
    players = [engine_for(rules).named(hands[seat]) for seat in eligible]
    dead |= sum(hand for seat, hand in enumerate(hands) if seat not in eligible)
    found = find_equity(workspace, rules, players, board, dead, Options())
    return [player.equity for player in found.players]

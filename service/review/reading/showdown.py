"""Check that the best hand was paid, and value an all-in."""

from collections.abc import Sequence

from service.histories.hand import money, unbalanced
from service.histories.settlement import Played
from service.poker.core.cards import mask_of
from service.poker.core.errors import quote
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import Street
from service.poker.holdem.equity.named import shares_by_dealing
from service.poker.money.pots import make_pots
from service.queries.all_in import AllIn, KnownCards, pot_equities, value_all_in
from service.workspace.work import Workspace

_ODD_CHIP = 100  # cents: a pot that does not divide leaves a winner up to a whole chip ahead


def known_cards(played: Played, live: Sequence[int], street: Street) -> KnownCards:
    hands = [cards if seat in live else 0 for seat, cards in enumerate(played.cards)]
    return KnownCards(played.hand.rules, hands, mask_of(played.hand.board[: street.board_cards]))


def shares_of_pot(workspace: Workspace, cards: KnownCards, seats: Sequence[int]) -> list[float]:
    """Return the equities of those seats. Other live hands stay out of the deck."""
    if cards.rules.game.is_omaha or not cards.board:
        return pot_equities(workspace, cards, seats)
    hands = [cards.hands[seat] for seat in seats]
    return shares_by_dealing(cards.rules, hands, cards.board, sum(cards.hands) - sum(hands))


def check_winners(workspace: Workspace, played: Played) -> None:
    """Raise `SkipError` if the pot was paid to a hand that lost.

    A hand that won nothing has lost if it is unknown, or was mucked. Nobody can muck an all-in.
    """
    hand, live, won = played.hand, played.rounds[-1].live, played.won
    mucked = () if played.rounds[-1].ends_the_betting else hand.mucked
    shown = [s for s in live if played.cards[s] and (won[s] or played.players[s] not in mucked)]
    if len(shown) < 2 or hand.is_run_again or any(won[s] for s in live if s not in shown):
        return
    cards = known_cards(played, shown, Street.RIVER)
    due, slack = dict.fromkeys(shown, 0.0), 0
    for amount, eligible in make_pots(played.staked, shown, played.dead_money):
        shares = _shares_at_showdown(workspace, cards, eligible)
        for seat, share in zip(eligible, shares, strict=True):
            due[seat] += amount * share
        if max(shares) < 1:  # the smallest chip is at most a big blind
            slack += max(min(_ODD_CHIP, played.big_blind), played.big_blind // 2) * len(eligible)
    for seat in shown:
        if won[seat] > due[seat] + slack * bool(due[seat]) + 0.5:
            name, paid = quote(played.players[seat]), money(won[seat])
            raise unbalanced(
                f"{name} collects {paid}, but their cards win {money(round(due[seat]))}."
            )


def _shares_at_showdown(workspace: Workspace, cards: KnownCards, seats: list[int]) -> list[float]:
    if cards.rules.game.is_omaha:
        return pot_equities(workspace, cards, seats)
    strength_of = evaluator_for(cards.rules).strength
    strengths = [strength_of(cards.hands[seat] | cards.board) for seat in seats]
    best = max(strengths)
    return [(strength == best) / strengths.count(best) for strength in strengths]


def value_of_all_in(workspace: Workspace, played: Played) -> tuple[Street, AllIn] | None:
    """Return None unless the betting ended before the river, with every live hand known."""
    last = played.rounds[-1]
    if len(last.live) < 2 or not (
        last.ends_the_betting and all(played.cards[s] for s in last.live)
    ):
        return None
    street = next(r.street for r in played.rounds if r.ends_the_betting and r.live == last.live)
    if street is Street.RIVER:
        return None
    cards = known_cards(played, last.live, street)
    return street, value_all_in(workspace, cards, played.staked, played.dead_money, played.rake)


def expected_nets(played: Played, all_in: tuple[Street, AllIn] | None) -> Sequence[float]:
    """Return each seat's net, with an all-in taken at its value."""
    if all_in is None:
        return played.net
    nets: list[float] = [*played.net]
    for seat in played.rounds[-1].live:
        nets[seat] = all_in[1].players[seat].expected_winnings - played.put_in[seat]
        nets[seat] += sum(
            gain for name, gain in played.hand.bonuses if name == played.players[seat]
        )
    return nets

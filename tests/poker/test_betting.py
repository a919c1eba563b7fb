"""The betting state, against the replay of hand histories and against pokerkit."""

import doctest
import random

import pokerkit
import pytest

from service.poker.betting import state
from service.poker.betting.situation import Move
from service.poker.betting.sizes import StreetSizes, pot_shares
from service.poker.betting.state import CALL, FOLD, BettingState, Blinds
from service.poker.betting.tree import grow
from tests.support.histories import read
from tests.support.table import Table


def test_the_example_runs():
    assert doctest.testmod(state) == (0, 3)


def test_the_big_blind_has_its_option_and_a_raise_opens_the_betting_again():
    limped = BettingState.dealt([50] * 3, Blinds(1, 2)).after(CALL).after(FOLD)
    assert (limped.seat, limped.to_call, limped.pot, limped.least_total) == (2, 0, 5, 4)
    raised = limped.after(limped.raise_by(1))
    assert (raised.waiting, raised.to_call, raised.after(CALL).is_over) == ((0,), 5, True)


def test_a_short_all_in_does_not_reopen_the_betting():
    hand = BettingState.dealt([100, 13, 100], Blinds(1, 2))
    hand = hand.after(hand.raise_to(10))
    hand = hand.after(hand.raise_to(13))
    assert (hand.can_raise, hand.after(CALL).seat, hand.after(CALL).can_raise) == (True, 0, False)


def test_a_tree_can_start_in_the_middle_of_a_line():
    opening = BettingState.opening(state.Street.TURN, 10, (90, 90))
    menu, bet = StreetSizes(pot_shares(0.5), pot_shares(1), 2).plays_at, opening.raise_by(0.5)
    assert grow(opening.after(bet), menu, 99) == grow(opening, menu, 99).child(bet)


def any_play(rng, now):
    raises = [now.raise_to(round(now.raise_by(share).total)) for share in (0, 0.5, 1, 50)]
    return rng.choice([*now.passive_plays(), now.passive_plays()[-1]] * 2 + raises * now.can_raise)


def any_table(seed):
    rng = random.Random(seed)
    stacks = [rng.choice([260, 330, 700, 1500, 9000]) for _ in range(2 + seed % 8)]
    return Table(seed, stacks, Blinds(50, 100, rng.choice([0, 10]))), stacks


@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
@pytest.mark.parametrize("seeds", [range(start, start + 40) for start in range(0, 160, 40)])
def test_pokerkit_agrees_at_every_turn(seeds):
    for seed in seeds:
        table, stacks = any_table(seed)
        ante = stacks[-1] - table.state.stacks[-1] - 100
        seats = table.state.live  # its seats go in the order of acting after the flop
        peer = pokerkit.NoLimitTexasHoldem.create_state(
            tuple(pokerkit.Automation), True, int(ante), (50, 100), 100,
            [stacks[seat] for seat in seats], len(seats), mode=pokerkit.Mode.CASH_GAME,
        )  # fmt: skip
        while not (now := table.state).is_over:
            assert (seats[peer.actor_index], peer.total_pot_amount) == (now.seat, now.pot)
            assert (peer.checking_or_calling_amount, peer.stacks) == (
                now.to_call,
                [now.stacks[seat] for seat in seats],
            )
            assert peer.can_complete_bet_or_raise_to() == now.can_raise, seed
            if now.can_raise:
                assert peer.min_completion_betting_or_raising_to_amount == now.least_total
            table.play(play := any_play(table.rng, now))
            if play.total:
                peer.complete_bet_or_raise_to(int(play.total))
            else:
                peer.fold() if play is FOLD else peer.check_or_call()
        assert not peer.status or peer.checking_or_calling_amount == 0


def test_the_replay_of_a_history_meets_the_same_states():
    for seed in range(200):
        table, _ = any_table(seed)
        while not table.state.is_over:
            table.play(any_play(table.rng, table.state))
        [hand] = read(table.text())
        replayed = [each for each in hand.actions if each.move is not Move.POST]
        assert [figures_of(each, 1) for each in replayed] == [
            figures_of(each, hand.big_blind // 100) for each in table.actions
        ]


def figures_of(action, unit):
    amounts = [unit * each for each in (action.amount, action.to_call, action.invested)]
    return (
        action.street,
        action.seat,
        action.move,
        action.raises,
        action.raiser,
        [*action.live],
        amounts,
    )

import doctest

from service.poker.betting import state
from service.poker.betting.state import CALL, FOLD, BettingState
from service.poker.solvers.postflop.tree import Sizes, grow


def test_the_example_runs():
    assert doctest.testmod(state) == (0, 3)


def test_the_big_blind_has_its_option_and_a_raise_opens_the_betting_again():
    limped = BettingState.after_blinds(2, [50] * 3).after(CALL).after(FOLD)
    assert (limped.seat, limped.to_call, limped.pot, limped.least_total) == (1, 0, 5, 4)
    raised = limped.after(limped.raise_by(1))
    assert (raised.waiting, raised.to_call, raised.after(CALL).is_over) == ((2,), 5, True)


def test_a_tree_can_start_in_the_middle_of_a_line():
    opening, sizes = BettingState.opening(state.Street.TURN, 10, (90, 90)), Sizes((0.5,), (1,), 2)
    bet = opening.raise_by(0.5)
    assert grow(opening.after(bet), sizes, 99) == grow(opening, sizes, 99).child(bet)

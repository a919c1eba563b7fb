"""The estimate of what a call realizes: the spots that it learns from, its fit and its error."""

import numpy as np
import pytest
from numpy.random import RandomState

from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.holdem.holes import HOLE_MASKS
from service.poker.solvers.realization import fitted_realization
from service.training.realization.examples import solve_examples
from service.training.realization.fitting import fit_realization, score
from service.training.realization.spots import deal_asked_spot, deal_played_spot

UNFITTED_SEEDS = {deal_asked_spot: 1_100_000, deal_played_spot: 3_100_000}


def solved_turns(deal, first, count):
    seeds = range(first, first + count)
    return [
        each for seed in seeds for each in solve_examples(seed, deal, Street.TURN, is_exact=True)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("deal", UNFITTED_SEEDS)
def test_the_shipped_estimate_is_near_turns_that_it_was_not_fitted_to(deal):
    found = score(fitted_realization(), solved_turns(deal, UNFITTED_SEEDS[deal], 100))
    assert found["hands that call"] < 0.08 < found["hands that call, checked down"]
    assert found["any hands"] < 0.08


@pytest.mark.slow
def test_a_fit_follows_from_its_seed(monkeypatch):
    monkeypatch.setattr("service.training.realization.fitting._STEPS", 500)
    examples = solved_turns(deal_asked_spot, 0, 20)
    first, again, other = (fit_realization(examples, seed) for seed in (1, 1, 2))
    assert first.to_plain() == again.to_plain() != other.to_plain()
    found = score(first, examples)
    assert found["hands that call"] < found["hands that call, checked down"]


@pytest.mark.parametrize("street", [Street.FLOP, Street.TURN])
def test_played_spots_range_from_reraised_pots_to_the_blinds(street):
    spots = [deal_played_spot(RandomState(seed), street) for seed in range(100)]
    for spot in spots:
        is_blocked = HOLE_MASKS & mask_of(spot.board) > 0
        assert len(spot.board) == street.board_cards
        assert not (spot.caller + spot.bettor)[is_blocked].any()
    depths = np.array([spot.depth for spot in spots])
    widths = np.array([np.count_nonzero(spot.caller) for spot in spots])
    assert 0 < depths.min() < 1 < 15 < depths.max()
    assert widths[depths > 8].mean() > 1.5 * widths[depths < 2].mean()
    assert 25 < sum(spot.in_position for spot in spots) < 75

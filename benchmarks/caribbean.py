"""Caribbean Stud, beside a compiled loop that deals and evaluates each dealer hand."""

import random
import re
from collections.abc import Iterator
from itertools import product
from math import comb
from pathlib import Path

import numba
import numpy as np

from benchmarks.answers import BUDGET, within_the_budget
from benchmarks.report import MEGABYTE, Row, duration, faster, race, seconds, timed, times
from service.api.resources.caribbean.call_ev import call_ev
from service.api.resources.caribbean.game import whole_game
from service.api.resources.caribbean.holdem import holdem_whole_game
from service.api.resources.caribbean.information import information
from service.poker.caribbean.dealer import OUTCOMES, outcome_against
from service.poker.caribbean.enumeration import enumerate_deals
from service.poker.caribbean.exchange import count_exchanges
from service.poker.caribbean.hand import count_against, strength_of, suitings_of
from service.poker.caribbean.holdem_hand import count_showdowns
from service.poker.caribbean.paytables import CARIBBEAN_HOLDEM, STUD
from service.poker.caribbean.strategies import Strategy
from service.poker.core.arrays import Ints, Shorts
from service.poker.core.cards import FULL_DECK, LANE, LANE_BITS, cards_in, mask_of
from service.poker.core.compiled import lowest_bit
from service.poker.core.evaluator import Tables, evaluator_for, flush_shift, hole_ranks, look_up
from service.poker.core.multisets import ADD, multiset_of
from service.poker.core.symmetry import hand_classes
from service.poker.core.variants import HOLDEM
from service.workspace.work import LocalWorkspace
from tests.support.servers import Service

Spot = tuple[int, int, Ints]  # hand, upcard, unseen cards


@numba.njit
def _deal_every_hand(
    upcard: int, unseen: Ints, player: int, qualifier: int, by_ranks: Shorts, by_flush: Shorts
) -> Ints:
    """The first four cards are looked up once for all the fifth cards that follow them."""
    counts = np.zeros(OUTCOMES, np.int64)
    shift = lowest_bit(upcard) // LANE_BITS * LANE_BITS
    for first in range(len(unseen)):
        for second in range(first):
            for third in range(second):
                four = upcard | unseen[first] | unseen[second] | unseen[third]
                ranks = multiset_of(four)
                for last in unseen[:third]:
                    plain = by_ranks[ADD[ranks, lowest_bit(last) % LANE_BITS]]
                    dealer = max(plain, by_flush[(four | last) >> shift & LANE])
                    counts[outcome_against(dealer, player, qualifier)] += 1
    return counts


def _by_dealing(spot: Spot) -> Ints:
    hand, upcard, unseen = spot
    evaluator = evaluator_for(HOLDEM)
    return _deal_every_hand(
        upcard,
        unseen,
        strength_of(hand),
        STUD.qualifier,
        evaluator.by_ranks,
        evaluator.by_flush,
    )


def _by_counting(spot: Spot) -> Ints:
    return count_against(spot[0], [spot[1]], 0)[0, :OUTCOMES]


def _exchanges_by_dealing(spot: Spot) -> list[Ints]:
    hand, upcard, unseen = spot
    return [
        _by_dealing((hand ^ 1 << card | int(drawn), upcard, unseen[unseen != drawn]))
        for card in cards_in(hand)
        for drawn in unseen
    ]


@numba.njit
def _deal_every_holdem_hand(
    hand: int, flop: int, unseen: Ints, qualifier: int, tables: Tables
) -> Ints:
    """The board's ranks and suit, and the player's hand, are found once for each board."""
    counts, ranks = np.zeros(OUTCOMES, np.int64), np.zeros((len(unseen), len(unseen)), np.int64)
    for first in range(len(unseen)):
        for second in range(first):
            ranks[first, second] = hole_ranks(unseen[first] | unseen[second])
    for turn in range(len(unseen)):
        for river in range(turn):
            board = flop | unseen[turn] | unseen[river]
            multiset, shift = multiset_of(board), flush_shift(board)
            ours = look_up(hand | board, hole_ranks(hand), multiset, shift, tables)
            for first in range(len(unseen)):
                for second in range(first):
                    hole = unseen[first] | unseen[second]
                    if not hole & board:
                        dealer = look_up(
                            hole | board, ranks[first, second], multiset, shift, tables
                        )
                        counts[outcome_against(dealer, ours, qualifier)] += 1
    return counts


def _relatives(stud_spots: list[Spot]) -> Iterator[Row]:
    rng, spots, tables = random.Random(2), [], evaluator_for(HOLDEM).tables
    for _ in range(100):
        deck = rng.sample(cards_in(FULL_DECK), 52)
        spots.append((mask_of(deck[:2]), mask_of(deck[2:5]), 1 << np.array(deck[5:])))

    def by_counting(spot: Spot) -> Ints:
        return count_showdowns(*spot[:2], 0)

    def by_dealing(spot: Spot) -> Ints:
        return _deal_every_holdem_hand(*spot, CARIBBEAN_HOLDEM.qualifier, tables)

    timings = race(lambda s: count_exchanges(*s[:2], 0), _exchanges_by_dealing, stud_spots[:5], 3)
    yield faster("One Oasis hand", *timings, "deal by deal", 30)
    assert all((by_counting(spot).sum(axis=0) == by_dealing(spot)).all() for spot in spots)
    yield faster("One Hold'em hand", *race(by_counting, by_dealing, spots, 5), "deal by deal", 20)
    yield timed("Oasis as a whole", within_the_budget(whole_game, {"exchange_fee": 1}), BUDGET)
    yield timed("Hold'em as a whole", within_the_budget(holdem_whole_game, {}), BUDGET)


def _whole_game() -> None:
    hand_classes.cache_clear()
    enumerate_deals()


def _ranks_only(hand: str) -> None:
    suitings_of.cache_clear()
    call_ev.answer({"hand": hand}, LocalWorkspace())


def measure(cache_folder: Path) -> Iterator[Row]:
    rng, spots = random.Random(1), []
    for _ in range(200):
        deck = rng.sample(cards_in(FULL_DECK), 52)
        spots.append((mask_of(deck[:5]), 1 << deck[5], 1 << np.array(deck[6:])))
    assert all((_by_counting(spot) == _by_dealing(spot)).all() for spot in spots)
    counting, dealing = race(_by_counting, _by_dealing, spots, rounds=5)
    yield faster("One hand and upcard", counting, dealing, "deal by deal", 30)

    game, by_deals = min(seconds(_whole_game) for _ in range(3)), dealing * comb(52, 5) * 47
    beside = f"deal by deal: {by_deals / 3600:.0f} hours"
    ratio = by_deals / game
    yield Row("The whole game", duration(game), beside, times(ratio), "50,000", ratio >= 50_000)

    whole_game.answer({}, LocalWorkspace())
    tables = [
        {"strategy": each, "paytable": {"flush": 6 + place}} for place, each in enumerate(Strategy)
    ]
    slowest = max(seconds(whole_game.answer, table, LocalWorkspace()) for table in tables)
    yield timed("A new pay table and strategy, slowest of 7", slowest)

    hands = ["AKJ83", "AKQT2", "QJ975", "75432", "99K52"]
    slowest = max(min(seconds(_ranks_only, hand) for _ in range(5)) for hand in hands)
    yield timed("A ranks-only hand against all 13 upcards, slowest of 5", slowest)
    sights = product(range(1, 6), range(7))
    bodies = ({"dealer_cards_seen": cards, "other_hands_seen": others} for cards, others in sights)
    slowest = max(within_the_budget(information, body) for body in bodies)
    yield timed("With seen cards, slowest of all 35", slowest, BUDGET)
    yield from _relatives(spots)
    yield from _memory(cache_folder, "Stud", "game", {})
    yield from _memory(cache_folder, "Oasis", "game", {"exchange_fee": 1})
    yield from _memory(cache_folder, "Hold'em", "holdem/game", {})


def _memory(cache_folder: Path, game: str, route: str, body: dict[str, int]) -> Iterator[Row]:
    with Service(cache_dir=cache_folder) as service:
        [worker] = service.workers()
        before = worker.memory_info().rss
        assert service.post(f"/v1/caribbean/{route}", body).status == 200
        [peak_kb] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker.pid}/status").read_text())
        peak, kept = (
            (each - before) / MEGABYTE for each in (int(peak_kb) * 1024, worker.memory_info().rss)
        )
    figures = f"{peak:.0f} MB at the peak", f"{kept:.0f} MB kept", ""
    yield Row(f"A worker's extra memory for {game}", *figures, "300 MB", peak < 300)

"""Oasis Poker: give up one card for a new one, and then call or fold."""

import numpy as np

from service.poker.caribbean.dealer import HAND_SIZE, OUTCOMES, count_dealer_hands
from service.poker.caribbean.paytables import FOLD, TableRules
from service.poker.core.arrays import Array, Ints
from service.poker.core.cards import RANKS, SUITS, make_card
from service.poker.core.evaluator import LEVEL_SHIFT, evaluator_for
from service.poker.core.variants import HOLDEM, Category

# By rank first: hands that differ only in the new card's suit then share most of their count.
_CARDS = np.array([1 << make_card(rank, suit) for rank in range(RANKS) for suit in range(SUITS)])


def each_card(masks: Ints) -> Ints:
    """Return a row of one-card masks for each of `masks`, which all hold the same number."""
    cards = masks[:, None] & _CARDS
    return np.asarray(cards[cards != 0]).reshape(len(masks), -1)


def hands_after(hands: Ints, out_of_deck: Ints) -> tuple[Ints, Ints]:
    """Return the new hands in shape (deals, card given up, card drawn), and the cards given up."""
    given_up = each_card(hands)[:, :, None]
    return hands[:, None, None] ^ given_up | each_card(~out_of_deck)[:, None, :], given_up


def strengths_of(hands: Ints) -> Ints:
    return evaluator_for(HOLDEM).strengths(hands.ravel()).reshape(hands.shape)


def count_outcomes(hands: Ints, seen: Ints, dead: Ints) -> Array:
    """The same as `count_dealer_hands`, for arrays that broadcast. Outcomes are the last axis."""
    rows = (np.broadcast_to(each, hands.shape).flatten() for each in (hands, seen, dead))
    return count_dealer_hands(*rows)[:, :OUTCOMES].reshape(*hands.shape, OUTCOMES)


def count_exchanges(hand: int, seen: int, dead: int) -> dict[int, Array]:
    """Return, for each card given up, a row for each card drawn: its category, then its counts."""
    [hands], [given_up] = hands_after(np.array([hand]), np.array([hand | seen | dead]))
    counts = count_outcomes(hands, np.array(seen), dead | given_up)
    rows = np.concatenate((strengths_of(hands)[..., None] >> LEVEL_SHIFT, counts), axis=-1)
    return {int(given_up[card, 0]): rows[card] for card in range(HAND_SIZE)}


def call_values(table: TableRules, categories: Array, counts: Array) -> Array:
    """Return the mean of a call, in antes, for each of `categories`."""
    pays = np.array([table.payouts(category) for category in Category])
    return np.asarray((counts * pays[categories]).sum(axis=-1) / counts.sum(axis=-1))


def exchange_value(table: TableRules, rows: Array, lost_by_folding: float = 0.0) -> float:
    """In antes, after the fee, with the best play on each new card."""
    values = call_values(table, rows[:, 0], rows[:, 1:]).clip(FOLD - lost_by_folding)
    return float(values.mean()) - (table.exchange_fee or 0)

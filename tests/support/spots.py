"""Seeded spots for the solver after the flop."""

import random
from itertools import combinations

from tests.support import twins

SOLVE = "/v1/solve"
POLAR = {"board": "Ks7d2c3h9s", "ranges": ["KK,QhJh,QdJd,QcJc", "TT"], "pot": 100, "stack": 100}
POLAR |= {"bets": [1]}
WIDE = {"board": "Td9d6hQc", "ranges": ["66+,A8s+,KTs+,AJo+", "QQ-22,AQs-A2s,T8s+"], "pot": 100}
WIDE |= {"stack": 300}


def any_spot(seed, cards, hands=14):
    rng, variant = random.Random(seed), twins.VARIANTS[seed % 5 * (seed % 2)]
    deck = rng.sample(variant.deck, 14 + cards)  # few cards, so that hands often block each other
    board, pairs = deck[:cards], list(combinations(deck[cards:], 2))
    ranges = [
        {hand: rng.choice([1, 1, 0.5, 0.125]) for hand in rng.sample(pairs, hands + 5 * player)}
        for player in range(2)
    ]
    body = {"board": board, "ranges": list(map(twins.range_text, ranges)), "pot": 100}
    body |= {"stack": rng.choice([40, 150, 400]), "bets": rng.choice([[0.5], [0.4, 1.2]])}
    body |= {"rake": {"rate": 0.06, "cap": 14}} if seed % 3 == 0 else {}
    return body | variant.request, ranges, variant


def step_of(action):
    is_sized = action["action"] in ("bet", "raise")
    return {action["action"]: action["amount"]} if is_sized else action["action"]

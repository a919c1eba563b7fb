"""Plain brute force, on cards written as text. It shares no code with the service."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

RANKS = "23456789TJQKA"
CATEGORIES = [
    "high_card", "pair", "two_pair", "three_of_a_kind", "straight", "flush", "full_house",
    "four_of_a_kind", "straight_flush", "royal_flush",
]  # fmt: skip
SHAPES = {
    (4, 1): "four_of_a_kind",
    (3, 2): "full_house",
    (3, 1, 1): "three_of_a_kind",
    (2, 2, 1): "two_pair",
    (2, 1, 1, 1): "pair",
}


class Variant(NamedTuple):
    short: bool = False
    flush_beats_full_house: bool = False
    trips_beat_straight: bool = False

    @property
    def deck(self):
        return [rank + suit for rank in RANKS[4 * self.short :] for suit in "shdc"]

    @property
    def request(self):
        """The fields that ask the service for this variant."""
        ranking = dict(zip(self._fields[1:], self[1:], strict=True))
        return {"game": "short_deck", "ranking": ranking} if self.short else {}

    def level(self, category):
        raised = {
            "flush": 1.5 * self.flush_beats_full_house,
            "three_of_a_kind": 1.5 * self.trips_beat_straight,
        }
        return CATEGORIES.index(category) + raised.get(category, 0)


HOLDEM = Variant()
VARIANTS = [HOLDEM, *(Variant(True, *order) for order in product((True, False), repeat=2))]


@cache
def _score_five(ranks, is_flush, variant):
    copies = Counter(RANKS.index(rank) for rank in ranks)
    order = sorted(copies, key=lambda rank: (copies[rank], rank), reverse=True)
    if set(ranks) == set("A6789" if variant.short else "A2345"):
        order = [*order[1:], order[-1] - 1]
    if len(order) < 5:
        category = SHAPES[tuple(copies[rank] for rank in order)]
    elif order[0] - order[4] != 4:
        category = "flush" if is_flush else "high_card"
    elif is_flush:
        category = "royal_flush" if order[0] == 12 else "straight_flush"
    else:
        category = "straight"
    return variant.level(category), order, category


def score(cards, variant=HOLDEM):
    """Compares as hands do, and ends with the category."""
    texts = ("".join(five) for five in combinations(sorted(cards), 5))
    return max(_score_five(text[::2], text[1::2] == text[1] * 5, variant) for text in texts)


def dealer_outcomes(hand, seen, dead):
    """Counts by outcome, and the non-qualifying hands by hidden cards that share a rank."""
    ours, lowest_qualifier = score(hand), score(["As", "Kh", "4d", "3c", "2s"])
    held = {card[0] for card in hand}
    unseen = [card for card in HOLDEM.deck if card not in hand + seen + dead]
    outcomes = dict.fromkeys(("dealer_not_qualified", "win", "tie", "lose"), 0)
    by_shared_ranks = [0] * (6 - len(seen))
    for hidden in combinations(unseen, 5 - len(seen)):
        theirs = score([*seen, *hidden])
        if theirs < lowest_qualifier:
            outcomes["dealer_not_qualified"] += 1
            by_shared_ranks[sum(card[0] in held for card in hidden)] += 1
        else:
            outcomes["win" if ours > theirs else "tie" if ours == theirs else "lose"] += 1
    return outcomes, by_shared_ranks


def showdowns(ranges, board, dead, variant):
    """Each deal as (weight, hands, scores). A range maps pairs of cards to weights."""
    score_of = cache(lambda cards: score([*cards, *board], variant))
    for hands in product(*ranges):
        used = [card for hand in hands for card in hand] + board + dead
        if len(set(used)) == len(used):
            weight = prod(weights[hand] for weights, hand in zip(ranges, hands, strict=True))
            unseen = [card for card in variant.deck if card not in used]
            for runout in combinations(unseen, 5 - len(board)):
                yield weight, hands, [score_of(hand + runout) for hand in hands]


def equity(ranges, board, dead, variant):
    """The number of deals, and a Counter of weighted sums for each player."""
    deals, players = 0, [Counter() for _ in ranges]
    for weight, hands, scores in showdowns(ranges, board, dead, variant):
        deals += 1
        winners = scores.count(max(scores))
        for sums, hand, own in zip(players, hands, scores, strict=True):
            won = own == max(scores)
            sums["all"] += weight
            sums[own[-1]] += weight
            sums["win" if winners == 1 else "tie"] += weight * won
            sums["share"] += weight * won / winners
            sums["all", frozenset(hand)] += weight
            sums["share", frozenset(hand)] += weight * won / winners
    return deals, players


def share_of(hands, board, variant):
    """The first hand's share of the pot if the board stops here."""
    scores = [score([*hand, *board], variant) for hand in hands]
    return Fraction(scores[0] == max(scores), scores.count(max(scores)))


def omaha_hands(hand, board):
    """The best high and the best low, if any, from every two with every three."""
    fives = [two + three for two in combinations(hand, 2) for three in combinations(board, 3)]
    rank_sets = ({card[0] for card in five} for five in fives)
    lows = [
        sorted(map("A2345678".index, ranks), reverse=True)
        for ranks in rank_sets
        if len(ranks & set("A2345678")) == 5
    ]
    return max(map(score, fives)), min(lows, default=None)


def omaha_shares(hands, board, has_low):
    """Each hand's share of the pot from its high and from its low, and its category."""
    highs, lows = zip(*(omaha_hands(hand, board) for hand in hands), strict=True)
    best_low = min(filter(None, lows), default=None) if has_low else None
    half = Fraction(1, 2) if best_low else 0
    return [
        (
            (1 - half) * Fraction(high == max(highs), highs.count(max(highs))),
            half / lows.count(low) if best_low and low == best_low else 0,
            high[-1],
        )
        for high, low in zip(highs, lows, strict=True)
    ]


def omaha_equity(ranges, board, dead, has_low):
    """As `equity`. A range maps tuples of cards to weights."""
    deals, players = 0, [Counter() for _ in ranges]
    for hands in product(*ranges):
        used = [card for hand in hands for card in hand] + board + dead
        if len(set(used)) < len(used):
            continue
        weight = prod(weights[hand] for weights, hand in zip(ranges, hands, strict=True))
        for runout in combinations(
            [card for card in HOLDEM.deck if card not in used], 5 - len(board)
        ):
            deals += 1
            shares = omaha_shares(hands, [*board, *runout], has_low)
            for sums, (high, low, category) in zip(players, shares, strict=True):
                found = {"all": 1, category: 1, "share": high + low, "low": low}
                found |= {"win": high + low == 1, "tie": 0 < high + low < 1}
                sums.update({name: weight * value for name, value in found.items()})
    return deals, players


def omaha_matches(hand, pattern):
    """A pattern is a list of symbols, and a suffix."""
    symbols, suffix = pattern
    shape = sorted(Counter(card[1] for card in hand).values())
    if suffix and shape != {"ds": [2, 2], "ss": [1, 1, 2], "r": [1, 1, 1, 1]}[suffix]:
        return False
    rest = [card[0] for card in hand if card not in symbols]
    ranks = Counter(symbol for symbol in symbols if symbol in RANKS)
    return all(symbol in hand for symbol in symbols if len(symbol) == 2) and ranks <= Counter(rest)


def outlook(hand, ranges, board, dead, variant, share=share_of):
    """For each next street: its chance, the hand's share after it, and its share at showdown."""
    sums = defaultdict(lambda: [0, 0, 0])
    for others in product(*ranges):
        hands = [hand, *others]
        used = [card for each in hands for card in each] + board + dead
        if len(set(used)) < len(used):
            continue
        weight = prod(Fraction(str(each[held])) for each, held in zip(ranges, others, strict=True))
        unseen = [card for card in variant.deck if card not in used]
        shares = cache(lambda cards, hands=hands: share(hands, [*board, *cards], variant))
        for runout in combinations(unseen, 5 - len(board)):
            for street in combinations(runout, 1 if board else 3):
                for place, value in enumerate((1, shares(street), shares(runout))):
                    sums[street][place] += weight * value
    total = sum(weight for weight, _, _ in sums.values())
    return {
        street: (weight / total, lead / weight, equity / weight)
        for street, (weight, lead, equity) in sums.items()
    }


def label(hand, board, variant=HOLDEM):
    """What players call a hold'em hand."""
    own, ranks = score([*hand, *board], variant), [card[0] for card in board]
    category, (first, second) = own[-1].replace("royal", "straight"), (card[0] for card in hand)
    plays = len(board) < 5 or own > score(board, variant)
    if category == "four_of_a_kind":
        plays = plays and RANKS[own[1][0]] in (first, second)
    if plays and category not in CATEGORIES[:4]:
        return category
    heights = sorted(set(ranks), key=RANKS.index, reverse=True)
    paired = [rank for rank in (first, second) if rank in ranks]
    if first == second:
        is_over = RANKS.index(first) > RANKS.index(heights[0])
        return "set" if paired else "overpair" if is_over else "underpair"
    if any(ranks.count(rank) > 1 for rank in paired):
        return "trips"
    if len(paired) == 1:
        return {0: "top_pair", 1: "second_pair"}.get(heights.index(paired[0]), "low_pair")
    return "two_pair" if paired else "ace_high" if "A" in (first, second) else "nothing"


def range_text(weights):
    return ",".join(f"{''.join(hand)}:{weight}" for hand, weight in weights.items())


def rename_suits(text, suits):
    return text.translate(str.maketrans("shdc", "".join(suits)))


def icm_by_recursion(stacks, payouts):
    """Each player takes the next place in proportion to their chips."""
    equities = [0.0] * len(stacks)

    def award(left, place, chance):
        chips = sum(stacks[player] for player in left)
        for player in left:
            its_chance = chance * stacks[player] / chips
            equities[player] += its_chance * payouts[place]
            if place + 1 < len(payouts):
                award(left - {player}, place + 1, its_chance)

    award(frozenset(range(len(stacks))), 0, 1.0)
    return equities

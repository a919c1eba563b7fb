"""Hands whose decisions are the costliest to judge."""

import random

from tests.support.twins import HOLDEM

_TOURNAMENT = "Tournament #5, $1+$0 USD Hold'em No Limit - Level V (100/200)"


def _hand(number, title, stacks, blind, hero, cards, actions, winner, pot):
    seats = [f"Seat {seat + 1}: P{seat} ({stack} in chips)" for seat, stack in enumerate(stacks)]
    lines = [
        f"PokerStars Hand #{number}: {title} - 2026/02/01 20:00:00 ET",
        f"Table 'Lyra' 9-max Seat #{len(stacks)} is the button",
        *seats,
        f"P0: posts small blind {blind // 2}",
        f"P1: posts big blind {blind}",
        "*** HOLE CARDS ***",
        f"Dealt to P{hero} [{' '.join(cards)}]",
        *actions,
        f"P{winner} collected {pot} from pot",
        "*** SUMMARY ***",
        f"Total pot {pot} | Rake 0",
    ]
    return "\n".join(lines) + "\n\n"


def family_pot(number, players, game="Hold'em No Limit"):
    """Everyone limps, and calls a small bet on the flop and the turn. The hero is on the button."""
    deck = random.Random(number).sample(HOLDEM.deck, 9)
    board, cards = deck[:5], deck[5 : 9 if "Omaha" in game else 7]
    others = range(1, players)
    actions = [*(f"P{seat}: calls 2" for seat in others[1:]), "P0: calls 1", "P1: checks"]
    for street, size in (("FLOP", 3), ("TURN", 4), ("RIVER", 5)):
        actions += [f"*** {street} *** [{' '.join(board[:size])}]", "P0: bets 2"]
        actions += [f"P{seat}: {'folds' if size == 5 else 'calls 2'}" for seat in others]
    actions.append("Uncalled bet (2) returned to P0")
    return _hand(
        number, f" {game} (1/2)", [2000] * players, 2, players - 1, cards, actions, 0, 6 * players
    )


def folded_push(number):
    """The first of nine players is all-in, and the hero folds the big blind."""
    rng = random.Random(number)
    stacks = [rng.randint(900, 3900) for _ in range(9)]
    actions = [f"P2: raises {stacks[2] - 200} to {stacks[2]} and is all-in"]
    actions += [f"P{seat % 9}: folds" for seat in range(3, 11)]
    actions.append(f"Uncalled bet ({stacks[2] - 200}) returned to P2")
    return _hand(number, _TOURNAMENT, stacks, 200, 1, rng.sample(HOLDEM.deck, 2), actions, 2, 500)

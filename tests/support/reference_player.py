"""Hands that the reference itself plays, by drawing each action from its own chances."""

import random

from service.poker.betting.situation import Move
from service.poker.betting.state import CALL, CHECK, FOLD, BettingState, Play
from service.poker.core.cards import FULL_DECK, card_name, cards_in, mask_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import HOLDEM, Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.poker.opponent.choices import choices_of
from service.poker.opponent.reads import Reads
from service.poker.opponent.typical import typical_policy

SEATS, BIG_BLIND = range(6), 100
POT_SHARES = {True: (0.5, 0.7, 1.2), False: (0.33, 0.66, 1)}  # before the flop, and after it


def choose(rng, state, actions, board, hole, reads):
    *_, choice = choices_of([state.seat], [*actions, state.action(CALL)], board, BIG_BLIND)
    chances = reads.view_of(choice).chances[:, hole if choice.board else CLASS_OF_HOLE[hole]]
    [move] = rng.choices(range(5), chances.tolist())
    if move > 1 and choice.action.can_raise:
        size = POT_SHARES[not choice.board][move - 2] * (state.pot + state.to_call)
        most = state.bets[state.seat] + state.stacks[state.seat]
        total = min(most, max(2 * max(state.bets), round(max(state.bets) + size)))
        return Play(Move.RAISE if max(state.bets) else Move.BET, total)
    return FOLD if move == 0 else CALL if state.to_call else CHECK


def never_defends(state, play):
    return FOLD if state.street is Street.PREFLOP and state.seat == 1 and play is CALL else play


def play_hand(number, habit=None):
    """Return its text. `habit` may change Hero's play, given the state."""
    rng, reads = random.Random(number), Reads(typical_policy(), {}, seats=len(SEATS))
    deck, names = rng.sample(cards_in(FULL_DECK), 17), [f"P{seat}" for seat in SEATS]
    hero, board = number % 6, tuple(deck[12:])
    names[hero], holes = "Hero", [deck[2 * seat : 2 * seat + 2] for seat in SEATS]

    def shown(cards):
        return f"[{' '.join(map(card_name, cards))}]"

    lines = [f"PokerStars Hand #{number}:  Hold'em No Limit (50/100) - 2026/02/01 20:00:00 ET"]
    lines += [f"Seat {seat + 1}: {names[seat]} (10000 in chips)" for seat in SEATS]
    lines += [f"{names[0]}: posts small blind 50", f"{names[1]}: posts big blind 100"]
    lines += ["*** HOLE CARDS ***", f"Dealt to Hero {shown(holes[hero])}"]
    state, actions = BettingState.after_blinds(BIG_BLIND, [10_000] * 6), []
    for street in Street:
        if street is not Street.PREFLOP:
            lines.append(f"*** {street.upper()} *** {shown(board[: street.board_cards])}")
            state = BettingState.opening(street, state.pot, state.stacks, state.live, state.raiser)
        while not state.is_over:
            seat = state.seat
            play = choose(rng, state, actions, board, HOLE_OF_MASK[mask_of(holes[seat])], reads)
            play = habit(state, play) if habit and seat == hero else play
            actions.append(action := state.action(play))
            reads.observe([*choices_of([seat], actions, board, BIG_BLIND)][-1])
            amount = f" to {play.total}" if play.move is Move.RAISE else f" {action.amount}"
            lines.append(f"{names[seat]}: {play.move}s{amount * bool(action.amount)}")
            state = state.after(play)
        if len(state.live) == 1:
            break
    strengths = {
        s: evaluator_for(HOLDEM).strength(mask_of([*holes[s], *board])) for s in state.live
    }
    winner = max(strengths, key=strengths.get)
    top, second = sorted(state.bets)[:-3:-1]
    pot = round(state.pot - top + second)
    lines += [
        f"{names[winner]} collected {pot} from pot",
        "*** SUMMARY ***",
        f"Total pot {pot} | Rake 0",
    ]
    return "\n".join(lines) + "\n\n"

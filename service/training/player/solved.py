"""Examples from the solvers, where real hands are missing: other tables, and unusual sizes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.random import RandomState

from service.poker.betting.sizes import Size, StreetSizes, pot_shares
from service.poker.betting.state import BettingState, Blinds, Play
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import cards_in, mask_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.runouts import every_runout
from service.poker.core.variants import BOARD_SIZE, HOLDEM, SHORT_DECK, Street
from service.poker.holdem.class_matchups import CLASS_CHANCES
from service.poker.holdem.holes import HOLE_MASKS
from service.poker.opponent.habits import ANSWER_OF_MOVE, Answer
from service.poker.opponent.moments import HandSoFar, size_of
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads
from service.poker.solvers.postflop import iteration as postflop
from service.poker.solvers.postflop.plan import Terms, plan_for
from service.poker.solvers.postflop.spot import Lock, PostflopSpot
from service.poker.solvers.postflop.view import NodeView, view_after
from service.poker.solvers.preflop import iteration as preflop
from service.poker.solvers.preflop.flop_values import fitted_flop_values
from service.poker.solvers.preflop.table import PreflopTable, effective_stack
from service.poker.solvers.preflop.walk import Point, first_point
from service.training.player.examples import CALLERS, Example, raised, solved_answers
from service.training.player.self_play import BIG_BLIND, SelfPlay, any_stack

_LINES_PER_TABLE, _ODD_SIZES, _HANDS_PER_ANSWER = 16, 0.3, 8
_REAL_DEPTHS, _LARGEST_REAL_SIZE = (70, 140), 1.2  # in big blinds, and in pots
_SIZES, _RARELY = (0.25, 20), 0.005
_LEAST_WEIGHT = 0.03  # thin ranges solve faster
_LATER_BETS = {Street.TURN: 0.66, Street.RIVER: 0.75}


def _by_answer(plays: Sequence[Play], frequencies: Array) -> Array:
    table = np.zeros((len(Answer), frequencies.shape[1]))
    np.add.at(table, [ANSWER_OF_MOVE[play.move] for play in plays], frequencies)
    return table


def solved_table(policy: Policy, seed: int) -> list[Example]:
    """Return lines before the flop. `policy` only lends its features."""
    dice = RandomState(seed)
    seats, depth = (
        dice.choice([2, 3, 4, 6, 6, 6, 8, 9]),
        round(np.exp(dice.uniform(*np.log((4, 300))))),
    )
    table = PreflopTable((float(depth),) * seats, Blinds(0.5, 1, dice.choice([0, 0, 0.1, 0.2])))
    is_real = seats > 2 and not table.blinds.ante and _REAL_DEPTHS[0] < depth < _REAL_DEPTHS[1]
    root, reads = first_point(table, _solve_quickly), Reads(policy, {})
    return [each for _ in range(_LINES_PER_TABLE) for each in _one_line(dice, root, reads, is_real)]


def _solve_quickly(_: object, lay_out: Callable[[], preflop.Subgame]) -> preflop.PreflopSolution:
    return preflop.solve(lay_out(), fitted_flop_values(), preflop.LEAST_ITERATIONS)


def _one_line(dice: RandomState, point: Point, reads: Reads, is_real: bool) -> Iterator[Example]:
    """Rare plays are taken more often than their share."""
    stacks, blinds = ([BIG_BLIND * each for each in part] for part in point.table[:2])
    state, so_far = BettingState.dealt(stacks, Blinds(*blinds)), HandSoFar((), BIG_BLIND)
    while not point.state.is_over and point.chance > 1e-4:
        moment, held = so_far.moment(state.situation()), point.ranges[state.seat] * CLASS_CHANCES
        view, odds = reads.view_of(moment), np.sqrt(point.frequencies @ held)
        if not is_real and len(point.plays) > 1:
            by_answer = _by_answer(point.plays, point.frequencies)
            yield from solved_answers(dice, moment, view, held, by_answer, _HANDS_PER_ANSWER)
        play = point.plays[dice.choice(len(odds), p=odds / odds.sum())]
        if play.total and dice.rand() < _ODD_SIZES:
            limits = np.log((point.state.least_total, 3 * effective_stack(point.state)))
            play, is_real = (
                point.state.raise_to(round(float(np.exp(dice.uniform(*limits))), 1)),
                False,
            )
            point = point.widened(_solve_quickly, play)
        in_chips, point = play._replace(total=play.total * BIG_BLIND), point.after(play)
        if play.total and not is_real:
            after = point.ranges[state.seat] * CLASS_CHANCES
            if after.sum() > _RARELY * held.sum():
                yield raised(dice, moment, state.action(in_chips), view, held, after)
        so_far.add(state.action(in_chips))
        state = state.after(in_chips)


def solved_bet(policy: Policy, seed: int) -> list[Example]:
    """Let typical players reach a bet or a raise, and solve it with one size from a wide range."""
    dice = RandomState(seed)
    hand = _play_to_a_bet(dice, policy, list(Street)[1 + seed % 3])
    play = hand.state.raise_by(size := float(np.exp(dice.uniform(*np.log(_SIZES)))))
    moment, action, seat = hand.moment, hand.state.action(play), hand.state.seat
    view, (bettor, answerer) = hand.reads.view_of(moment), _solve_bet(hand, size)
    before = bettor.players[bettor.node.state.seat].reach
    if (after := before * bettor.frequencies[-1]).sum() < _RARELY * before.sum():
        return []
    calls = partial(_calls_against, dice, hand, answerer)
    examples: list[Example] = [raised(dice, moment, action, view, before, after, calls)]
    if size_of(action) > _LARGEST_REAL_SIZE or hand.rules is SHORT_DECK:
        hand.play(play)
        hand.reads.weights[seat], held = after, answerer.players[answerer.node.state.seat].reach
        by_answer, view = (
            _by_answer(answerer.node.plays, answerer.frequencies),
            hand.reads.view_of(hand.moment),
        )
        examples += solved_answers(dice, hand.moment, view, held, by_answer, _HANDS_PER_ANSWER)
    return examples


def _calls_against(
    dice: RandomState, hand: SelfPlay, answer: NodeView, holes: Ints, weights: Floats
) -> Array:
    """Return [caller, hole]. Over the solver's range, a row adds up to that call's solved value."""
    state, board = answer.node.state, mask_of(hand.moment.board)
    deals = answer.players[state.seat].deals
    callers = dice.choice(len(deals), CALLERS, p=deals / deals.sum())
    masks, unseen = HOLE_MASKS[np.append(callers, holes), None], hand.rules.game.deck & ~board
    boards = every_runout(unseen, BOARD_SIZE - board.bit_count()) | board
    is_dealt = masks & boards == 0
    sevens = np.where(is_dealt, masks | boards, (masks | boards)[is_dealt][0])
    strengths = evaluator_for(hand.rules).strengths(sevens.ravel()).reshape(sevens.shape)
    own, theirs = strengths[:CALLERS, None].astype(int), strengths[CALLERS:]
    meets = is_dealt[:CALLERS, None] & is_dealt[CALLERS:]
    shares = ((np.sign(own - theirs) + 1) * meets).sum(axis=2) / (2 * meets.sum(axis=2))
    is_clear = masks[:CALLERS] & masks[CALLERS:].T == 0
    equities = (shares * is_clear) @ weights / (is_clear @ weights + 1e-9)
    solved = answer.evs[1, callers] / (state.pot + state.to_call)
    calls: Array = is_clear * (shares + (solved - equities)[:, None])
    return calls


def _play_to_a_bet(dice: RandomState, policy: Policy, street: Street) -> SelfPlay:
    rules = SHORT_DECK if dice.rand() < 0.1 else HOLDEM
    board = tuple(dice.permutation(cards_in(rules.game.deck))[: street.board_cards].tolist())
    raises, stack = int(dice.rand() < 0.2), any_stack(dice)
    while True:
        hand = SelfPlay(policy, board, stack, rules)
        while hand.deal() and hand.state.street.board_cards <= len(board):
            play, state = hand.choose(dice), hand.state
            is_due = state.street is street and len(hand.opening.live) == 2
            if is_due and state.raises == raises and state.can_raise and (play.total or raises):
                return hand
            hand.play(play)


def _solve_bet(hand: SelfPlay, size: float) -> tuple[NodeView, NodeView]:
    """Return the bettor's node, and the answer's. The ranges hold the street's earlier plays."""
    opening, state = hand.opening, hand.state
    bettor, board = opening.live.index(state.seat), mask_of(hand.moment.board)
    weights = [
        thinned(hand.reads.weights[seat] * (HOLE_MASKS & board == 0)) for seat in opening.live
    ]
    own, usual = (Size(size),), (Size(0.6),)
    if state.raises:
        bets, raises = [(), (Size(state.bet / opening.pot),)], [own, usual]
    else:
        bets, raises = [own, () if bettor else usual], [usual, usual]
    first = StreetSizes(
        (bets[bettor], bets[1 - bettor]), (raises[bettor], raises[1 - bettor]), 1 + state.raises
    )
    later = [
        StreetSizes(pot_shares(share), pot_shares(0.6), 1)
        for street, share in _LATER_BETS.items()
        if street.board_cards > board.bit_count()
    ]
    plan = plan_for(Terms(state.street, opening.stacks[state.seat] / opening.pot, (first, *later)))
    node, line = plan.root, list[Play]()
    for _ in hand.line:
        line.append(node.plays[-1])  # each had only that play, or a check besides
        node = node.children[-1]
    locks = [Lock(tuple(line[:-1]), line[-1], np.ones(len(HOLE_MASKS)))] if state.raises else []
    spot = PostflopSpot(hand.rules, board, weights, plan, locks, is_fast=bool(later))
    solution = postflop.solve(spot, postflop.USUAL_TARGET, 200)
    return view_after(spot, solution, tuple(line)), view_after(
        spot, solution, (*line, node.plays[-1])
    )


def thinned(weights: Floats) -> Floats:
    return np.where(weights > _LEAST_WEIGHT * weights.max(), weights / weights.max(), 0)

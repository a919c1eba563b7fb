"""Every calculation that the service offers, in the order that the docs list them."""

from service.api.resources import drills, play
from service.api.resources.caribbean import bonus_bet, call_ev, game, holdem, information, settle
from service.api.resources.delta import charts, reply
from service.api.resources.hands import leaks, review, stats
from service.api.resources.odds import all_in, bet, board, draw, equity, flop, outs, pot, ranges
from service.api.resources.solver import preflop
from service.api.resources.solver import reply as solver
from service.api.resources.tournament import icm, push_fold

CALCULATIONS = (
    pot.pot_odds,
    bet.bet_odds,
    draw.draw_odds,
    flop.flop_odds,
    outs.outs,
    equity.equity,
    all_in.all_in,
    board.range_on_board,
    ranges.read_range,
    reply.delta_odds,
    charts.break_even_chart,
    charts.debt_chart,
    review.review_hands,
    review.winnings_chart,
    leaks.find_leaks,
    stats.player_statistics,
    icm.icm,
    push_fold.push_fold,
    preflop.solve_preflop,
    solver.solve,
    call_ev.call_ev,
    settle.settle_hand,
    bonus_bet.bonus_bet,
    game.whole_game,
    game.strategy_chart,
    information.information,
    holdem.holdem_call_ev,
    holdem.holdem_settle_hand,
    holdem.holdem_whole_game,
    drills.drills,
    play.play_hand,
)

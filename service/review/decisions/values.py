"""What a call was worth against the ranges read, by the same steps as delta odds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from service.histories.settlement import Played
from service.poker.core.holding import Holding
from service.poker.core.spots import Hands
from service.poker.core.tally import Method, Options
from service.poker.core.variants import Street
from service.queries.delta.chances import Chances, count_against
from service.queries.delta.opponent import Opposition, find_opposition
from service.queries.values.call import Value, value_call
from service.review.decisions.pricing import Called
from service.review.decisions.questions import line_of
from service.review.decisions.ranges import work_to_solve_push
from service.review.decisions.spots import FacedBet
from service.workspace.work import MILLISECOND, LocalWorkspace

_DEALS, _DEALS_ON_FLOP = 6000, 30_000  # enough on each run-out to choose how to play it
_MOST_TRIALS = 60_000
_UNSEEN = 47
_WORK_PER_PLAYER, _WORK_OF_SAMPLE, _WORK_PER_DEALT_HAND = MILLISECOND // 3, 2 * MILLISECOND, 45
_WORK_OF_DUEL = {False: MILLISECOND // 2, True: 3 * MILLISECOND}  # by whether it is Omaha
_WORK_ON_FLOP = {1: MILLISECOND // 4, 2: 3 * MILLISECOND // 2}


class Valuer(NamedTuple):
    """Values one call against any ranges."""

    spot: FacedBet
    holding: Holding
    options: Options

    def against(self, opponents: Sequence[Hands]) -> tuple[Chances, Value | None]:
        # A read range never comes up twice, so it has no place in a shared cache.
        price, workspace = self.spot.price, LocalWorkspace()
        chances = count_against(workspace, self.holding, opponents, price, self.options)
        return chances, value_call(
            workspace,
            price,
            chances,
            self._opposition(workspace, opponents),
            self.holding,
            in_position=self.spot.called.in_position,
            options=self.options,
        )

    def _opposition(self, workspace: LocalWorkspace, opponents: Sequence[Hands]) -> Opposition:
        """Before the flop, what a call realizes rests on the caller's own range too."""
        price, holding = self.spot.price, self.holding
        if holding.board or price.goes_to_showdown:
            return Opposition(opponents)
        line = replace(
            line_of(price, holding), opponents=opponents, in_position=self.spot.called.in_position
        )
        return find_opposition(workspace, line, holding, [price])

    def ev_against(self, opponents: Sequence[Hands]) -> float:
        _, value = self.against(opponents)
        return float(value.ev_realized or 0) if value else 0.0


def options_for(played: Played, called: Called) -> Options:
    """Count where that is quick. Otherwise sample, with a seed that the player could have known."""
    most_counted = 1 if called.street is Street.PREFLOP else 2
    if not played.hand.rules.game.is_omaha and len(called.matched) <= most_counted:
        return Options()
    seen = played.cards[called.seat], played.hand.board[: called.street.board_cards], called.pot
    held = played.hand.rules.hole_cards * len(called.matched)
    clear = max(0.1, (1 - held / _UNSEEN) ** 2)  # the share of deals that no run-out blocks
    trials = round(_DEALS_ON_FLOP / clear)
    if called.street is not Street.FLOP or trials > _MOST_TRIALS:  # a crowded flop gets no advice
        trials = round(_DEALS / max(clear, 0.3))
    return Options(Method.SAMPLED, trials, crc32(repr(seen).encode()))


def work_to_value(played: Played, spots: Sequence[FacedBet]) -> int:
    push = work_to_solve_push(played, spots[0].place)  # one solution serves every seat
    return push + sum(work_of_call(played, spot.called) for spot in spots)


def work_of_call(played: Played, called: Called) -> int:
    options, opponents = options_for(played, called), len(called.matched)
    work = _WORK_PER_PLAYER * len(called.live)
    if called.street is Street.FLOP and opponents > 1:
        work += _WORK_OF_DUEL[played.hand.rules.game.is_omaha] * opponents
    if options.method is Method.SAMPLED:
        return work + _WORK_OF_SAMPLE + _WORK_PER_DEALT_HAND * options.trials * opponents
    return work + _WORK_ON_FLOP.get(opponents, 0) * (called.street.board_cards <= 3)

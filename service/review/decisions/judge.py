"""Judge each decision to call or fold, on what the player could see."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple
from zlib import crc32

from service.histories.hand import CENTS, Kind
from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.cards import mask_of
from service.poker.core.holding import Holding
from service.poker.core.spots import Hands
from service.poker.core.tally import Method, Options
from service.poker.core.variants import Street
from service.poker.holdem.ranges.model import Range
from service.poker.holdem.ranges.writer import write_range
from service.poker.money.advice import USUAL_LATER_BET, Judgement, judge
from service.poker.money.ledger import LedgerEntry, Price
from service.poker.money.price import Call
from service.poker.money.rake import Rake
from service.poker.opponent.policy import Policy
from service.queries.outlook import read_holding
from service.queries.prospects import read_against
from service.queries.questions import CallQuestion
from service.review.decisions.grades import MISTAKE, cost_of, grade_of
from service.review.decisions.observed_habits import ObservedHabits
from service.review.decisions.pricing import Called, against_shown_cards, call_at
from service.review.decisions.ranges import Reader, made_shares, work_to_solve_push
from service.review.reading.options import Extra
from service.review.records.decision import (
    Decision,
    Grade,
    RangeBasis,
    ReadOpponent,
)
from service.workspace.work import MILLISECOND, LocalWorkspace

_DEALS, _DEALS_ON_FLOP = 6000, 30_000  # enough on each run-out to choose how to play it
_MOST_TRIALS = 60_000
_UNSEEN = 47
_RAKE_DECIMALS = 6
_WORK_PER_PLAYER, _WORK_OF_SAMPLE, _WORK_PER_DEALT_HAND = MILLISECOND // 3, 2 * MILLISECOND, 45
_WORK_ON_FLOP = {1: MILLISECOND // 4, 2: 3 * MILLISECOND // 2}


class FacedBet(NamedTuple):
    """A decision that has yet to be judged."""

    place: int  # among the hand's actions
    called: Called
    price: Price


def find_spots(played: Played, seats: Sequence[int]) -> list[FacedBet]:
    spots = []
    for place, action in enumerate(played.actions):
        if action.bet <= action.invested or action.seat not in seats or action.move is Move.POST:
            continue
        stacks = action.stacks
        is_all_in = action.to_call == stacks[action.seat] or (
            action.raises and not stacks[action.raiser]
        )
        if action.to_call and (is_all_in or action.street is not Street.PREFLOP):
            called = call_at(played, place)
            price = _price(played, called, action.invested)
            # A big blind who is all-in for less has made no bet that could be priced.
            if called.matched and price.call.pot >= 0:
                spots.append(FacedBet(place, called, price))
    return spots


def work_to_judge(played: Played, spots: Sequence[FacedBet]) -> int:
    work = work_to_solve_push(played, spots[0].place)  # one solution serves every seat
    for spot in spots:
        called, options = spot.called, _options(played, spot)
        work += _WORK_PER_PLAYER * len(called.live)
        if options.method is Method.SAMPLED:
            work += _WORK_OF_SAMPLE + _WORK_PER_DEALT_HAND * options.trials * len(called.matched)
        elif called.street.board_cards <= 3:
            work += _WORK_ON_FLOP[len(called.matched)]
    return work


class Judge(NamedTuple):
    habits: ObservedHabits
    policy: Policy
    include: frozenset[Extra] = frozenset()

    def decisions(self, played: Played, spots: Sequence[FacedBet]) -> Iterator[Decision]:
        readers = {
            seat: Reader(played, seat, self.habits, self.policy)
            for seat in {spot.called.seat for spot in spots}
        }
        for spot in spots:
            yield self._decide(played, spot, *readers[spot.called.seat].ranges_at(spot.place))

    def _decide(
        self, played: Played, spot: FacedBet, basis: RangeBasis, ranges: dict[int, Hands]
    ) -> Decision:
        called, move = spot.called, played.actions[spot.place].move
        holding, to_act = _holding(played, called), called.to_act
        opponents = [ranges[seat] for seat in called.matched]
        entry, judgement, std_error = _value(played, spot, holding, opponents)
        cost = cost_of(move, judgement, holding)
        with_ranges = Extra.RANGES in self.include or (cost and Extra.COSTLY_RANGES in self.include)
        decision = Decision(
            street=called.street,
            to_call=called.to_call,
            pot=called.pot,
            required_equity=called.to_call / called.pot,
            stack_left=called.stack_left,
            all_in=not called.stack_left,
            draws=holding.draws() if holding.board else [],
            shown=against_shown_cards(LocalWorkspace(), played, called),
            player=played.players[called.seat],
            action=move,
            made=holding.name if holding.board else None,
            opponents=[
                ReadOpponent(
                    played.players[seat],
                    seat in to_act,
                    made_shares(played, called.street, hands, holding.hand),
                    _written(played, hands) if with_ranges else None,
                )
                for seat, hands in ranges.items()
            ],
            basis=basis,
            equity=float(entry.prospect.equity or 0),
            std_error=std_error,
            ev_checked_down=float(entry.ev_checked_down or 0),
            ev_played_out=float(judgement.ev_played_out) if judgement else None,
            advice=judgement.advice if judgement else None,
            cost=cost,
            cost_bb=cost / played.big_blind,
            grade=None,
        )
        decision.grade = grade_of(decision)
        if decision.grade is Grade.MISTAKE and _reason_to_soften(played, spot, decision, ranges):
            decision.grade = None if basis is RangeBasis.RANDOM else Grade.CLOSE
        if with_ranges:
            decision.request = _question(played, spot, decision)
        return decision


def _holding(played: Played, called: Called) -> Holding:
    board = mask_of(played.hand.board[: called.street.board_cards])
    return read_holding(
        LocalWorkspace(), played.hand.rules, played.cards[called.seat], board, 0, ()
    )


def _price(played: Played, called: Called, invested: int) -> Price:
    bet, callers = invested + called.to_call, called.callers
    pot_before = called.pot - bet * (2 + callers)
    rake = Rake(round(Fraction(played.rake, played.pot), _RAKE_DECIMALS))
    call = Call(Fraction(pot_before), Fraction(bet), Fraction(invested), callers, rake)
    return Price(called.street, call, Fraction(called.stack_left))


def _options(played: Played, spot: FacedBet) -> Options:
    """Count where that is quick. Otherwise sample, with a seed that the player could have known."""
    called = spot.called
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


def _value(
    played: Played, spot: FacedBet, holding: Holding, opponents: Sequence[Hands]
) -> tuple[LedgerEntry, Judgement | None, float]:
    price = spot.price
    # Before the flop only the share at showdown is wanted, and not the outlook on every flop.
    asked = price if holding.board else price._replace(stack_left=Fraction(0))
    # A read range never comes up twice, so it has no place in a shared cache.
    reading = read_against(LocalWorkspace(), holding, opponents, asked, _options(played, spot))
    entry = LedgerEntry(price, reading.prospect)
    return entry, judge(entry, reading.runouts, USUAL_LATER_BET), reading.std_error


def _reason_to_soften(
    played: Played, spot: FacedBet, decision: Decision, ranges: dict[int, Hands]
) -> bool:
    """Whether something that the two values leave out could make up for the cost."""
    called = spot.called
    if decision.action is Move.FOLD:  # chips are not prizes
        is_all_in = decision.all_in or not all(called.stacks[seat] for seat in called.matched)
        return played.hand.kind is Kind.TOURNAMENT and is_all_in
    # An opponent who is all-in for less cannot win the side pot.
    stake = called.staked[called.seat]
    for_all = [ranges[seat] for seat in called.matched if called.staked[seat] >= stake]
    if len(for_all) in (0, len(called.matched)):
        return False
    holding = _holding(played, called)
    _, judgement, _ = _value(played, spot, holding, for_all)
    return cost_of(Move.CALL, judgement, holding) < MISTAKE * decision.pot


def _written(played: Played, hands: Hands) -> str:
    return write_range(hands, played.hand.rules.game) if isinstance(hands, Range) else "random"


def _question(played: Played, spot: FacedBet, decision: Decision) -> CallQuestion:
    hand, (street, call, _) = played.hand, spot.price
    pot, bet, invested = (amount / CENTS for amount in (call.pot, call.bet, call.invested))
    return CallQuestion(
        hand.cards[decision.player],
        hand.board[: street.board_cards],
        Price(
            street,
            Call(pot, bet, invested, call.callers, call.rake),
            Fraction(decision.stack_left, CENTS),
        ),
        [each.range or "" for each in decision.opponents if not each.to_act],
        hand.rules,
        _options(played, spot),
    )

"""Judge a player's calls in one hand, on what the player could see."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypedDict

from service.histories.hand import CENTS
from service.histories.replay import Round
from service.histories.settlement import Played
from service.poker.core.cards import mask_of
from service.poker.core.variants import Street
from service.poker.money.ledger import LedgerEntry, Price, Verdict
from service.poker.money.pots import make_pots
from service.poker.money.price import Call
from service.queries.all_in import KnownCards, pot_equities
from service.queries.outlook import Opponents, read_holding
from service.queries.prospects import read_alone
from service.workspace.work import Workspace

NO_DRAW = "no_draw"


class Shown(TypedDict):
    equity: float
    ev_checked_down: float


class CallReview(TypedDict):
    street: str
    to_call: float
    pot: float
    required_equity: float
    stack_left: float
    callers: int
    all_in: bool
    made: str
    draws: list[str]
    outs: int | None
    probability: float | None
    debt: float | None
    loss: float | None
    verdict: str
    shown: Shown | None


class DrawReview(TypedDict):
    debt: float
    loss: float
    hit: bool
    repaid: float


class _Judged(NamedTuple):
    review: CallReview
    betting: Round
    pot: int
    hit: bool


def review_calls(
    workspace: Workspace, played: Played, seat: int, *, count_pair_outs: bool
) -> tuple[list[CallReview], DrawReview | None]:
    called = [betting for betting in played.rounds[1:] if seat in betting.calls]
    if not (called and played.cards[seat]):
        return [], None
    calls = [_judge(workspace, played, seat, betting, count_pair_outs) for betting in called]
    draws = [call for call in calls if call.review["outs"]]
    return [call.review for call in calls], _account(played, seat, draws) if draws else None


def _judge(
    workspace: Workspace, played: Played, seat: int, betting: Round, count_pair_outs: bool
) -> _Judged:
    hand, to_call, own = played.hand, betting.calls[seat], betting.staked[seat]
    pot = played.dead_money + sum(min(chips, own) for chips in betting.staked)
    stacks = [betting.behind[other] for other in betting.live if other != seat]
    stack_left, callers = (
        min(betting.behind[seat], max(stacks, default=0)),
        max(0, sum(map(bool, stacks)) - 1),
    )
    seen = betting.street.board_cards
    holding = read_holding(
        workspace, hand.rules, played.cards[seat], mask_of(hand.board[:seen]), 0, Opponents()
    )
    review = CallReview(
        street=betting.street,
        to_call=to_call / CENTS,
        pot=pot / CENTS,
        required_equity=to_call / pot,
        stack_left=stack_left / CENTS,
        callers=callers,
        all_in=not stack_left,
        made=holding.name,
        draws=list(holding.draws()),
        outs=None,
        probability=None,
        debt=None,
        loss=None,
        verdict=NO_DRAW if holding.can_only_draw else Verdict.MADE_HAND,
        shown=_against_shown_cards(workspace, played, seat, betting, pot),
    )
    if not holding.can_only_draw or betting.street is Street.RIVER:
        return _Judged(review, betting, pot, hit=False)

    # Only the pot after the street and the amount to call bear on the price.
    bet = Fraction(to_call, CENTS)
    call = Call(Fraction(pot - to_call * (2 + callers), CENTS), bet, callers=callers)
    price = Price(betting.street, call, Fraction(stack_left, CENTS))
    reading = read_alone(workspace, holding, price, count_pair_outs=count_pair_outs)
    if not reading.out_cards:
        return _Judged(review, betting, pot, hit=False)
    entry = LedgerEntry(price, reading.prospect)
    review["outs"], review["probability"] = reading.out_cards.bit_count(), float(entry.probability)
    review["debt"], review["loss"], review["verdict"] = (
        float(entry.debt or 0),
        float(entry.loss),
        entry.verdict,
    )
    came = hand.board[seen:] if price.all_in else hand.board[seen : seen + 1]
    return _Judged(review, betting, pot, hit=bool(mask_of(came) & reading.out_cards))


def _against_shown_cards(
    workspace: Workspace, played: Played, seat: int, betting: Round, pot: int
) -> Shown | None:
    if not all(played.cards[other] for other in betting.live):
        return None
    winnings = sum(_winnings_by_pot(workspace, played, seat, betting)) / CENTS
    return Shown(
        equity=min(1.0, winnings * CENTS / pot),
        ev_checked_down=winnings - betting.calls[seat] / CENTS,
    )


def _winnings_by_pot(
    workspace: Workspace, played: Played, seat: int, betting: Round
) -> Iterator[float]:
    showdown, reach = showdown_after(played, betting), betting.staked[seat]
    staked = [min(chips, reach) for chips in betting.staked]
    for amount, eligible in make_pots(staked, betting.live, played.dead_money):
        yield amount * pot_equities(workspace, showdown, eligible)[eligible.index(seat)]


def showdown_after(played: Played, betting: Round) -> KnownCards:
    hands = [cards if seat in betting.live else 0 for seat, cards in enumerate(played.cards)]
    return KnownCards(
        played.hand.rules, hands, mask_of(played.hand.board[: betting.street.board_cards])
    )


def _account(played: Played, seat: int, draws: list[_Judged]) -> DrawReview:
    first, name = draws[0], played.players[seat]
    later_calls = sum(draw.betting.calls[seat] for draw in draws[1:])
    later_chips = max(0, played.staked[seat] - first.betting.staked[seat] - later_calls)
    # A cash-out trades the pot for its price, which says nothing of what the draw was paid.
    sold = played.hand.summary_wins.get(name, 0) if name in played.hand.sold_their_share else 0
    repaid = max(played.won[seat], sold) - later_chips - sum(draw.pot for draw in draws if draw.hit)
    return DrawReview(
        debt=sum(draw.review["debt"] or 0 for draw in draws),
        loss=sum(draw.review["loss"] or 0 for draw in draws),
        hit=any(draw.hit for draw in draws),
        repaid=repaid / CENTS,
    )

"""The question: a line of calls, and the price of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.errors import InputError
from service.poker.core.tally import Options
from service.poker.core.variants import HOLDEM, Rules, Street
from service.poker.money.ledger import Price, StreetBet, price_streets
from service.poker.money.payoff import Basis, CallCurve
from service.poker.money.rake import NO_RAKE, Rake
from service.poker.opponent.typical_line import PotType
from service.queries.outlook import Opponents

_USUAL_OPTIONS, _NO_CURVE = Options(), CallCurve()


class LineStreet(NamedTuple):
    """With neither `outs` nor `probability`, its chance comes from the cards."""

    street: Street
    bet: Fraction
    invested: Fraction = Fraction(0)
    callers: int | None = None  # None: every named opponent but the bettor
    pot: Fraction | None = None  # None: what the last street left
    outs: Fraction | None = None
    probability: Fraction | None = None

    @property
    def is_from_cards(self) -> bool:
        return self.outs is None and self.probability is None


@dataclass(frozen=True)
class CallLine:
    pot: Fraction
    streets: Sequence[LineStreet]
    stack: Fraction | None = None
    rake: Rake = NO_RAKE
    odds_decimals: int | None = None
    rules: Rules = HOLDEM
    hand: int = 0
    board: Sequence[int] = ()  # in the order dealt
    dead: int = 0
    opponents: Opponents = ()
    in_position: bool = False
    position: str | None = None
    opponent_position: str | None = None
    big_blind: Fraction | None = None
    pot_type: PotType | None = None
    raised_preflop: bool = False
    options: Options = _USUAL_OPTIONS
    later_bet: Fraction | None = None  # with one, the caller has scripted the opponent
    count_pair_outs: bool = False
    payoff_basis: Basis = Basis.LINE
    payoff_bet: Fraction | None = None
    call_curve: CallCurve = _NO_CURVE
    points: int = 0

    def prices(self) -> list[Price]:
        usual_callers = max(0, len(self.opponents) - 1)
        bettings = [
            StreetBet(street, bet, invested, usual_callers if callers is None else callers, pot)
            for street, bet, invested, callers, pot, *_ in self.streets
        ]
        prices = price_streets(self.pot, self.stack, bettings, self.rake)
        stack_left = prices[-1].stack_left
        if stack_left is not None and (self.payoff_bet or 0) > stack_left:
            detail = f"Must be at most the stack left, {float(stack_left):.15g}."
            raise InputError(detail, "payoff_bet")
        return prices

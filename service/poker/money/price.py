"""The price of a call, and the value of a bet."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from service.poker.money.rake import NO_RAKE, Rake


@dataclass(frozen=True)
class Call:
    pot: Fraction  # before this street's betting
    bet: Fraction  # the total to match on this street
    invested: Fraction = Fraction(0)  # the player's own chips already in on this street
    callers: int = 0
    rake: Rake = NO_RAKE

    @cached_property
    def to_call(self) -> Fraction:
        return self.bet - self.invested

    @property
    def players(self) -> int:
        return 2 + self.callers

    @cached_property
    def pot_after(self) -> Fraction:
        return self.pot + self.bet * self.players

    @property
    def prize(self) -> Fraction:
        """What winning the pot pays."""
        return self.rake.after(self.pot_after)

    @cached_property
    def pot_odds(self) -> Fraction | None:
        return (self.prize - self.to_call) / self.to_call if self.to_call else None

    @property
    def required_equity(self) -> Fraction:
        return self.to_call / self.prize if self.to_call else Fraction(0)

    def ev(self, equity: Fraction) -> Fraction:
        """The value of calling, against folding."""
        return equity * self.prize - self.to_call

    def max_direct_bet(self, equity: Fraction) -> Fraction | None:
        """The largest bet at which a call does not lose. None if there is no such limit."""
        # The prize is the larger of two straight lines in the pot: less the rate, or less the cap.
        lines = [(equity * (1 - self.rake.rate), self.pot)]
        if self.rake.cap is not None:
            lines.append((equity, self.pot - self.rake.cap))
        limits = []
        for share, pot in lines:
            lost_per_chip, in_hand = 1 - share * self.players, share * pot + self.invested
            if lost_per_chip > 0:
                limits.append(in_hand / lost_per_chip)
            elif lost_per_chip < 0 or in_hand >= 0:
                return None
        return max(limits)


@dataclass(frozen=True)
class Bet:
    """A bet or a raise against one opponent, who folds or calls."""

    pot: Fraction  # before this street's betting
    bet: Fraction  # for a raise, the total
    facing: Fraction
    equity: Fraction  # when called
    invested: Fraction = Fraction(0)  # part of `bet`, but no longer at risk

    @property
    def ev_if_folded(self) -> Fraction:
        return self.pot + self.facing + self.invested

    @property
    def ev_if_called(self) -> Fraction:
        return Call(self.pot, self.bet, self.invested).ev(self.equity)

    def ev(self, fold_probability: Fraction) -> Fraction:
        return fold_probability * self.ev_if_folded + (1 - fold_probability) * self.ev_if_called

    def ev_passive(self, equity: Fraction) -> Fraction:
        """Return the value of checking or calling instead, with no more betting."""
        return Call(self.pot, self.facing, self.invested).ev(equity)

    @property
    def break_even_fold_probability(self) -> Fraction:
        risk = -self.ev_if_called
        return risk / (risk + self.ev_if_folded) if risk > 0 else Fraction(0)

    @property
    def minimum_defence(self) -> Fraction:
        return self.ev_if_folded / (self.ev_if_folded + self.bet - self.invested)

    @property
    def caller_required_equity(self) -> Fraction:
        return Call(self.pot, self.bet, invested=self.facing).required_equity

"""A hand that is played out on the betting state, and written as PokerStars would write it."""

import random

from service.poker.betting.situation import Move
from service.poker.betting.state import BettingState, Blinds
from service.poker.core.cards import FULL_DECK, card_name, cards_in, mask_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import HOLDEM

BLINDS = Blinds(50, 100)


class Table:
    """Amounts are whole chips. Hero's seat goes round with the hand's number."""

    def __init__(self, number, stacks=(10_000,) * 6, blinds=BLINDS):
        self.rng, seats = random.Random(number), range(len(stacks))
        deck = self.rng.sample(cards_in(FULL_DECK), 5 + 2 * len(stacks))
        self.board, self.holes = tuple(deck[-5:]), [deck[2 * s : 2 * s + 2] for s in seats]
        self.hero, self.state = number % len(stacks), BettingState.dealt(stacks, blinds)
        self.names = ["Hero" if seat == self.hero else f"P{seat}" for seat in seats]
        self.actions, self._stacks = [], stacks
        stakes = f"({blinds.small}/{blinds.big})"
        self._lines = [
            f"PokerStars Hand #{number}:  Hold'em No Limit {stakes} - 2026/02/01 20:00:00 ET",
            f"Table 'T' {len(stacks)}-max Seat #{max(1, len(stacks) - 2)} is the button",
            *(f"Seat {s + 1}: {self.names[s]} ({stacks[s]} in chips)" for s in seats),
            *(f"{name}: posts the ante {blinds.ante}" for name in self.names if blinds.ante),
            f"{self.names[-2]}: posts small blind {self.state.bets[-2]:.0f}",
            f"{self.names[-1]}: posts big blind {self.state.bets[-1]:.0f}",
            "*** HOLE CARDS ***",
            self.dealt_line(self.hero),
        ]
        self._deal_on()

    def dealt_line(self, seat):
        return f"Dealt to Hero {_shown(self.holes[seat])}"

    def play(self, play):
        state = self.state
        self.actions.append(action := state.action(play))
        amount = f" to {play.total:.0f}" if play.move is Move.RAISE else f" {action.amount}"
        self._lines.append(f"{self.names[state.seat]}: {play.move}s{amount * bool(action.amount)}")
        self.state = state.after(play)
        self._deal_on()

    def _deal_on(self):
        while self.state.is_over and self.state.goes_on:
            self._return_uncalled()
            self.state = self.state.next_street()
            street = self.state.street
            self._lines.append(
                f"*** {street.upper()} *** {_shown(self.board[: street.board_cards])}"
            )

    def _return_uncalled(self):
        if uncalled := self.state.uncalled:
            name = self.names[self.state.bets.index(max(self.state.bets))]
            self._lines.append(f"Uncalled bet ({uncalled:.0f}) returned to {name}")

    def text(self):
        """Return the hand, once it is over. One player takes the whole pot, so call it once."""
        state, strength = self.state, evaluator_for(HOLDEM).strength
        self._return_uncalled()
        deepest = [
            s for s in state.live if self._stacks[s] == max(self._stacks[o] for o in state.live)
        ]
        winner = max(deepest, key=lambda seat: strength(mask_of([*self.holes[seat], *self.board])))
        pot = round(state.pot - state.uncalled)
        end = [f"{self.names[winner]} collected {pot} from pot", "*** SUMMARY ***"]
        return "\n".join([*self._lines, *end, f"Total pot {pot} | Rake 0"]) + "\n\n"


def _shown(cards):
    return f"[{' '.join(map(card_name, cards))}]"

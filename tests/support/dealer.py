"""Play seeded legal hands, keeping the chips by itself. It shares no code with the service.

Amounts are in cents. The players are loose but not senseless, so that hands have real shapes.
"""

import random
from dataclasses import dataclass, field
from itertools import combinations

from phevaluator import evaluate_cards, evaluate_omaha_cards

from tests.support.twins import HOLDEM, RANKS

PLAIN_NAMES = ["Hero", "Alder", "Birch", "Cedar", "Elm", "Hazel"]
ODD_NAMES = ["Hero", "Hero: folds", "Seat 2: x (3)", "[Ah Kh] calls", "Zoë €5", "=1+1 <b>&"]
SMALL_BLIND, BIG_BLIND = 50, 100


@dataclass
class Record:
    """`lines` holds (kind, name, amount, detail), in the order that things happened."""

    number: int
    game: str
    stacks: dict
    cards: dict
    boards: list  # more than one if it was run twice
    lines: list = field(default_factory=list)
    put_in: dict = field(default_factory=dict)  # without the uncalled bet
    uncalled: tuple = ("", 0)
    won: dict = field(default_factory=dict)
    shown: list = field(default_factory=list)
    rake: int = 0
    dropped: int = 0
    cash_outs: dict = field(default_factory=dict)
    all_in_street: int | None = None

    @property
    def pot(self):
        return sum(self.put_in.values()) + self.dropped

    def net(self, name):
        return self.cash_outs.get(name, self.won.get(name, 0)) - self.put_in[name]

    @property
    def house(self):
        """What the house gains beside the rake."""
        return (
            sum(self.won.get(name, 0) - paid for name, paid in self.cash_outs.items())
            - self.dropped
        )


def promise(hand, board):
    """From 0 to 1: how much a player likes the cards."""
    ranks, suits = [RANKS.index(card[0]) for card in hand], [card[1] for card in hand]
    is_paired = len(set(ranks)) < len(ranks)
    if not board:
        return (
            sum(ranks) / len(ranks) / 16 + 0.35 * is_paired + 0.15 * (len(set(suits)) < len(suits))
        )
    seen = {*ranks, *(RANKS.index(card[0]) for card in board)}
    pairs = sum(card[0] == other[0] for card in hand for other in board)
    suited = max(sum(card[1] == suit for card in hand + board) for suit in suits)
    in_a_row = max(len(seen & set(range(low, low + 5))) for low in range(9))
    most = 4 if len(board) < 5 else 5
    return 0.1 + 0.45 * (pairs + is_paired) + 0.55 * (suited >= most) + 0.4 * (in_a_row >= most)


class Table:
    def __init__(self, rng, record, shoving, caution):
        self.caution = caution
        self.rng, self.record, self.shoving = rng, record, shoving
        self.names, self.behind = list(record.stacks), dict(record.stacks)
        self.live, self.street = list(self.names), 0
        self.staked, self.bets = dict.fromkeys(self.names, 0), dict.fromkeys(self.names, 0)

    def pay(self, kind, name, amount, *, live=True, staked=True):
        amount, before = min(amount, self.behind[name]), max(self.bets.values())
        self.behind[name] -= amount
        self.staked[name] += amount * staked
        self.bets[name] += amount * live
        detail = {
            "to": self.bets[name],
            "by": self.bets[name] - before,
            "all_in": not self.behind[name],
        }
        self.record.lines.append((kind, name, amount, detail))

    def post(self, extras):
        for name in self.names if "antes" in extras else ():
            self.pay("ante", name, 10, live=False)
        self.pay("small", self.names[0], SMALL_BLIND)
        self.pay("big", self.names[1], BIG_BLIND)
        if "late blinds" in extras and len(self.names) > 3:
            self.pay("dead", self.names[-1], SMALL_BLIND, live=False, staked=False)
            self.pay("late", self.names[-1], BIG_BLIND)
        if "straddle" in extras and len(self.names) > 2:
            self.pay("straddle", self.names[2], 2 * BIG_BLIND)
        self.record.lines.append(("deal", "", 0, {}))

    def bet_round(self, first):
        order = self.names[first:] + self.names[:first]
        waiting, raises = list(order), 0
        while waiting and len(self.live) > 1:
            name = waiting.pop(0)
            if name not in self.live or not self.behind[name]:
                continue
            due = max(self.bets.values()) - self.bets[name]
            can_raise = any(self.behind[other] for other in self.live if other != name)
            if (due or can_raise) and self.act(name, due, can_raise and raises < 3):
                place = order.index(name)
                waiting, raises = order[place + 1 :] + order[:place], raises + 1

    def act(self, name, due, can_raise):
        """Returns whether the player raised."""
        board = self.record.boards[0][: (0, 3, 4, 5)[self.street]]
        liking = promise(self.record.cards[name], board) + self.rng.gauss(0, 0.15)
        pot = sum(self.staked.values())
        if can_raise and self.behind[name] > due and liking > (0.85 if due else 0.5):
            size = max(2 * due, BIG_BLIND, round(pot * self.rng.choice([0.5, 0.7, 1]), -1))
            size = self.behind[name] if self.rng.random() < self.shoving else int(size)
            self.pay("raise" if max(self.bets.values()) else "bet", name, due + size)
            return True
        if not due:
            self.record.lines.append(("check", name, 0, {}))
        elif liking > (0.42 if board else 0.52 + self.caution) + 0.2 * (due > 20 * BIG_BLIND):
            self.pay("call", name, due)
        else:
            self.live.remove(name)
            self.record.lines.append(("fold", name, 0, {}))
        return False

    def play(self, extras):
        record = self.record
        self.post(extras)
        for self.street in range(4):
            if self.street:
                record.lines.append(("street", "", self.street, {}))
                self.bets = dict.fromkeys(self.names, 0)
            is_heads_up = len(self.names) == 2
            first = 3 if "straddle" in extras and not is_heads_up else 2
            self.bet_round(int(is_heads_up) if self.street else first % len(self.names))
            second, top = sorted(self.staked.values())[-2:]
            if top > second:
                owner = max(self.names, key=self.staked.get)
                record.uncalled, self.staked[owner] = (owner, top - second), second
                record.lines.append(("uncalled", owner, top - second, {}))
            if len(self.live) == 1:
                break
            if (
                record.all_in_street is None
                and self.street < 3
                and sum(map(bool, map(self.behind.get, self.live))) < 2
            ):
                record.all_in_street = self.street
        record.boards[0] = record.boards[0][: (0, 3, 4, 5)[self.street]]
        record.put_in = {name: record.stacks[name] - self.behind[name] for name in self.names}
        if record.uncalled[1]:
            record.put_in[record.uncalled[0]] -= record.uncalled[1]
        record.shown = self.live if len(self.live) > 1 else []

    def award(self, is_raked):
        record = self.record
        record.rake = min(300, record.pot // 20) if self.street and is_raked else 0
        dead, rake, floor = record.pot - sum(self.staked.values()), record.rake, 0
        for level in sorted({self.staked[name] for name in self.live}):
            pot = dead + sum(max(0, min(chips, level) - floor) for chips in self.staked.values())
            taken = min(rake, pot)
            contenders = [name for name in self.live if self.staked[name] >= level]
            for run, board in enumerate(record.boards):
                scores = {name: self.score(name, board) for name in contenders}
                winners = [name for name in contenders if scores[name] == min(scores.values())]
                for place, name in enumerate(winners):
                    prize = ((pot - taken + run) // len(record.boards) + place) // len(winners)
                    record.won[name] = record.won.get(name, 0) + prize
            dead, rake, floor = 0, rake - taken, level

    def score(self, name, board):
        if len(self.live) == 1:
            return 0
        evaluate = evaluate_omaha_cards if self.record.game == "omaha" else evaluate_cards
        return evaluate(*board, *self.record.cards[name])


def deal_hand(
    number, extras=(), names=PLAIN_NAMES, game="holdem", shoving=0.04, seats=None, caution=0
):
    """`extras` may hold: antes, late blinds, straddle, twice, drop, cash-out, no rake."""
    rng = random.Random(number)
    seated = rng.sample(names[1:], (seats or rng.randint(2, len(names))) - 1)
    seated.insert(rng.randrange(len(seated) + 1), names[0])
    deck, size = rng.sample(HOLDEM.deck, 52), 4 if game == "omaha" else 2
    record = Record(
        number,
        game,
        stacks={
            name: rng.choice([rng.randint(400, 6000), 10_000, rng.randint(8000, 25_000)])
            for name in seated
        },
        cards={name: [deck.pop() for _ in range(size)] for name in seated},
        boards=[deck[:5]],
        dropped=500 * ("drop" in extras),
    )
    table = Table(rng, record, shoving, caution)
    table.play(extras)
    if "twice" in extras and record.all_in_street is not None:
        shared = (0, 3, 4)[record.all_in_street]
        record.boards.append(deck[:shared] + deck[5 : 10 - shared])
    table.award("no rake" not in extras)
    if "cash-out" in extras and record.all_in_street is not None:
        record.cash_outs[rng.choice(record.shown)] = rng.randint(1, record.pot // 2)
    return record


def all_in_equities(record):
    """By brute force, for a hold'em all-in on the flop or the turn."""
    board = record.boards[0][: (0, 3, 4)[record.all_in_street]]
    used = board + [card for name in record.shown for card in record.cards[name]]
    runouts = list(combinations([card for card in HOLDEM.deck if card not in used], 5 - len(board)))
    shares = dict.fromkeys(record.shown, 0)
    for runout in runouts:
        scores = {name: evaluate_cards(*board, *runout, *record.cards[name]) for name in shares}
        winners = [name for name in shares if scores[name] == min(scores.values())]
        for name in winners:
            shares[name] += 1 / len(winners) / len(runouts)
    return shares

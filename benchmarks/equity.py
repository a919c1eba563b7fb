"""Equity beside pokerfast (OMPEval) and poker-equity, with one thread each.

Both sides start from text. Ours reads the ranges, finds the class, plans and computes, uncached.
"""

import ctypes
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import poker_equity
from pokerfast import equity as pokerfast

from benchmarks.answers import asking, random_spots
from benchmarks.report import Row, costs, duration, faster, race, seconds, times
from service.api.resources.odds.board import range_on_board
from service.api.resources.odds.equity import equity
from service.poker.core.card_reader import read_cards
from service.poker.core.cards import card_names, mask_of
from service.poker.core.tally import DEFAULT_TRIALS, Method, Options
from service.poker.core.variants import HOLDEM, SHORT_DECK, Rules
from service.poker.holdem.equity.matchups import build_table
from service.queries.engines import engine_for
from service.queries.equity import Equity, find_equity
from service.workspace.work import LocalWorkspace

A = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"
B = "55+,A8s+,KTs+,QJs,AJo+,KQo"
C = "TT+,AQs+,AKo"
FLOPS = ["Kd9d4c", "7h5d2c", "AsTs6s", "QhQc8h"]


class Question(NamedTuple):
    players: list[str]
    board: str = ""
    rules: Rules = HOLDEM
    method: Method = Method.EXACT


def ask(question: Question) -> Equity:
    texts, board, rules, method = question
    players = [engine_for(rules).read_player(text, rules) for text in texts]
    return find_equity(
        LocalWorkspace(), rules, players, mask_of(read_cards(board)), 0, Options(method)
    )


def _ours(question: Question) -> float:
    return ask(question).players[0].equity


def _theirs(question: Question) -> float:
    if question.rules is SHORT_DECK:
        reply = poker_equity.exact_from_text("short_deck", question.players)
        return reply["players"][0]["equity"]
    return pokerfast.equity(question.players, question.board, threads=1)[0]


def _named_hands(players: int, rules: Rules = HOLDEM) -> list[Question]:
    rng = random.Random(players)
    decks = [rng.sample(card_names(rules.game.deck), 2 * players) for _ in range(20)]
    return [
        Question([deck.pop() + deck.pop() for _ in range(players)], rules=rules) for deck in decks
    ]


def _exact(work: str, questions: list[Question], target: int | None, rounds: int) -> Row:
    assert all(abs(_ours(each) - _theirs(each)) < 1e-9 for each in questions)
    peer = "poker-equity" if questions[0].rules is SHORT_DECK else "OMPEval"
    return faster(work, *race(_ours, _theirs, questions, rounds), peer, target)


def _their_sampling_rate(players: list[str]) -> float:
    """pokerfast's wrapper drops the count of deals, so its C function is called directly."""
    ranges = (ctypes.c_char_p * len(players))(*map(str.encode, players))
    equities, deals = (ctypes.c_double * len(players))(), ctypes.c_uint64()
    exact, target_error, threads, time_limit = 0, 1e-9, 1, 0.1
    options = exact, target_error, threads, time_limit
    elapsed = seconds(
        pokerfast._load().pf_equity,
        ranges,
        len(players),
        b"",
        b"",
        *options,
        equities,
        ctypes.byref(deals),
    )
    return deals.value / elapsed


def _sampled(work: str, players: list[str]) -> Row:
    question = Question(players, method=Method.SAMPLED)
    rates = [
        (DEFAULT_TRIALS / seconds(_ours, question), _their_sampling_rate(players))
        for _ in range(15)
    ]
    ours, theirs = map(max, zip(*rates, strict=True))
    figures = f"{ours / 1e6:.1f} million a second", f"OMPEval: {theirs / 1e6:.1f} million"
    return Row(f"Sampled: {work}", *figures, times(ours / theirs), "1", ours >= theirs)


def measure(_: Path) -> Iterator[Row]:
    for players in (2, 3, 6):
        yield _exact(f"{players} named hands, before the flop", _named_hands(players), 3, rounds=5)
    against_a = [Question([hand, A]) for hand in ("AhKh", "7c7d", "Js9h", "5d4d")]
    yield _exact("AhKh and three other hands against A, before the flop", against_a, 20, rounds=3)
    yield _exact(
        "A against B, and B against C, before the flop",
        [Question([A, B]), Question([B, C])],
        200,
        rounds=2,
    )
    yield Row("Building the hold'em match-up table, once", duration(seconds(build_table, HOLDEM)))
    for work, opponent, cards, target in (
        ("`random` on a flop", "random", 3, 8),
        ("A on a flop", A, 3, 1),
        ("`random` on a turn", "random", 4, 1),
        ("A on a turn", A, 4, None),
    ):
        questions = [Question([hand, opponent], board) for hand, board in random_spots(30, cards)]
        yield _exact(f"A hand against {work}", questions, target, rounds=5)
    yield _exact("A against B on a flop", [Question([A, B], flop) for flop in FLOPS], 4, rounds=5)
    yield _exact(
        "Random against random on a flop",
        [Question(["random"] * 2, flop) for flop in FLOPS],
        100,
        rounds=3,
    )
    yield _exact("A, B and C on a flop", [Question([A, B, C], flop) for flop in FLOPS], 5, rounds=2)
    yield _sampled("A against B", [A, B])
    yield _sampled("two random hands", ["random"] * 2)
    yield _sampled("A, B and C, twice each", [A, B, C] * 2)
    yield _sampled("six random hands", ["random"] * 6)
    short_deck = [Question(["AsKs", "JhTh"], rules=SHORT_DECK), *_named_hands(2, SHORT_DECK)]
    yield _exact("Short deck: AsKs against JhTh, and 20 more", short_deck, 50, rounds=5)
    for name, opponent in {"a hand": "JhTh", "A": A}.items():
        bodies = [{"range": "random", "board": flop, "opponent": opponent} for flop in FLOPS]
        whole = asking(
            equity,
            lambda body: {
                "players": ["random", body["opponent"]],
                "board": body["board"],
                "include": ["combos"],
            },
        )
        timings = race(asking(range_on_board), whole, bodies, 20)
        yield costs(
            f"`random` on a flop, in groups, against {name}", *timings, "each combo's equity", 3
        )

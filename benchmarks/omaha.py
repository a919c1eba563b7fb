"""Omaha beside poker-equity (Rust), with one thread each. Both sides start from text."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import poker_equity

from benchmarks.equity import Question, ask
from benchmarks.report import Row, duration, faster, race, seconds, times
from service.poker.core.cards import FULL_DECK, card_names
from service.poker.core.tally import DEFAULT_TRIALS, Method
from service.poker.core.variants import USUAL_RULES, Game

OMAHA = USUAL_RULES[Game.OMAHA]
VARIANTS = {
    "4 cards": (OMAHA, "omaha"),
    "6 cards": (replace(OMAHA, hole_cards=6), "omaha_six"),
    "hi-lo": (USUAL_RULES[Game.OMAHA_HI_LO], "omaha_hi_lo"),
}
_PEERS_NAME = dict(VARIANTS.values())


def _for_the_peer(question: Question) -> tuple[str, list[str], str]:
    players = [player.replace("random", "****") for player in question.players]
    return _PEERS_NAME[question.rules], players, question.board


def _exact(work: str, questions: list[Question], target: int) -> Row:
    answers = {}

    def theirs(question: Question) -> None:
        answers[question.players[0]] = poker_equity.exact_from_text(*_for_the_peer(question))

    row = faster(work, *race(ask, theirs, questions, rounds=2), "poker-equity", target)
    for question in questions:
        expected = answers[question.players[0]]["players"][0]["equity"]
        assert abs(ask(question).players[0].equity - expected) < 1e-9
    return row


def measure(_: Path) -> Iterator[Row]:
    rng = random.Random(1)
    for name, (rules, _variant) in VARIANTS.items():
        for players in (2, 3):
            decks = [rng.sample(card_names(FULL_DECK), 18) for _ in range(3)]
            hands = [
                ["".join(deck[seat::3][: rules.hole_cards]) for seat in range(players)]
                for deck in decks
            ]
            questions = [Question(each, rules=rules) for each in hands]
            yield _exact(f"{players} named hands before the flop, {name}", questions, 200)
    yield _exact(
        "A hand against `AA**` on a flop", [Question(["9c7h8h4d", "AA**"], "Jc7d6c", OMAHA)], 30
    )
    yield _exact(
        "A hand against `random` on a turn",
        [Question(["TcAcAd4c", "random"], "Jc7d6c2h", OMAHA)],
        100,
    )

    on_a_flop = Question(["TcAcAd4c", "random"], "Jc7d6c", OMAHA, Method.AUTO)
    method = ask(on_a_flop).method
    figures = duration(seconds(ask, on_a_flop)), "poker-equity: refuses", method, "exact"
    assert poker_equity.exact_from_text(*_for_the_peer(on_a_flop)) is None
    yield Row("A hand against `random` on a flop, under `auto`", *figures, method is Method.EXACT)
    yield _sampled(Question(["AsKsQdJd", "random"], "", OMAHA, Method.SAMPLED))


def _sampled(question: Question) -> Row:
    def theirs(_: Question) -> dict[str, float]:
        reply = poker_equity.chunk_from_text(
            *_for_the_peer(question), samples=DEFAULT_TRIALS, threads=1
        )
        return reply["players"][0]

    own = ask(question).players[0]
    assert abs(own.equity - theirs(question)["equity"]) < 6 * own.std_error
    ours, peer = (DEFAULT_TRIALS / each for each in race(ask, theirs, [question], rounds=4))
    figures = f"{ours / 1e6:.1f} million a second", f"poker-equity: {peer / 1e6:.2f} million"
    return Row(
        "Sampled: a hand against `random` before the flop",
        *figures,
        times(ours / peer),
        "3",
        ours >= 3 * peer,
    )

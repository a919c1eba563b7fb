"""Advice against the typical player, beside the solvers' own hands.

The spots come from a seed, and were not used to choose anything. The bettor's tree has one size.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator
from math import exp, log
from pathlib import Path
from typing import Any

from benchmarks.report import Row
from service.api.calculation import Calculation
from service.api.resources.delta.reply import delta_odds
from service.api.resources.solver.preflop import solve_preflop
from service.api.resources.solver.reply import solve
from service.poker.core.cards import FULL_DECK, card_names
from service.workspace.work import LocalWorkspace

_SPOTS, _HANDS, _SIZES, _CLEAR = 100, 30, (0.25, 8), 0.1
_BANDS = {"up to a pot": 1, "one to three pots": 3, "three to eight pots": 8}
_OPEN = {"raise": 2.5}
_POTS = (  # the line, the raiser and the caller
    (["fold", "fold", "fold", _OPEN, "fold", "call"], "BTN", "BB"),
    (["fold", _OPEN, "fold", "fold", "fold", "call"], "HJ", "BB"),
    (["fold", "fold", _OPEN, "fold", "fold", "call"], "CO", "BB"),
    (["fold", "fold", _OPEN, "call", "fold", "fold"], "CO", "BTN"),
)
_WORKSPACE = LocalWorkspace(16)


def _ask(route: Calculation, body: dict[str, Any]) -> Any:
    return json.loads(route.answer(body, _WORKSPACE))


def _verdicts(rng: random.Random, size: float, *, is_turn: bool) -> Iterator[bool]:
    """Yield whether the advice is the solver's, for hands drawn from the caller's range."""
    (line, raiser, caller), cards = rng.choice(_POTS), rng.sample(card_names(FULL_DECK), 4)
    spot = _ask(solve_preflop, {"line": line})["next"]["body"] | {"board": cards[:3]}
    to_raiser, pot, stack, streets = ["check"] * (caller == "BB"), spot["pot"], spot["stack"], []
    if is_turn:
        bet = rng.choice([0, pot / 3])
        flop = {"line": [*to_raiser, {"bet": bet}, "call"] if bet else ["check", "check"]}
        spot = _ask(solve, spot | flop | {"bets": [1 / 3], "turn_bets": [0.66]})["next"]["body"]
        spot |= {"board": cards}
        streets = [{"street": "flop", "bet": bet}]
    bet = size * spot["pot"]
    tree = {"bets": [size], "river_bets": [0.75]} | ({} if is_turn else {"turn_bets": [0.66]})
    solved = _ask(solve, spot | tree | {"method": "fast", "line": [*to_raiser, {"bet": bet}]})
    streets.append({"street": "turn" if is_turn else "flop", "bet": bet})
    call = {"board": spot["board"], "pot": pot, "stack": stack, "streets": streets}
    call |= {"position": caller, "opponent_position": raiser, "big_blind": 1}
    for hand in rng.choices(solved["hands"], [h["weight"] for h in solved["hands"]], k=_HANDS):
        if abs(value := hand["evs"][1]) >= _CLEAR * spot["pot"]:
            advice = _ask(delta_odds, call | {"hand": hand["hand"]})["streets"][-1]["advice"]
            yield (advice == "call") == (value > 0)


def measure(_: Path) -> Iterator[Row]:
    rng, found = random.Random(2027), {band: Counter[bool]() for band in _BANDS}
    for number in range(_SPOTS):
        size = round(exp(rng.uniform(*map(log, _SIZES))), 2)
        band = next(name for name, most in _BANDS.items() if size <= most)
        found[band].update(_verdicts(rng, size, is_turn=bool(number % 2)))
    for band, each in found.items():
        yield Row(f"Bets of {band}", f"{each[True] / each.total():.1%}", f"{each.total():,} hands")
    every = sum(found.values(), Counter[bool]())
    share, name = every[True] / every.total(), "The advice is the solver's"
    yield Row(name, f"{share:.1%}", f"{every.total():,} hands", "", "95%", share >= 0.95)

"""Each method's time, beside the work that it is charged."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.equity import A, B, C
from benchmarks.report import Row, duration, seconds, times
from service.api.catalogue import CALCULATIONS
from service.workspace.work import SECOND, LocalWorkspace, Value
from tests.support.costly_hands import family_pot, folded_push
from tests.support.histories import history

_EQUITY, _DELTA, _REVIEW = "/v1/odds/equity", "/v1/delta-odds", "/v1/hands/review"
_OMAHA = {"game": "omaha"}
_REMEMBERED = {"The whole Caribbean game"}  # a process enumerates it only once
_SOLVED = {"ranges": ["40%", "30%"], "pot": 100, "stack": 400}
_FIELD = {"stacks": list(range(1000, 2000)), "payouts": list(range(150, 0, -1))}


def _call(street: str, **spot: Any) -> dict[str, Any]:
    return {"pot": 10, "hand": "JhTh", "streets": [{"street": street, "bet": 5}]} | spot


def _judging(hands: Iterable[str]) -> tuple[str, dict[str, Any]]:
    return _REVIEW, {"history": "".join(hands), "include": ["decisions"]}


def _questions() -> dict[str, tuple[str, dict[str, Any]]]:
    hands, flop = history(range(1, 1001)), {"board": "Kd9d4c"}
    return {
        "Two ranges before the flop": (_EQUITY, {"players": ["random", "40%"]}),
        "Three narrow ranges before the flop": (_EQUITY, {"players": ["AA", "KK", "AKs"]}),
        "Two ranges on a flop": (_EQUITY, {"players": ["random", "random"], **flop}),
        "Three ranges on a flop": (_EQUITY, {"players": [A, B, C], **flop}),
        "A sample of two": (_EQUITY, {"players": [A, B], "method": "sampled"}),
        "A sample of six": (_EQUITY, {"players": ["random"] * 6}),
        "Omaha against `random` on a flop": (
            _EQUITY,
            {"players": ["TcAcAd4h", "random"], **flop, **_OMAHA},
        ),
        "An Omaha sample": (_EQUITY, {"players": ["AsKsQdJd", "random"], **_OMAHA}),
        "A call before the flop": (_DELTA, _call("preflop", opponent=A)),
        "A call against two ranges": (_DELTA, _call("flop", opponents=[A, "40%"], **flop)),
        "A sampled call against four": (_DELTA, _call("flop", opponents=[A, A, B, "40%"], **flop)),
        "A call against the typical player": (_DELTA, _call("river", board="Kd9d4c2s7h")),
        "ICM": ("/v1/tournament/icm", _FIELD),
        "Push or fold": ("/v1/tournament/push-fold", {"stacks": [10] * 9, "ante": 0.1}),
        "Solving a river": ("/v1/solve", _SOLVED | {"board": "Kd9d4c2s7h"}),
        "Solving a turn": ("/v1/solve", _SOLVED | {"board": "Kd9d4c2s"}),
        "Solving a flop": ("/v1/solve", _SOLVED | {"board": "Kd9d4c"}),
        "Solving a table": ("/v1/solve/preflop", {}),
        "The whole Caribbean game": ("/v1/caribbean/game", {}),
        "Caribbean with seen cards": ("/v1/caribbean/information", {"other_hands_seen": 3}),
        "Drills of draws": ("/v1/drills", {"kind": "draw", "count": 50, "seed": 1, "close": True}),
        "A review": (_REVIEW, {"history": hands}),
        "A review with decisions": (_REVIEW, {"history": hands, "include": ["decisions"]}),
        "An Omaha review with decisions": (
            _REVIEW,
            {"history": history(range(1, 101), game="omaha"), "include": ["decisions"]},
        ),
        "Five-way decisions": _judging(family_pot(number, 5) for number in range(40)),
        "Nine-way Omaha decisions": _judging(
            family_pot(n, 9, "Omaha Pot Limit") for n in range(40)
        ),
        "Decisions against pushes": _judging(map(folded_push, range(300))),
        "Statistics": ("/v1/hands/stats", {"history": hands}),
    }


class _Meter(LocalWorkspace):
    charged = 0

    def fetch(
        self, key: str, work: int, compute: Callable[[], Value], *, needs_slot: bool = True
    ) -> Value:
        self.charged += work * (self.recall(key) is None)
        return super().fetch(key, work, compute)

    def spend(self, work: int) -> None:
        self.charged += work

    def spend_in_turn(self, work: int) -> AbstractContextManager[object]:
        self.charged += work
        return nullcontext()

    record = spend


def measure(_: Path) -> Iterator[Row]:
    by_path, found = {each.path: each for each in CALCULATIONS}, {}
    for name, (path, body) in _questions().items():
        meters = [_Meter() for _ in range(1 if name in _REMEMBERED else 3)]
        elapsed = min(seconds(by_path[path].answer, body, meter) for meter in meters)
        found[name] = elapsed, meters[0].charged / SECOND
    scale = median(elapsed / charged for elapsed, charged in found.values())
    yield Row("The scale: the median of time over estimate", times(scale))
    for name, (elapsed, charged) in found.items():
        ratio = elapsed / charged / scale
        figures = duration(elapsed), f"estimate: {duration(charged)}", times(ratio)
        yield Row(name, *figures, "1/3 to 3", 1 / 3 <= ratio <= 3)

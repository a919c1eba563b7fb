"""Load for a server on loopback: wrk for rates, and seeded varied requests."""

import http.client
import json
import random
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import closing
from typing import Any, NamedTuple

from service.api.resources.delta.request import EXAMPLE
from service.poker.core.cards import FULL_DECK, card_names
from tests.support.servers import ROOT, Service

CALL_EV = "/v1/caribbean/call-ev"
CACHED_SPOT = {"hand": "AdKdQdTd2c", "upcard": "6h"}
_DECK = card_names(FULL_DECK)
_HISTORY = (ROOT / "service/web/static/example-hands.txt").read_text()
_WRK_SCRIPT = f"""
wrk.method, wrk.body = "POST", '{json.dumps(CACHED_SPOT)}'
wrk.headers["Content-Type"] = "application/json"
function done(summary, latency)
  print(summary.requests / summary.duration * 1e6, latency:percentile(99) / 1e6,
        summary.errors.status + summary.errors.timeout)
end
"""

Request = tuple[str, dict[str, Any]]


class Load(NamedTuple):
    rate: float
    p99: float


def run_wrk(service: Service, connections: int, seconds: int) -> Load:
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(_WRK_SCRIPT)
        script.flush()
        command = [
            "wrk",
            "-t1",
            f"-c{connections}",
            f"-d{seconds}s",
            "-s",
            script.name,
            service.url + CALL_EV,
        ]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rate, p99, failures = map(float, output.splitlines()[-1].split())
    assert not failures, output
    return Load(rate, p99)


def caribbean_spot(rng: random.Random) -> Request:
    *hand, upcard = rng.sample(_DECK, 6)
    return CALL_EV, {"hand": "".join(hand), "upcard": upcard}


def varied_request(rng: random.Random) -> Request:
    cards = rng.sample(_DECK, 8)
    hand, other, board = cards[:2], cards[2:4], cards[4:]
    line, game = EXAMPLE | {"pot": rng.randint(1, 30)}, rng.choice(["omaha", "omaha_hi_lo"])
    kinds: list[tuple[float, Request]] = [
        (60, caribbean_spot(rng)),
        (15, ("/v1/odds/equity", {"players": [hand, other], "board": board[: rng.choice([0, 4])]})),
        (
            5,
            (
                "/v1/odds/equity",
                {"players": [hand, f"22+,A2s+:{rng.random():.3f}"], "board": board},
            ),
        ),
        (5, ("/v1/odds/outs", {"hand": hand, "board": board})),
        (5, ("/v1/odds/flop", {"hand": hand})),
        (5, ("/v1/delta-odds", line)),
        (3, ("/v1/ranges", {"range": f"{rng.randint(1, 30)}%", "dead": hand})),
        (2, (CALL_EV, {"hand": [card[0] for card in cards[:5]], "upcard": cards[5][0]})),
        (2, ("/v1/odds/equity", {"game": game, "players": [cards[:4], cards[4:]]})),
        (0.5, ("/v1/odds/equity", {"game": game, "players": [cards[:4], "AA**"], "board": board})),
        (0.1, ("/v1/hands/review", {"history": _HISTORY})),
        (0.1, ("/v1/caribbean/game", {"max_payout": rng.randint(1, 200)})),
        (0.1, ("/v1/delta-odds/charts/debt", line)),
    ]
    weights, requests = zip(*kinds, strict=True)
    return rng.choices(requests, weights)[0]


def send_all(service: Service, requests: Iterable[Request]) -> int:
    """Over one connection. Returns how many were answered with 200."""
    answered = 0
    with closing(http.client.HTTPConnection("127.0.0.1", service.port, timeout=60)) as connection:
        for path, body in requests:
            connection.request(
                "POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"}
            )
            response = connection.getresponse()
            response.read()
            answered += response.status == 200
    return answered

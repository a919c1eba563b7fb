"""Add reviewed hands up for the player under review, one hand at a time."""

from array import array
from collections import defaultdict
from functools import partial
from typing import Any, NamedTuple

from service.histories.hand import CENTS
from service.queries.review import HandReview, PlayerReview


class Sums(NamedTuple):
    """What one hand adds to its currency's summary."""

    currency: str
    amounts: dict[str, float]


def own_result(hand: HandReview) -> PlayerReview | None:
    return next((player for player in hand["players"] if player["name"] == hand["player"]), None)


def sums_of(hand: HandReview) -> Sums | None:
    own = own_result(hand)
    if own is None:
        return None
    # Whole coins are added as such, so that a long sum does not drift.
    amounts = {
        "hands": 1,
        "net_cents": round(own["net"] * CENTS),
        "ev_net": own["ev_net"],
        "net_bb": own["net"] / hand["big_blind"],
        "ev_net_bb": own["ev_net"] / hand["big_blind"],
    }
    if hand["all_in"] and own["name"] in hand["all_in"]["pots"][0]["eligible"]:
        amounts["all_ins"] = 1
    if draw := hand["draw"]:
        amounts |= {"draws": 1, "hits": draw["hit"], "debt": draw["debt"], "loss": draw["loss"]}
        amounts["repaid_cents"] = round(draw["repaid"] * CENTS)
    return Sums(hand["currency"], amounts)


class Summary:
    def __init__(self) -> None:
        self._totals: defaultdict[str, defaultdict[str, float]] = defaultdict(
            partial(defaultdict, int)
        )

    def add(self, sums: Sums) -> None:
        totals = self._totals[sums.currency]
        for name, amount in sums.amounts.items():
            totals[name] += amount

    def by_currency(self) -> list[dict[str, Any]]:
        return [
            {
                "currency": currency,
                "hands": total["hands"],
                "net": total["net_cents"] / CENTS,
                **{name: total[name] for name in ("ev_net", "net_bb", "ev_net_bb", "all_ins")},
                "draws": {
                    "hands": total["draws"],
                    "hits": int(total["hits"]),
                    "debt": float(total["debt"]),
                    "loss": float(total["loss"]),
                    "repaid": total["repaid_cents"] / CENTS,
                    "balance": total["repaid_cents"] / CENTS - total["loss"],
                },
            }
            for currency, total in self._totals.items()
        ]


class Winnings:
    """The running `net` and `ev_net` in big blinds, from 0 before the first hand."""

    def __init__(self) -> None:
        self.net, self.ev_net = array("d", [0]), array("d", [0])

    def add(self, sums: Sums) -> None:
        self.net.append(self.net[-1] + sums.amounts["net_bb"])
        self.ev_net.append(self.ev_net[-1] + sums.amounts["ev_net_bb"])

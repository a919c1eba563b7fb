"""Add up the results of the player under review."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

from service.histories.hand import CHIPS, Kind
from service.review.reading.options import ReviewOptions, most_first
from service.review.reading.showdown import expected_nets
from service.review.records.fixed_point import Sums, from_fixed_point, to_fixed_point
from service.review.records.hand import DrawFigures
from service.review.records.shapes import Cents, CentsValue
from service.review.reports.mistakes import DecisionCounts, DecisionsSummary, summarise_decisions
from service.review.reports.plays import PlayCounts, PlaysSummary, summarise_plays
from service.review.results.nets import Results


@dataclass(slots=True)
class DrawsSummary(DrawFigures):
    hands: Annotated[int, "Hands with a draw's call."]
    hits: Annotated[int, "Those in which it hit."]
    balance: Annotated[CentsValue, "`repaid` less `loss`: what the calls earned against folding."]
    debt_bb: Annotated[float, "`debt`, in each hand's big blinds."]
    loss_bb: Annotated[float, "`loss`, in each hand's big blinds."]
    repaid_bb: Annotated[float, "`repaid`, in each hand's big blinds."]
    balance_bb: Annotated[float, "`balance`, in each hand's big blinds."]


@dataclass(slots=True)
class KindSummary:
    hands: Annotated[int, "Those with the player under review."]
    heroes: Annotated[list[str], "The names that are added up, most hands first."]
    net: Annotated[Cents, "The sum of their `net`. Across tournaments, read `net_bb` instead."]
    ev_net: Annotated[CentsValue, "The sum of their `ev_net`."]
    net_bb: Annotated[float, "`net`, in each hand's big blinds."]
    ev_net_bb: Annotated[float, "`ev_net`, in each hand's big blinds."]
    bb_per_100: Annotated[float, "`net_bb` for each 100 hands."]
    rake_paid: Annotated[CentsValue, "Of each pot's rake, the share that the player put in."]
    all_ins: Annotated[int, "The valued all-ins that they were in."]
    draws: Annotated[DrawsSummary, "Whether their draws paid their debts."]
    decisions: Annotated[DecisionsSummary | None, "Null unless `decisions` are included."]
    plays: Annotated[PlaysSummary | None, "Null without `solve`."]


@dataclass(slots=True)
class CurrencySummary(KindSummary):
    currency: Annotated[str, "As in each hand."]
    by_kind: Annotated[
        dict[Kind, KindSummary] | None, "For `chips`, each `kind` of hand apart; otherwise null."
    ]


@dataclass(slots=True)
class Totals(Sums):
    """`net` is in cents. The other amounts are in fixed point."""

    heroes: Counter[str] = field(default_factory=Counter)
    net: int = 0
    ev_net: int = 0
    net_bb: int = 0
    ev_net_bb: int = 0
    rake_paid: int = 0
    all_ins: int = 0
    draws: int = 0
    hits: int = 0
    debt: int = 0
    loss: int = 0
    repaid: int = 0
    debt_bb: int = 0
    loss_bb: int = 0
    repaid_bb: int = 0
    decisions: DecisionCounts = field(default_factory=Counter)
    plays: PlayCounts = field(default_factory=Counter)

    def add(self, results: Results, seat: int) -> None:
        played, all_in = results.played, results.all_in
        net, ev_net, big_blind = (
            played.net[seat],
            expected_nets(played, all_in)[seat],
            played.big_blind,
        )
        self.heroes[played.players[seat]] += 1
        if not played.put_in[seat] and not net:
            return
        self.net += net
        self.ev_net += to_fixed_point(ev_net)
        self.net_bb += to_fixed_point(net / big_blind)
        self.ev_net_bb += to_fixed_point(ev_net / big_blind)
        if played.rake:
            self.rake_paid += to_fixed_point(played.rake * played.put_in[seat] / played.pot)
        self.all_ins += bool(all_in) and seat in played.rounds[-1].live
        if draw := results.draw:
            self.draws += 1
            self.hits += draw.hit
            self.debt += to_fixed_point(draw.debt)
            self.loss += to_fixed_point(draw.loss)
            self.repaid += to_fixed_point(draw.repaid)
            self.debt_bb += to_fixed_point(draw.debt / big_blind)
            self.loss_bb += to_fixed_point(draw.loss / big_blind)
            self.repaid_bb += to_fixed_point(draw.repaid / big_blind)


def summarise(
    totals: dict[tuple[str, Kind], Totals], options: ReviewOptions
) -> list[CurrencySummary]:
    """Return one summary for each currency, most hands first."""
    summaries = []
    for currency in {currency for currency, _ in totals}:
        kinds = {kind: totals[currency, kind] for kind in Kind if (currency, kind) in totals}
        by_kind = {kind: KindSummary(**_figures([each], options)) for kind, each in kinds.items()}
        summaries.append(
            CurrencySummary(
                **_figures(kinds.values(), options),
                currency=currency,
                by_kind=by_kind if currency == CHIPS else None,
            )
        )
    return sorted(summaries, key=lambda summary: (-summary.hands, summary.currency))


def _figures(parts: Iterable[Totals], options: ReviewOptions) -> dict[str, Any]:
    total = Totals()
    for part in parts:
        total.merge(part)
    hands = total.heroes.total()
    return {
        "hands": hands,
        "heroes": most_first(total.heroes),
        "net": total.net,
        "ev_net": from_fixed_point(total.ev_net),
        "net_bb": from_fixed_point(total.net_bb),
        "ev_net_bb": from_fixed_point(total.ev_net_bb),
        "bb_per_100": 100 * from_fixed_point(total.net_bb) / hands,
        "rake_paid": from_fixed_point(total.rake_paid),
        "all_ins": total.all_ins,
        "decisions": summarise_decisions(total.decisions) if options.has_decisions else None,
        "plays": summarise_plays(total.plays) if options.has_plays else None,
        "draws": DrawsSummary(
            debt=from_fixed_point(total.debt),
            loss=from_fixed_point(total.loss),
            repaid=from_fixed_point(total.repaid),
            hands=total.draws,
            hits=total.hits,
            balance=from_fixed_point(total.repaid - total.loss),
            debt_bb=from_fixed_point(total.debt_bb),
            loss_bb=from_fixed_point(total.loss_bb),
            repaid_bb=from_fixed_point(total.repaid_bb),
            balance_bb=from_fixed_point(total.repaid_bb - total.loss_bb),
        ),
    }

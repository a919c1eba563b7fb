"""The mistakes, as `oddsmith review` prints them."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from service.commands.tables import figure, plural, table, when
from service.poker.holdem.labels import Label
from service.review.records.decision import Decision, RangeBasis
from service.review.reports.findings import Findings
from service.review.reports.mistakes import Mistake, summarise_decisions

_HEADS = (
    "Hand",
    "Player",
    "Cards",
    "Board",
    "Did",
    "To call",
    "Needs",
    "Has",
    "Cost (bb)",
    "Against",
    "Played",
    "File",
)
_ESTIMATE = "Has and Cost are estimates: they rest on what the opponents were read for."
_GROUPS = {  # each starts at this label
    Label.NOTHING: "no pair",
    Label.LOW_PAIR: "weak pair",
    Label.TOP_PAIR: "top pair or overpair",
    Label.TWO_PAIR: "two pair or better",
}


def tables_of_mistakes(findings: Findings) -> Iterator[str]:
    summary = summarise_decisions(findings.decisions)
    if not summary.count:
        return
    graded = plural(summary.count - summary.ungraded, "graded decision")
    line = f"{plural(summary.mistakes, 'mistake')} in {graded} to call or fold."
    line += f" {summary.ungraded:,} more had no grade." * bool(summary.ungraded)
    if not summary.mistakes:
        yield line
        return
    yield f"{line} The worst:"
    yield table(_HEADS, list(map(_row, findings.worst)), (0, 1, 2, 3, 4, 9, 10, 11))
    yield f"To call is in big blinds. {_ESTIMATE}"
    yield table(
        ("Street", "Decisions", "Bad calls", "Bad folds", "Cost (bb)"),
        [
            (street, *map(figure, (each.count, each.bad_calls, each.bad_folds, each.cost_bb)))
            for street, each in summary.by_street.items()
        ],
    )


def _row(mistake: Mistake) -> list[str]:
    hand, decision = mistake
    assert isinstance(decision, Decision)
    cards = next(each.cards for each in hand.players if each.name == decision.player)
    return [
        hand.id,
        decision.player,
        "".join(cards or ()),
        "".join(hand.board[: decision.street.board_cards]) or "-",
        decision.action,
        f"{decision.to_call / hand.big_blind:,.1f}",
        f"{decision.required_equity:.0%}",
        f"{decision.equity:.0%}",
        f"{decision.cost_bb:,.1f}",
        _read_for(decision),
        when(hand.started_at),
        f"{PurePath(hand.file or '').name}:{hand.line}",
    ]


def _read_for(decision: Decision) -> str:
    """Say what most of the range holds, or of each range."""
    if decision.basis is RangeBasis.RANDOM:
        return "random hands"
    reads = [each.made for each in decision.opponents if not each.to_act and each.made]
    if not reads:
        return "a short push" if decision.basis is RangeBasis.EQUILIBRIUM else "an all-in's range"
    return "; ".join(_likeliest(made, 2 if len(reads) == 1 else 1) for made in reads)


def _likeliest(made: dict[str, float], most: int) -> str:
    shares: defaultdict[str, float] = defaultdict(float)
    for label in Label:
        shares[_GROUPS[max(start for start in _GROUPS if start <= label)]] += made[label.label]
    names = sorted(shares, key=shares.__getitem__, reverse=True)[:most]
    return ", ".join(f"{shares[name]:.0%} {name}" for name in names)

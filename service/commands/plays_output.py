"""The worst plays, as `oddsmith review` prints them."""

from collections.abc import Iterator
from pathlib import PurePath

from service.commands.tables import figure, plural, table, when
from service.poker.betting.situation import Move
from service.review.records.play import ReviewedPlay, Ungraded
from service.review.reports.findings import Findings
from service.review.reports.mistakes import Mistake
from service.review.reports.plays import summarise_plays

_HEADS = "Hand", "Player", "Cards", "Did", "Instead", "Cost (bb)", "Played", "File", "After"
_WHY = {
    Ungraded.MULTIWAY: "with three or more in the pot",
    Ungraded.NOT_SOLVED: "that need --solve all",
    Ungraded.OTHER_GAME: "in games that are not solved",
    Ungraded.OFF_TREE: "at sizes or depths that no tree is near",
    Ungraded.EXTRA_MONEY: "with a straddle, an odd blind or a drop",
}


def tables_of_plays(findings: Findings) -> Iterator[str]:
    summary = summarise_plays(findings.plays)
    if not summary.count:
        return
    priced = plural(summary.count - summary.ungraded, "priced action")
    line = f"{plural(summary.mistakes, 'mistake')} in {priced}."
    yield f"{line} The worst:" if findings.worst else line
    yield table(_HEADS, list(map(_row, findings.worst)), (0, 1, 2, 3, 4, 6, 7, 8))
    if reasons := [f"{count:,} {_WHY[reason]}" for reason, count in summary.why_ungraded.items()]:
        yield f"{plural(summary.ungraded, 'action')} had no price: {', '.join(reasons)}."
    yield "Amounts are in big blinds. A cost is an estimate, against opponents who play on well."
    yield table(
        ("Street", "Actions", "No price", "Mistakes", "Their cost (bb)", "All costs (bb)"),
        [
            (
                street,
                *map(
                    figure,
                    (each.count, each.ungraded, each.mistakes, each.cost_bb, each.total_cost_bb),
                ),
            )
            for street, each in summary.by_street.items()
        ],
    )


def _row(mistake: Mistake) -> list[str]:
    hand, play = mistake
    assert isinstance(play, ReviewedPlay)

    def did(move: Move, amount: float) -> str:
        return f"{move} {round(amount / hand.big_blind, 1):g}" if amount else move

    cards = next(each.cards for each in hand.players if each.name == play.player)
    best = max(play.options, key=lambda each: each.ev)
    return [
        hand.id,
        play.player,
        "".join(cards or ()),
        did(play.action, play.amount),
        did(best.action, best.amount),
        f"{play.cost_bb:,.1f}",
        when(hand.started_at),
        f"{PurePath(hand.file or '').name}:{hand.line}",
        play.line or "-",
    ]

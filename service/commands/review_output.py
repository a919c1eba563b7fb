"""How `oddsmith review` prints."""

from collections.abc import Iterator, Sequence
from typing import Any

from service.api.plain import to_plain
from service.commands.tables import csv_row, figure, json_line, table, words
from service.histories.hand import Kind
from service.queries.values.options import Grade
from service.review.records.hand import ReviewedHand

# Programs may count on these places, so a new column goes at the end.
CSV_COLUMNS = (
    "file", "line", "id", "room", "played_at", "game", "currency", "big_blind", "board", "pot",
    "rake", "player", "cards", "put_in", "won", "net", "ev_net", "all_in", "calls", "debt", "loss",
    "hit", "repaid", "started_at", "table", "tournament", "limit", "kind", "seat", "stack",
    "position", "decisions", "mistakes", "cost_bb", "plays", "ungraded_plays", "play_mistakes",
    "play_mistakes_cost_bb", "plays_total_cost_bb",
)  # fmt: skip
_RESULTS = {
    "hands": "Hands", "net": "Won", "ev_net": "All-in EV", "net_bb": "Won (bb)",
    "ev_net_bb": "EV (bb)", "bb_per_100": "bb/100", "rake_paid": "Rake", "all_ins": "All-ins",
}  # fmt: skip
_DRAWS = ("hands", "hits", "debt", "loss", "repaid", "balance")
_MONEY = {"net", "ev_net", "rake_paid", "debt", "loss", "repaid", "balance"}

Plain = dict[str, Any]


def hand_as_json(hand: ReviewedHand) -> str:
    return json_line(to_plain(hand))


def hand_as_csv(hand: ReviewedHand) -> str:
    """A player's figures are those of the player under review."""
    row = to_plain(hand)
    row |= (to_plain(own) if (own := hand.own) else {}) | (row["draw"] or {})
    row["board"], row["cards"] = " ".join(hand.board), " ".join(row.get("cards") or ())
    row["all_in"], row["calls"] = hand.all_in and hand.all_in.street, len(hand.calls)
    if hand.decisions is not None:
        judged = [each for each in hand.decisions if each.player == hand.player]
        costs = [each.cost_bb for each in judged if each.grade is Grade.MISTAKE]
        row |= {"decisions": len(judged), "mistakes": len(costs), "cost_bb": sum(costs)}
    if hand.plays is not None:
        plays = [each for each in hand.plays if each.player == hand.player]
        costs = [each.cost_bb for each in plays if each.grade is Grade.MISTAKE]
        row |= {"plays": len(plays), "ungraded_plays": sum(not each.grade for each in plays)}
        row |= {"play_mistakes": len(costs), "play_mistakes_cost_bb": sum(costs)}
        row["plays_total_cost_bb"] = sum(each.cost_bb for each in plays)
    return csv_row(row.get(column) for column in CSV_COLUMNS)


def tables_of_results(summary: Sequence[Plain]) -> Iterator[str]:
    """One tournament's chips are not another's, so tournaments are shown only in big blinds."""
    results, draws = [], []
    for name, part, has_money in _named_parts(summary):
        shown = (figure(part[f]) if has_money or f not in _MONEY else "-" for f in _RESULTS)
        results.append((name, *shown))
        fields = (f if has_money or f not in _MONEY else f"{f}_bb" for f in _DRAWS)
        draws.append(
            (name + " (bb)" * (not has_money), *(figure(part["draws"][f]) for f in fields))
        )
    yield table(("Results", *_RESULTS.values()), results)
    yield table(("Draws", *map(str.capitalize, _DRAWS)), draws)


def _named_parts(summary: Sequence[Plain]) -> Iterator[tuple[str, Plain, bool]]:
    """Yield each currency, and whether its amounts add up. Each kind of chips stands apart."""
    for part in summary:
        for kind, each in (part["by_kind"] or {}).items():
            is_tournament = kind is Kind.TOURNAMENT
            yield (
                "tournaments" if is_tournament else f"{words(kind)} chips",
                each,
                not is_tournament,
            )
        if not part["by_kind"]:
            yield part["currency"], part, True

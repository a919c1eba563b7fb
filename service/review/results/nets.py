"""Review one hand: what each player won, and what they could expect to."""

from typing import NamedTuple

from service.histories.clock import started_at
from service.histories.settlement import Played
from service.poker.core.cards import card_name
from service.poker.core.variants import Street
from service.queries.all_in import AllIn
from service.review.decisions.pricing import against_shown_cards, call_at
from service.review.reading.options import Extra, ReviewOptions
from service.review.reading.showdown import expected_nets, value_of_all_in
from service.review.records.decision import Decision
from service.review.records.hand import (
    ReviewedAction,
    ReviewedAllIn,
    ReviewedCall,
    ReviewedDraw,
    ReviewedHand,
    ReviewedPlayer,
    ReviewedPot,
)
from service.review.records.play import ReviewedPlay
from service.review.results.draws import review_calls
from service.workspace.work import Workspace


class Results(NamedTuple):
    played: Played
    seat: int | None  # of the player under review
    all_in: tuple[Street, AllIn] | None
    calls: list[ReviewedCall]
    draw: ReviewedDraw | None


def find_results(
    workspace: Workspace, played: Played, seat: int | None, options: ReviewOptions, *, in_full: bool
) -> Results:
    """Unless it is `in_full`, leave out what no total needs."""
    is_live = seat is not None and seat in played.rounds[-1].live
    all_in = value_of_all_in(workspace, played) if in_full or is_live else None
    if seat is None:
        return Results(played, seat, all_in, [], None)
    calls, draw = review_calls(workspace, played, seat, options)
    for place, call in calls.items() if in_full else ():
        call.shown = against_shown_cards(workspace, played, call_at(played, place))
    return Results(played, seat, all_in, list(calls.values()), draw)


def record_of(
    results: Results, options: ReviewOptions, decisions: list[Decision], plays: list[ReviewedPlay]
) -> ReviewedHand:
    played, seat, all_in, calls, draw = results
    hand, names, started = played.hand, played.players, started_at(played.hand)
    review = ReviewedHand(
        file=hand.file,
        id=hand.id or "",
        room=hand.room,
        line=hand.line,
        game=hand.rules.game,
        played_at=hand.played_at,
        started_at=started.isoformat() if started else None,
        table=hand.table,
        tournament=hand.tournament,
        limit=hand.limit,
        kind=hand.kind,
        big_blind=played.big_blind,
        board=list(map(card_name, hand.board)),
        currency=hand.currency,
        pot=played.pot,
        rake=played.rake,
        players=_players(played, all_in),
        all_in=_all_in(names, *all_in) if all_in else None,
        player=None if seat is None else names[seat],
        calls=calls,
        draw=draw,
        decisions=decisions if options.has_decisions else None,
        plays=plays if options.has_plays else None,
    )
    if Extra.ACTIONS in options.include:
        review.actions = [
            ReviewedAction(each.street, names[each.seat], each.move, each.amount)
            for each in played.actions
        ]
    return review


def _players(played: Played, all_in: tuple[Street, AllIn] | None) -> list[ReviewedPlayer]:
    hand, ev_nets, positions = played.hand, expected_nets(played, all_in), played.seating.positions
    return [
        ReviewedPlayer(
            name,
            list(map(card_name, hand.cards[name])) if played.cards[seat] else None,
            played.put_in[seat],
            played.won[seat],
            played.net[seat],
            ev_nets[seat],
            hand.seats.get(name),
            None if name in hand.unknown_stacks else hand.stacks[name],
            positions[seat],
        )
        for seat, name in enumerate(played.players)
    ]


def _all_in(names: list[str], street: Street, all_in: AllIn) -> ReviewedAllIn:
    pots = [
        ReviewedPot(int(amount), float(rake), [names[seat] for seat in seats], equities)
        for amount, rake, seats, equities in all_in.pots
    ]
    return ReviewedAllIn(street, pots)

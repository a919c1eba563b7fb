"""Each player's habits and results, as trackers count them."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from math import sqrt
from typing import Annotated, Any, NamedTuple

from service.histories.hand import Kind, Limit
from service.histories.settlement import Played
from service.poker.betting.positions import POSITIONS
from service.poker.betting.situation import Move
from service.poker.core.errors import quote
from service.poker.core.variants import Game, Street
from service.poker.opponent.river_calls import RiverCounts, call_curve, river_answer
from service.poker.opponent.typical import fitted_numbers
from service.review.decisions.observed_habits import lasting_names
from service.review.reading.passes import Reading, Study
from service.review.reading.showdown import expected_nets, value_of_all_in
from service.review.records.fixed_point import Sums, from_fixed_point, to_fixed_point
from service.review.reports.counts import COUNTS, chance_bits, chances_taken

_TRUST_IN_POOL, _TRUST_IN_TYPICAL = 20, 50  # in bets of each size


@dataclass(slots=True)
class Rate:
    times: Annotated[int, "How often it was done."]
    chances: Annotated[int, "How often it could have been."]
    rate: Annotated[float | None, "`times` over `chances`; null without a chance."]


@dataclass(slots=True)
class PositionStatistics:
    hands: Annotated[int, "Hands dealt in. The pool counts a hand once for each player."]
    net_bb: Annotated[float, "Won, in each hand's big blinds."]
    bb_per_100: Annotated[float, "`net_bb` for each 100 hands."]
    ev_bb_per_100: Annotated[float, "The same, with each all-in taken at its value."]
    std_error: Annotated[float | None, "Of `bb_per_100`; null for one hand."]
    vpip: Annotated[Rate, "Called or raised before the flop, of hands in which they acted there."]
    pfr: Annotated[Rate, "Raised before the flop, of the same hands."]
    three_bet: Annotated[Rate, "Raised before the flop, when able to, with exactly one raise made."]
    fold_to_three_bet: Annotated[Rate, "Folded as the first raiser, with exactly two raises made."]
    c_bet: Annotated[Rate, "Bet first on the flop, as the last raiser before it."]
    fold_to_c_bet: Annotated[Rate, "Folded to such a bet, unraised."]
    went_to_showdown: Annotated[Rate, "Was one of two or more left at the end, of flops seen."]
    won_at_showdown: Annotated[Rate, "Won any of the pot, of showdowns."]
    aggression: Annotated[Rate, "Bets and raises after the flop, of those, calls and folds."]
    steal: Annotated[Rate, "Raised, when first in at CO, BTN or SB."]
    fold_to_steal: Annotated[Rate, "Folded a blind to a steal that nobody had called or raised."]
    limp: Annotated[Rate, "Called with no raise made, outside the big blind."]
    cold_call: Annotated[Rate, "Called exactly one raise as their first act, outside the blinds."]
    squeeze: Annotated[Rate, "Raised, when able to, over exactly one raise that had a caller."]
    four_bet: Annotated[Rate, "Raised before the flop, when able to, with exactly two raises made."]
    check_raise: Annotated[Rate, "Raised, when able to, on first facing a bet after a check."]
    turn_c_bet: Annotated[Rate, "Bet first on the turn, after a c-bet that was not raised."]
    non_showdown_bb: Annotated[
        float, "The part of `net_bb` from hands that they did not show down."
    ]


@dataclass(slots=True)
class MeasuredCallRate:
    pot_share: Annotated[float, "The bet, as a share of the pot."]
    probability: Annotated[float, "The chance of no fold: an estimate."]
    chances: Annotated[int, "The bets of about this size that were faced."]


@dataclass(slots=True)
class PlayerStatistics(PositionStatistics):
    name: Annotated[str | None, "As the room has it; null for the pool."]
    room: Annotated[str | None, "Where they play; null for the pool."]
    site: Annotated[str | None, "Where one room's format serves several sites; else null."]
    kind: Annotated[Kind, "What the chips are worth."]
    game: Annotated[Game, "The game."]
    limit: Annotated[Limit | None, "The betting structure, where the room gives it."]
    by_position: Annotated[dict[str, PositionStatistics], "The same for each position."]
    call_curve: Annotated[
        list[MeasuredCallRate],
        "How often the first bet on the river was not folded to, heads-up. Few chances lean on the "
        "pool, and a small pool on the typical curve. Delta odds takes it as it is.",
    ]


@dataclass(slots=True)
class _Tally(Sums):
    """One player in one position. Amounts are big blinds, in fixed point."""

    patterns: Counter[int] = field(default_factory=Counter)  # hands, by `chances_taken`
    rivers: RiverCounts = field(default_factory=Counter)
    net: int = 0
    ev_net: int = 0
    non_showdown: int = 0
    squares: int = 0
    moves: int = 0
    bets: int = 0


class Format(NamedTuple):
    """Figures of different formats say nothing of each other, so they are never added up."""

    kind: Kind
    game: Game
    limit: Limit | None


class _Player(NamedTuple):
    name: str | None  # None for a pool, and for those whose names do not last from hand to hand
    room: str | None
    site: str | None
    format: Format


_ByPosition = dict[str | None, _Tally]


class Listing(NamedTuple):
    """Which players to list."""

    most_players: int
    least_hands: int = 0
    names: Collection[str] = ()  # none for all


class StatisticsReport(NamedTuple):
    pools: list[PlayerStatistics]
    players: list[PlayerStatistics]
    players_count: int  # before the list is cut to its most


_Table = tuple[str, str, Kind, Game, Limit | None]  # a room, a site and a format
_Key = tuple[str | None, str | None, _Table]  # with a name and a position


@dataclass
class Statistics:
    _tallies: defaultdict[_Key, _Tally] = field(default_factory=lambda: defaultdict(_Tally))

    def merge(self, other: "Statistics") -> None:
        for key, tally in other._tallies.items():
            if self._tallies.setdefault(key, tally) is not tally:
                self._tallies[key].merge(tally)

    def report(self, listing: Listing) -> StatisticsReport:
        """Return a pool for each format, and the players. Those with the most hands come first."""
        pools: defaultdict[_Player, _ByPosition] = defaultdict(lambda: defaultdict(_Tally))
        players: defaultdict[_Player, _ByPosition] = defaultdict(dict)
        for (name, position, table), tally in self._tallies.items():
            (room, site), played = table[:2], table[2:]
            pools[_Player(None, None, None, Format(*played))][position].merge(tally)
            if name is not None and (name in listing.names or not listing.names):
                players[_Player(name, room, site or None, Format(*played))][position] = tally
        typical = [point["probability"] for point in fitted_numbers()["call_curve"]]
        everyone = {
            pool.format: _describe(pool, pools[pool], typical, _TRUST_IN_TYPICAL)
            for pool in _most_hands_first(pools)
        }
        usual = {key: [p.probability for p in pool.call_curve] for key, pool in everyone.items()}
        listed = [
            p for p in _most_hands_first(players) if _hands(players[p]) >= listing.least_hands
        ]
        described = [
            _describe(player, players[player], usual[player.format], _TRUST_IN_POOL)
            for player in listed[: listing.most_players]
        ]
        return StatisticsReport(list(everyone.values()), described, len(listed))

    def missing_names(self, listing: Listing) -> str | None:
        """Return what to tell the user, if a name that they asked for is in no hand."""
        missing = sorted(set(listing.names) - {name for name, *_ in self._tallies})
        names = ", ".join(map(quote, missing[:10]))
        return f"No hand has {names}. Names must match exactly." if missing else None

    def add(self, reading: Reading, played: Played) -> None:
        hand, big_blind, wanted = played.hand, played.big_blind, reading.filters.position
        ev_nets = expected_nets(played, value_of_all_in(reading.workspace, played))
        table = hand.room, hand.site, hand.kind, hand.rules.game, hand.limit
        tallies = [
            self._tallies[name, position, table] if not wanted or position in wanted else _Tally()
            for name, position in zip(lasting_names(played), played.seating.positions, strict=True)
        ]
        at_end, patterns = played.rounds[-1].live, chances_taken(played)
        for seat, tally in enumerate(tallies):
            tally.patterns[patterns[seat]] += 1
            if (net := played.net[seat]) or ev_nets[seat]:
                tally.net += (won := to_fixed_point(net / big_blind))
                tally.non_showdown += won * (len(at_end) < 2 or seat not in at_end)
                tally.ev_net += to_fixed_point(ev_nets[seat] / big_blind)
                tally.squares += to_fixed_point((net / big_blind) ** 2)
        for action in reversed(played.actions):
            if action.street is Street.PREFLOP:
                break
            if action.move is not Move.CHECK:
                tally = tallies[action.seat]
                tally.moves += 1
                tally.bets += action.amount > action.to_call
                if answer := river_answer(action):
                    tally.rivers[answer] += 1


class Counting(Study[Statistics]):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading, None)

    def new_kept(self) -> Statistics:
        return Statistics()

    def take(self, played: Played, kept: Statistics) -> None:
        kept.add(self.reading, played)


def _hands(by_position: _ByPosition) -> int:
    return sum(tally.patterns.total() for tally in by_position.values())


def _most_hands_first(players: dict[_Player, _ByPosition]) -> list[_Player]:
    return sorted(players, key=lambda each: (-_hands(players[each]), each.name or "", repr(each)))


def _describe(
    player: _Player, by_position: _ByPosition, prior: list[float], trust: int
) -> PlayerStatistics:
    total = _Tally()
    for tally in by_position.values():
        total.merge(tally)
    return PlayerStatistics(
        **_figures(total),
        name=player.name,
        room=player.room,
        site=player.site,
        **player.format._asdict(),
        by_position={
            position: PositionStatistics(**_figures(by_position[position]))
            for position in POSITIONS
            if position in by_position
        },
        call_curve=[MeasuredCallRate(*point) for point in call_curve(total.rivers, prior, trust)],
    )


def _figures(tally: _Tally) -> dict[str, Any]:
    hands, net, patterns = (
        tally.patterns.total(),
        from_fixed_point(tally.net),
        tally.patterns.items(),
    )
    spread = max(0.0, from_fixed_point(tally.squares) - net**2 / hands)
    figures: dict[str, Any] = {
        "hands": hands,
        "net_bb": net,
        "bb_per_100": 100 * net / hands,
        "ev_bb_per_100": 100 * from_fixed_point(tally.ev_net) / hands,
        "std_error": 100 * sqrt(spread / (hands - 1) / hands) if hands > 1 else None,
        "non_showdown_bb": from_fixed_point(tally.non_showdown),
        "aggression": _rate(tally.bets, tally.moves),
    }
    for name in COUNTS:
        chances = chance_bits(name)
        counted = (
            sum(n * (p & bits).bit_count() for p, n in patterns) for bits in (2 * chances, chances)
        )
        figures[name] = _rate(*counted)
    return figures


def _rate(times: int, chances: int) -> Rate:
    return Rate(times, chances, times / chances if chances else None)

"""Each game's rake. A hand that ends before the flop pays none, so it takes others to tell."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from statistics import median_high

from service.histories.settlement import Played
from service.poker.money.rake import NO_RAKE, Rake

_RATE_STEPS, _CAPS = 40, (1, 2, 4, 8)  # the caps are in big blinds: few tables then serve all games
_ENOUGH_FLOPS, _CAPPED = 8, 0.8

Stakes = tuple[
    str, str, str, str, int
]  # the room, the site, the kind, the currency and the big blind
Rakes = dict[
    Stakes, tuple[int, int]
]  # the rate in steps, and the cap or 0. A big blind of 0 is any


def _stakes(played: Played, big_blind: int) -> Stakes:
    hand = played.hand
    return hand.room, hand.site, hand.kind.value, hand.currency, big_blind


def find_rakes(hands: Iterable[Played]) -> Rakes:
    pots = defaultdict[Stakes, list[tuple[float, float]]](list)
    for played in hands:
        for big_blind in (played.big_blind, 0) if played.hand.board else ():
            pots[_stakes(played, big_blind)].append(
                (played.pot / played.big_blind, played.rake / played.big_blind)
            )
    return {
        stakes: _rake_of(each)
        for stakes, each in pots.items()
        if len(each) >= _ENOUGH_FLOPS or not stakes[-1]
    }


def _rake_of(pots: list[tuple[float, float]]) -> tuple[int, int]:
    rate = median_high(rake / pot for pot, rake in pots)
    most, is_capped = (
        max(rake for _, rake in pots),
        any(rake < _CAPPED * rate * pot for pot, rake in sorted(pots)[-3:]),
    )
    cap = min(_CAPS, key=lambda each: abs(each - most)) if is_capped and most < 2 * _CAPS[-1] else 0
    return min(_RATE_STEPS // 2, round(rate * _RATE_STEPS)), cap


def rake_in(played: Played, rakes: Rakes) -> tuple[int, int]:
    return rakes.get(_stakes(played, played.big_blind)) or rakes.get(_stakes(played, 0), (0, 0))


def in_money(rake: tuple[int, int], big_blind: Fraction) -> Rake:
    steps, cap = rake
    return Rake(Fraction(steps, _RATE_STEPS), cap * big_blind or None) if steps else NO_RAKE

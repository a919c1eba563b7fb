"""PokerStars in each of its languages, and the skins and converters that write its format."""

import re
from functools import cache, lru_cache

from service.histories import lines, phrases
from service.histories.clock import OFFSET
from service.histories.hand import Hand, Limit, Skip, SkipError, unreadable
from service.histories.languages import ENGLISH, LANGUAGES, Language
from service.histories.room import Found, Room
from service.histories.words import (
    AMOUNT,
    amounts_in,
    currency_of,
    read_amount,
    read_game,
    read_limit,
)
from service.poker.core.variants import Rules

OTHER_LANGUAGE = "It is in a language that is not read. Set PokerStars to save hands in English."

# PokerStars Italy has its licence number before the date.
_DATE = re.compile(
    r"\)\s*(?:\[[^\]]*\]\s*)?-\s*"
    rf"(?P<time>\d{{2,4}}[/-][\d/: -]*(?:\(?(?:{OFFSET}|[A-Z]{{2,5}}\b)\)?)?)"
    r"(?: \[(?P<eastern>[^\]]*)\])?"
)
_CAP = re.compile(rf"{AMOUNT} Cap")
_TOURNAMENT = re.compile(rf"(?:{'|'.join(each.tournament for each in LANGUAGES)}) \D{{1,5}}(\d+)")
_ANY_SEAT = re.compile(r"(?m)^(?!Seat|SEAT)[^\W\d]+ \d\d? ?: .+ \(")
_LANGUAGE_BY_START = {each.hand[:3]: each for each in LANGUAGES}
_SKINS = re.compile(
    r"(?:Betfair|PPPoker) (?:[A-Z][a-z]{1,9} ){0,2}(?:Hand|Game) #(?P<id>\d{1,30}):"
)


def seat_pattern(words: Language) -> re.Pattern[str]:
    return re.compile(
        rf"(?i:{words.seat}) (\d\d?): (.+) \({AMOUNT}[^\d(]{{0,6}} (?i:{words.in_chips})"
    )


@cache
def _dialect(words: Language) -> lines.Dialect:
    after_name = lines.after_name(":? ", phrases.betting(words))
    return phrases.starred_dialect(words, seat_pattern(words), after_name, {})


def read(hand: Hand, found: Found) -> None:
    text, words = lines.lines_of(found.text), _LANGUAGE_BY_START.get(found.text[:3], ENGLISH)
    if words is ENGLISH and "Seat " not in found.text and _ANY_SEAT.search(found.text):
        raise SkipError(Skip.UNSUPPORTED_LANGUAGE, OTHER_LANGUAGE)
    is_play_money = "(" in text[1] and bool(re.search(rf"\({words.play_money}\)", text[1]))
    read_header(hand, text[0], is_play_money=is_play_money)
    lines.read_lines(hand, text[1:], _dialect(words))


def read_header(hand: Hand, line: str, *, is_play_money: bool = False) -> None:
    date = _DATE.search(line)
    title, _, stakes = line[line.find(": ") : date.start() if date else 0].rpartition("(")
    if not (date and title):
        raise unreadable("Its first line lacks the stakes or the date.")
    hand.played_at, hand.eastern_time = date["time"].strip(), date["eastern"] or ""
    hand.rules, hand.limit, hand.tournament, currency, hand.big_blind, hand.cap = _read_table(
        title[2:], stakes
    )
    hand.play_for(currency, is_tournament=bool(hand.tournament), is_play_money=is_play_money)


@lru_cache(maxsize=256)
def _read_table(
    title: str, stakes: str
) -> tuple[Rules, Limit | None, str | None, str, int, int | None]:
    """Return the game, the limit, the tournament, the currency, the big blind and the cap."""
    rules, limit = read_game(title, has_short_deck=True), read_limit(title)
    blinds, cap = amounts_in(stakes.partition(" - ")[0]), _CAP.search(stakes)
    # A fixed limit game is named for its two bets, the smaller of which is the big blind.
    place = 0 if limit is Limit.FIXED_LIMIT else min(1, len(blinds) - 1)
    tournament = _TOURNAMENT.search(title)
    return (
        rules,
        limit,
        tournament[1] if tournament else None,
        currency_of(stakes),
        blinds[place] if blinds else 0,
        read_amount(cap["amount"]) if cap else None,
    )


ROOM = Room(
    "pokerstars",
    "PokerStars",
    read,
    marks=("Poker", "Betfair "),
    starts=(*(re.compile(each.hand) for each in LANGUAGES), _SKINS),
    may_start_within_a_line=True,  # as it does after a hand that was cut short
)

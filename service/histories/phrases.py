"""What the common lines of a hand mean, and the patterns for them that several rooms share."""

import re
from collections.abc import Callable, Sequence

from service.histories.hand import (
    CENTS,
    Act,
    Event,
    Hand,
    Post,
    Skip,
    SkipError,
    add_to,
    unreadable,
)
from service.histories.languages import Language
from service.histories.lines import (
    Dialect,
    Match,
    Names,
    Pattern,
    PlayerRule,
    Said,
    TableRule,
    at_table,
)
from service.histories.words import AMOUNT, CARDS, PRICE, read_amount, read_shown, total_of
from service.poker.core.variants import BOARD_SIZE

BOARD_CARDS = {"flop": 3, "turn": 4, "river": 5}

_TAX = re.compile(rf"Tax {AMOUNT}")
_RUN = r"(?:(?P<run>FIRST|SECOND|THIRD) )?(?P<street>FLOP|TURN|RIVER)(?: (?P<number>\d))?"


def folds_and_shows(hand: Hand, name: str, match: Match) -> None:
    hand.events.append(Event(Act.FOLD, name))
    shows(hand, name, match)


def shows(hand: Hand, name: str, match: Match) -> None:
    hand.show(name, read_shown(match["cards"]))
    if "muck" in match[0]:
        hand.mucked += (name,)


def collects(hand: Hand, name: str, match: Match) -> None:
    hand.collected.append((name, read_amount(match["amount"])))


def wins(hand: Hand, name: str, match: Match) -> None:
    """For a room whose hand ends with its winners, and has no total."""
    collects(hand, name, match)
    hand.is_finished = True


def takes_back(hand: Hand, name: str, match: Match) -> None:
    add_to(hand.returned, name, read_amount(match["amount"]))


def sells_share(hand: Hand, name: str, match: Match) -> None:
    hand.sold_their_share += (name,)
    is_paid(hand, name, match)


def is_paid(hand: Hand, name: str, match: Match) -> None:
    hand.side_deals.append((name, read_amount(match["amount"])))


def pays(hand: Hand, name: str, match: Match) -> None:
    hand.side_deals.append((name, -read_amount(match["amount"])))


def announces_deal(hand: Hand, name: str, _: Match) -> None:
    hand.announced_deals += (name,)


def ignore(*_: object) -> None:
    """For chat and notices. Naming them keeps a shorter name from claiming the line."""


def deal(hand: Hand, _: Match) -> None:
    hand.was_dealt = True


def deal_to(hand: Hand, match: Match) -> None:
    """Cards dealt to one player mark the hero. Where several are seen, none does."""
    name = match["name"]
    if name in hand.stacks and (cards := read_shown(match["cards"])):
        hand.deal(name, cards)
        hand.hero = name if len(hand.dealt_to) == 1 else None


def next_street(hand: Hand, match: Match) -> None:
    """For a line that repeats the whole board so far."""
    if match["run"] in ("SECOND", "THIRD") or match["number"] not in (None, "1"):
        run_again(hand, match["street"])
    else:
        deal_board(hand, match["street"], read_shown(match["board"]))


def add_street(hand: Hand, match: Match) -> None:
    """For a line that gives only the new cards."""
    deal_board(hand, match["street"], hand.board + read_shown(match["cards"]))


def deal_board(hand: Hand, street: str, board: tuple[int, ...]) -> None:
    seen = len(hand.board)
    if set(board[:seen]) != set(hand.board) or len(board) > BOARD_SIZE:
        raise unreadable(f"Its {street.lower()} does not follow from the board before it.")
    hand.board += board[seen:]
    hand.events.append(Event(Act.NEXT_STREET, "", BOARD_CARDS[street.lower()]))


def run_again(hand: Hand, street: str) -> None:
    """Note a later run, which starts once the betting is over or the first board is out."""
    hand.is_run_again = True
    if len(hand.board) < BOARD_SIZE:
        raise SkipError(Skip.UNSUPPORTED_GAME, f"It has two boards from the {street.lower()} on.")


def return_bet(hand: Hand, match: Match) -> None:
    takes_back(hand, hand.aliases.get(match["name"], match["name"]), match)


def place_button(hand: Hand, match: Match) -> None:
    hand.button = int(match["button"])


def name_table(hand: Hand, match: Match) -> None:
    hand.table = match["table"].strip() or None
    if button := match.groupdict().get("button"):
        hand.button = int(button)


def drop_into_pot(hand: Hand, match: Match) -> None:
    hand.dropped += read_amount(match["amount"])


def cancel(_hand: Hand, _: Match) -> None:
    raise SkipError(Skip.CANCELLED, "The room cancelled it.")


def betting(words: Language) -> dict[str, PlayerRule]:
    """Return the players' lines of the rooms that write `*** FLOP ***`."""
    return {
        rf"{words.folds}(?: \(.*\))?$": Act.FOLD,
        rf"{words.checks}(?: \(.*\))?$": Act.CHECK,
        rf"{words.calls} {AMOUNT}": Act.CALL,
        rf"{words.raises} (?:{PRICE} )?{words.to} {AMOUNT}": Act.RAISE_TO,
        rf"{words.bets} {AMOUNT}": Act.BET,
        rf"{words.both_blinds} {AMOUNT}": Post.LATE_BLINDS,
        rf"{words.small_blind} {AMOUNT}": Post.SMALL_BLIND,
        rf"{words.big_blind} {AMOUNT}": Post.BIG_BLIND,
        rf"{words.ante} {AMOUNT}": Post.ANTE,
        rf"{words.collected} {AMOUNT}": collects,
        rf"(?:{words.shows}) {CARDS}": shows,
        rf"{words.folds} {CARDS}(?: \(.*\))?$": folds_and_shows,
        rf"{words.cashed_out} {AMOUNT}": sells_share,
        rf"posts (?:the )?button blind {AMOUNT}": Post.BUTTON_BLIND,
        rf"(?:posts (?:the |a )?)?(?i:straddles?) (?:of )?{AMOUNT}": Post.STRADDLE,
        rf'(?:\[\w+\] )?(?:{words.said}),? "|{words.beside_the_pot}': ignore,
    }


def dealing(words: Language) -> dict[str, TableRule]:
    """Return the table's lines of the same rooms."""
    return {
        rf"{words.dealt} {CARDS}$": deal_to,
        rf"\*\*\* {_RUN} \*\*\*:?(?P<board>.*\])(?: \{{.*\}})?$": next_street,
        rf"\*\*\* (?:{words.deal}) \*\*\*": deal,
        r"Dealt to |\*\*\* ": ignore,
        rf"{words.uncalled} \({AMOUNT}[^)]*\) {words.returned} (?P<name>.+)": return_bet,
        r"""\w+:? ['"](?P<table>.*)['"] (?:.*?(?:#|n\..) ?(?P<button>\d\d?)\b)?""": name_table,
        words.cancelled: cancel,
    }


def summary_reader(words: Language) -> Callable[[Hand, Sequence[str], Names], None]:
    """Return a reader of the total, the board, and the cards and wins in the list of seats."""
    total = re.compile(rf"(?i:{words.total}):? ?\(?{AMOUNT}(?P<thousands>k)?[^|]*(?P<fees>.*)")
    board = re.compile(rf"(?:FIRST )?(?:{words.board})(?: 1)?:? {CARDS}")
    shown = re.compile(rf" (?:{words.showed}) {CARDS}")
    won, has_won = re.compile(rf" {words.won} \(?{AMOUNT}"), f" {words.won} "
    seat = (f"{words.seat} ", f"{words.seat.upper()} ")

    def read_seat(hand: Hand, text: str, names: Names) -> None:
        for spelling, name in names.get(text[:1], ()):
            if text.startswith(f"{spelling} "):
                if "[" in text and (cards := shown.search(text, len(spelling))):
                    shows(hand, name, cards)
                    if "cashed out" in text[len(spelling) :]:
                        hand.announced_deals += (name,)
                for amount in won.findall(text, len(spelling)):
                    add_to(hand.summary_wins, name, read_amount(amount))
                return

    def read(hand: Hand, lines: Sequence[str], names: Names) -> None:
        for line in lines:
            if line.startswith(seat):
                if "[" in line or has_won in line:
                    read_seat(hand, line.partition(": ")[2], names)
            elif hand.total is None and (match := total.match(line)):
                _read_total(hand, match)
            elif hand.summary_board is None and (match := board.match(line)):
                hand.summary_board = read_shown(match["cards"])

    return read


def _read_total(hand: Hand, total: Match) -> None:
    hand.total, hand.is_finished = read_amount(total["amount"]), True
    if total["thousands"]:
        decimals = len(total["amount"].partition(".")[2])
        hand.total, hand.total_rounding = hand.total * 1000, 1000 * CENTS // 10**decimals
    if fees := total["fees"]:  # the rake, and whatever else the house takes
        hand.rake = total_of(fees)
        if tax := _TAX.search(fees):
            hand.tax = read_amount(tax["amount"])


def starred_dialect(
    words: Language,
    seat: Pattern,
    after_name: Callable[[str], Said | None],
    own_table_lines: dict[str, TableRule],
) -> Dialect:
    """Return the dialect of a room whose streets have headings such as `*** FLOP ***`."""
    table_lines = at_table(dealing(words) | own_table_lines)
    return Dialect(seat, after_name, table_lines, f"*** {words.summary} ***", summary_reader(words))

"""Hands of each room's format, read with no kernel and no server."""

from collections import Counter

import pytest

from service.histories.hand import SkipError
from service.histories.settlement import Played
from service.histories.words import read_amount, read_game, read_shown
from tests.support import rooms
from tests.support.dealer import ODD_NAMES, deal_hand
from tests.support.histories import first_hand, nets_of, read, varied_hand

MOVES = ("fold", "check", "call", "bet", "raise")


@pytest.mark.parametrize("room", rooms.FORMATS)
def test_random_legal_hands_read_back_to_the_same_chips_and_actions(room):
    records, met = [varied_hand(number, room) for number in range(1, 401)], Counter()
    hands = read(rooms.write_file(records, room))[:: -1 if room == "pokernow" else 1]
    for record, played in zip(records, hands, strict=True):
        assert isinstance(played, Played), (played, rooms.write(record, room))
        hand = played.hand
        assert (hand.room, hand.hero, played.big_blind) == (room.split()[0], "Hero", 100)
        assert (played.pot, played.rake, hand.rules.game) == (record.pot, record.rake, record.game)
        assert played.net == nets_of(record)
        assert len(hand.board) == len(record.boards[0])
        assert played.seating.positions[:2] == ["SB", "BB"]
        assert [(a.move, a.seat, a.amount) for a in played.actions if a.move in MOVES] == [
            (kind, list(record.stacks).index(name), amount)
            for kind, name, amount, _ in record.lines
            if kind in MOVES
        ]
        met.update(
            walks=not record.boards[0],
            side_pots=len({record.put_in[name] for name in record.shown}) > 1,
        )
    assert min(met["walks"], met["side_pots"]) > 5


@pytest.mark.parametrize(
    "filler",
    ["9", "Hero", "Seat 1: (", "[", " ", "PokerStars Hand #1:", "***** ", "Winamax Poker - ", "{ "],
)
def test_a_line_of_a_megabyte_does_not_cost_the_next_hand(filler):
    hand = rooms.write(deal_hand(1))
    *_, last = read(hand.replace("*** HOLE", filler * (2**20 // len(filler)) + "\n*** HOLE") + hand)
    assert isinstance(last, Played)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_of_several_rooms_reads_alike_however_it_is_saved_and_streamed(encoding, line_end):
    formats = [room for room in rooms.FORMATS if room not in ("pokernow", "coinpoker")]
    records = [deal_hand(number, names=ODD_NAMES) for number in range(1, 20)]
    hands = [rooms.write(record, room) for record in records for room in formats]
    text = "Subject: the hands that you asked for\n\n" + "".join(hands)
    saved = read(text.replace("\n", line_end).encode(encoding))
    assert [played.net for played in saved] == [nets_of(r) for r in records for _ in formats]
    assert [played.hand.line for played in saved] == [played.hand.line for played in read(text)]


@pytest.mark.parametrize(
    ("text", "cents"),
    [("5", 500), ("0.5", 50), ("0,05", 5), ("1,234", 123_400), ("1.234", 123_400),
     ("1,234.5", 123_450), ("1.234,56", 123_456), ("1\xa0234,5", 123_450),
     ("1,00,000", 10_000_000)],
)  # fmt: skip
def test_amounts_are_read_in_each_language(text, cents):
    assert read_amount(text) == cents


@pytest.mark.parametrize("text", ["0.005", "1,2,3", "1.2345"])
def test_an_amount_that_could_be_misread_is_refused(text):
    with pytest.raises(SkipError):
        read_amount(text)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Tournament #1, $3.26+$0.24 USD Hold'em No Limit", "holdem"),
        ("6+ Hold'em No Limit", "short_deck+flush"),
        ("Mixed Omaha (5 Card Omaha Hi/Lo Pot Limit)", "omaha_hi_lo+5"),
        ("Draw Night Special PLO-6", "omaha+6"),
        ("Omaha8 pot limit", "omaha_hi_lo+4"),
    ],
)
def test_the_last_game_named_counts(title, name):
    assert read_game(title, has_short_deck=True).name == name


STARS = """PokerStars Hand #1:  Hold'em No Limit ($1/$2{cap} USD) - 2026/02/01 20:00:00 ET
Seat 1: Ada ($100 in chips)
Seat 2: Ben ($100 in chips)
Seat 3: Cy ($100 in chips)
Ada: posts small blind $1
Ben: posts big blind $2
{body}
*** SUMMARY ***
Total pot ${total} | Rake $0
"""
DEAL = "*** HOLE CARDS ***\n"
BOARD = "*** FLOP *** [2c 7d Jh]\n*** TURN *** [2c 7d Jh] [3s]\n*** RIVER *** [2c 7d Jh 3s] [9s]\n"
CHECKED_DOWN = BOARD.replace("]\n", "]\nBen: checks\nCy: checks\n")
FOLDS = f"{DEAL}Cy: folds\nAda: folds\n"
LIMP = f"{DEAL}Cy: calls $2\nAda: folds\nBen: checks\n"
SECOND_BLIND = "Cy: posts small blind $1\n"
CY_WINS = f"{CHECKED_DOWN}Cy collected"
ODD_HANDS = {
    "a walk that collects the blind": (f"{FOLDS}Ben collected $3", 3, (2, [-1, 1, 0])),
    "a converter's walk": (
        f"{FOLDS}Uncalled bet ($2) returned to Ben\nBen collected $1", 1, (2, [-1, 1, 0])
    ),
    "a big blind ante": (f"Ben: posts the ante $6\n{FOLDS}Ben collected $8", 8, (8, [-1, 1, 0])),
    "a dead second blind": (f"{SECOND_BLIND}{LIMP}{CY_WINS} $6", 6, (6, [-1, -2, 3])),
    "a live second blind": (
        f"{SECOND_BLIND}{LIMP.replace('$2', '$1')}{CY_WINS} $5", 5, (5, [-1, -2, 3])
    ),
    "a folded winner": (f"{FOLDS}Ada collected $2", 2, "does_not_balance"),
    "a wrong total": (f"{FOLDS}Ben collected $2", 7, "does_not_balance"),
    "past the stack": (
        f"{DEAL}Cy: raises $198 to $200\nAda: folds\nBen: folds\nCy collected $5", 5,
        "does_not_balance",
    ),
    "no showdown": (f"{LIMP}Cy collected $5", 5, "incomplete"),
    "two boards": (
        f"{LIMP}*** FIRST FLOP *** [2c 7d Jh]\n*** SECOND FLOP *** [3c 8d Qh]", 5,
        "unsupported_game",
    ),
    "an ante in other words": (
        f"Cy: posts an ante of $4\n{FOLDS}Ben collected $6", 6, (6, [-1, 5, -4])
    ),
    "an unknown line with an amount": (
        f"Cy: antes up $4\n{FOLDS}Ben collected $2", 2, "unreadable"
    ),
    "out of turn": (f"{DEAL}Ada: calls $1\nCy: folds\nBen: checks", 4, "does_not_balance"),
    "a check facing a bet": (f"{DEAL}Cy: checks\nAda: folds", 2, "does_not_balance"),
    "a raise of one's own bet": (
        f"{DEAL}Cy: raises $2 to $4\nCy: raises $4 to $8\nAda: folds\nBen: folds\nCy collected $5",
        5, "does_not_balance",
    ),
    "cancelled": ("Hand cancelled", 0, "cancelled"),
}  # fmt: skip


@pytest.mark.parametrize(("body", "total", "expected"), ODD_HANDS.values(), ids=ODD_HANDS)
def test_an_odd_hand_is_right_or_skipped_with_its_cause(body, total, expected):
    [played] = read(STARS.format(body=body, total=total, cap=""))
    if isinstance(played, Played):
        assert (played.pot / 100, [net / 100 for net in played.net]) == expected
    else:
        assert played.code == expected


def test_a_street_printed_without_its_card_takes_it_from_the_summary():
    body = f"{LIMP}{CY_WINS} $5".replace("[3s]", "[]").replace("Jh 3s]", "Jh]")
    [played] = read(STARS.format(body=body, total=5, cap="") + "Board [2c 7d Jh 3s 9s]")
    assert played.hand.board == read_shown("2c 7d Jh 3s 9s")


@pytest.mark.parametrize("room", ["pokerstars", "ggpoker", "winamax", "888", "wpn", "ignition"])
def test_a_mail_programs_spaces_and_dashes_change_nothing(room):
    record = deal_hand(7)
    mailed = rooms.write(record, room).replace(" - ", " \u2013 ").replace("'", "\u2019")
    [played] = read(mailed.replace(" ", "\xa0"))
    assert played.net == nets_of(record)


def test_reaching_the_cap_ends_the_betting():
    capped = " and has reached the $40 cap"
    body = f"{DEAL}Cy: raises $38 to $40{capped}\nAda: folds\nBen: calls $38{capped}\n"
    body += f"{BOARD}Cy collected $81 from pot"
    [played] = read(STARS.format(body=body, total=81, cap=" - $40 Cap - "))
    assert played.rounds[0].ends_the_betting


@pytest.mark.parametrize("words", ["get compensation for", "Gets main compensation for"])
def test_insurance_is_settled_beside_the_pot(words):
    record = first_hand(lambda each: each.all_in_street)
    name = record.shown[0]
    lines = f"{name}: pay premium of all-in insurance ($4)\n"
    lines += f"{name}: {words} all-in insurance ($10.8)\n"
    [played] = read(rooms.write(record, "ggpoker").replace("*** SUMMARY", lines + "*** SUMMARY"))
    assert played.net[played.players.index(name)] == record.net(name) + 680


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Ap, Kc", "As, Kh"), ("Es, Knh", "As, Jh"), ("Hc, Vd", "Kc, Qd"), ("DPik, BHerz", "Qs, Jh")],
)
def test_888_cards_are_read_in_other_languages(written, meant):
    record = deal_hand(2)
    text = rooms.write(record, "888").replace(", ".join(record.cards["Hero"]), "{cards}")
    foreign, english = (read(text.format(cards=cards))[0].hand.cards for cards in (written, meant))
    assert foreign == english
    assert len(english["Hero"]) == 2

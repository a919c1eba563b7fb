"""partypoker's odd hands: missing seats, hidden names, short blinds and rounded bets."""

import pytest

from service.histories.settlement import Played
from tests.support.histories import read

OLD = """***** Hand History for Game 4400123 *****
$50 USD NL Texas Hold'em - Sunday, February 01, 20:00:00 EST 2026
Table Lyra (Real Money)
Seat 1 is the button
Total number of players : 3/6
{}
"""
SEATS = "Seat 1: Ada ( $50 USD )\nSeat 2: Ben ( $50 USD )\n"
BLINDS = "Ben posts small blind [$0.25 USD].\nCy posts big blind [$0.50 USD].\n"
DEAL = "** Dealing down cards **\n"
BOARD = "** Dealing Flop ** [ 2c, 7d, 9h ]\n** Dealing Turn ** [ Js ]\n** Dealing River ** [ 3d ]\n"
STEAL = "Ada raises [$1.50 USD]\nBen folds\nCy folds\nAda wins $2.25 USD"
STOLEN = {"Ada": 75, "Ben": -25, "Cy": -50}
CY = "Seat 3: Cy ( $50 USD )\n"


def nets(text):
    [played] = read(text)
    assert isinstance(played, Played), played
    return dict(zip(played.players, played.net, strict=True))


@pytest.mark.parametrize(
    "notice",
    [
        "Ben is disconnected. We will wait for Ben to reconnect for a maximum of 45 seconds.",
        "Ben has been reconnected and has 20 seconds to act.",
        "Ben did not respond in time (30 seconds)",
    ],
)
def test_a_lost_connection_moves_no_chips(notice):
    assert nets(OLD.format(f"{SEATS}{CY}{BLINDS}{DEAL}{notice}\n{STEAL}")) == STOLEN


def test_a_big_blind_needs_no_seat_line():
    assert nets(OLD.format(SEATS + BLINDS + DEAL + STEAL)) == STOLEN


@pytest.mark.parametrize(
    "post",
    [
        "Cy posts big blind [$0.20 USD].",
        "Cy is all-In  [$0.20 USD]",
        "Cy posts big blind [$0.20 USD].\nCy is all-In.",
        "Cy posts big blind [$0.50 USD].",
    ],
)
@pytest.mark.parametrize(
    ("betting", "paid", "expected"),
    [
        (
            "Ada calls [$0.50 USD]\nBen folds\n",
            "Ada wins $0.35 USD from the side pot 1\nCy wins $0.60 USD from the main pot",
            {"Ada": -15, "Ben": -25, "Cy": 40},
        ),
        (
            "Ada folds\n",
            "Ben wins $0.05 USD from the side pot 1\nCy wins $0.40 USD from the main pot",
            {"Ada": 0, "Ben": -20, "Cy": 20},
        ),
    ],
)
def test_a_big_blind_may_be_all_in_for_less(post, betting, paid, expected):
    opening = f"{SEATS}Seat 3: Cy ( $0.20 USD )\nBen posts small blind [$0.25 USD].\n{post}\n"
    assert nets(OLD.format(opening + DEAL + betting + BOARD + paid)) == expected


def test_a_name_may_be_cut_to_its_first_word():
    betting = "Dealt to Ada Lee [ Ah Kd ]\n" + STEAL.replace("Ada raises", "Ada Lee raises")
    [played] = read(OLD.format(SEATS + CY + BLINDS + DEAL + betting))
    assert (played.hand.hero, played.net) == ("Ada", list(STOLEN.values()))


def test_anonymous_seats_are_matched_to_the_names_that_act():
    opening = (SEATS + CY + BLINDS).replace("Ada", "Player1").replace("Ben", "Player2")
    [played] = read(OLD.format(opening + DEAL + STEAL))
    assert (played.players, played.net) == (["Player1", "Player2", "Cy"], list(STOLEN.values()))
    assert played.hand.names_are_seats


def test_bets_of_millions_are_made_exact_from_the_summary():
    text = """***** Hand History For Game 17000abc *****
100000/200000 Tourney Texas Holdem Game Table (NL) (MTT Tournament #77) - Sun Feb 01 20:00:00 EST 2026
Table (77) Table #1 (Real Money) -- Seat 1 is the button
Seat 1: Hero (90000000)
Seat 2: Player2 (90000000)
Hero posts small blind (100000)
Player2 posts big blind (200000)
** Dealing down cards **
Hero calls (100000)
Player2 checks
** Dealing Flop ** : [ 2c, 7d, 9h ]
Player2 bets (20000000)
Hero calls (20000000)
** Dealing Turn ** : [ Js ]
Player2 bets (30000000)
Hero folds
** Summary **
Main Pot: 40400002
Hero balance 69799999, lost 20200001 (folded)
Player2 balance 110200001, bet 50200001, collected 70400002, net +20200001
"""  # noqa: E501
    assert nets(text) == {"Hero": -2020000100, "Player2": 2020000100}

"""The odd shapes in which rooms write good hands, and files that hold none."""

import csv
import io
import json
import re

import pytest

from service.histories.other_files import describe_other_file
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.histories import first_hand, history, nets_of, read
from tests.support.rooms.structured import open_hand

DROPPED = "\nHold-up to Pot : total 5€\n*** ANTE"
VARIANTS = {
    "Italy's licence": ("pokerstars", (), "USD) - ", "USD) [AAMS ID: M1A2B3C4D5E6F7GH] - "),
    "SEAT": ("pokerstars", (), "\nSeat ", "\nSEAT "),
    "in Chips": ("pokerstars", (), "in chips", "in Chips"),
    "a tax that is not taken": ("ggpoker", (), "Bingo $0", "Bingo $0 | Tax $0.07"),
    "Winamax's drop": ("winamax", ["drop"], "\n*** ANTE", DROPPED),
    "WPN run twice": ("wpn", ["twice"], "FIRST RIVER", "RIVER 1"),
    "a key before ohh": ("ohh", (), '"ohh"', '"source": "tracker", "ohh"'),
    "Winamax's splash": ("winamax", ["drop"], "\n*** ANTE", "\nSplash Pot: total 5€\n*** ANTE"),
    "Betfair": ("pokerstars", (), "PokerStars Hand", "Betfair Hand"),
    "ClubGG": ("ggpoker", (), "Hand #HD", "Hand #ring_"),
    "a time bank": (
        "coinpoker",
        (),
        "\n*** FLOP",
        "\nHero activated time-bank (30 seconds)\n*** FLOP",
    ),
    "an ante of": ("partypoker of old", ["antes"], "posts ante [", "posts ante of ["),
    "a low hand": (
        "partypoker of old",
        (),
        "\nHero shows",
        "\nHero shows7,5,4,2,A  for low.\nHero shows",
    ),
    "Bovada": ("ignition", (), "Ignition Hand", "Bovada Hand"),
    "Zone": ("ignition", (), "TBL#17 HOLDEM", "Zone Poker ID#17 HOLDEMZonePoker"),
}


@pytest.mark.parametrize(("room", "extras", "usual", "odd"), VARIANTS.values(), ids=VARIANTS)
def test_a_variant_has_the_same_nets(room, extras, usual, odd):
    record = first_hand(lambda each: each.all_in_street and "Hero" in each.shown, extras)
    text = rooms.write(record, room)
    [played] = read(text.replace(usual, odd))
    assert (usual in text, played.net) == (True, nets_of(record))


def test_play_money_never_joins_the_dollars():
    [played] = read(history([2], "888").replace("Real Money", "Play Money"))
    assert (played.hand.currency, played.hand.kind) == ("chips", "play_money")


def test_an_open_hands_bonus_is_in_the_net_and_its_tournament_needs_no_flag():
    record = deal_hand(3)
    hand = open_hand(record)
    hand["ohh"]["tournament_info"] = {"tournament_number": "77"}
    win = hand["ohh"]["pots"][0]["player_wins"][0]
    win["bonus_amount"] = 20
    [played] = read(json.dumps(hand))
    assert played.net[win["player_id"]] == nets_of(record)[win["player_id"]] + 2000
    assert (played.hand.currency, played.hand.tournament) == ("chips", "77")


def test_a_hand_with_every_players_cards_has_no_hero():
    record = deal_hand(4)
    other = next(name for name in record.cards if name != "Hero")
    dealt = f"Dealt to {other} [{' '.join(record.cards[other])}]\nDealt to Hero"
    assert read(rooms.write(record).replace("Dealt to Hero", dealt))[0].hand.hero is None


def test_a_language_that_is_not_read_is_the_cause():
    text = history([1234567]).replace("Hand #", "Main n°").replace("Seat", "Place")
    assert [each.code for each in read(text)] == ["unsupported_language"]


def pokernow_log(numbers=range(1, 60)):
    return history(numbers, "pokernow", extras=["no rake"])


@pytest.mark.parametrize("delimiter", ";\t")
@pytest.mark.parametrize("order", [1, -1])
def test_a_log_that_a_spreadsheet_saved_again_reads_alike(delimiter, order):
    heading, *rows = csv.reader(io.StringIO(pokernow_log()))
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([heading, *rows[::order]])
    hands = read(saved.getvalue().encode("utf-8-sig"))[::order]
    assert [played.net for played in hands] == [played.net for played in read(pokernow_log())]


def test_a_logs_owner_is_asked_for_where_no_shown_cards_settle_it(api):
    quiet = [number for number in range(1, 30) if not deal_hand(number, seats=6).shown]
    log = history(quiet, "pokernow", extras=["no rake"], seats=6)
    [warning] = api.answer("/v1/hands/review", history=log)["warnings"]
    assert all(word in warning["detail"] for word in ("`owner`", "'Hero'", "'Alder'"))
    hands = api.answer("/v1/hands/review", history=log, owner="Hero")["hands"]
    assert all(p["cards"] for hand in hands for p in hand["players"] if p["name"] == "Hero")


def test_a_renamed_player_keeps_one_name():
    later, earlier = pokernow_log(range(30, 60)), pokernow_log(range(1, 30))
    hands = read(later + earlier.replace("Alder @", "Sapling @"))
    assert "Sapling" not in {name for played in hands for name in played.players}


def test_hands_of_two_games_with_one_number_are_no_duplicates(api):
    other_game = pokernow_log([1]).replace("2026-02-01", "2026-03-01")
    files = [(io.BytesIO(log.encode()), "log.csv") for log in (pokernow_log([1]), other_game)]
    reply = api.client.post("/v1/hands/review", data={"files": files}).json
    assert (len(reply["hands"]), reply["skipped"]) == (2, [])


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("player_nickname,player_id,session_start_at\n", "ledger"),
        ("Winamax Poker - Tournament summary : Night\n", "tournament summary"),
        ("Full Tilt Poker Game #1: Table A\n", "Full Tilt"),
        ("variant = 'NT'\nantes = [0, 0]\n", "PHH"),
        ("", "empty"),
    ],
)
def test_another_file_is_named(text, advice):
    assert (read(text), advice in describe_other_file(text)) == ([], True)


def test_a_stray_tab_in_a_logs_first_row_costs_no_other_hand():
    records = [deal_hand(number, ["no rake"]) for number in range(1, 6)]
    text = rooms.write_file(records, "pokernow").replace("-- ending", "\t-- ending", 1)
    text = text.replace('"\t-- ending', "x\t-- ending").replace(' --",', " --\t,", 1)
    assert [played.net for played in read(text)[1:]] == list(map(nets_of, records[-2::-1]))


def test_a_splash_that_no_line_pays_goes_to_the_winner():
    record = first_hand(lambda each: len(each.won) == 1 and each.shown)
    total = f"Total pot ₮{record.pot / 100:.2f}".removesuffix(".00")
    text = rooms.write(record, "coinpoker").replace(total, f"Total pot ₮{record.pot / 100 + 3:.2f}")
    [played] = read(text.replace("\n*** HOLE", "\nSPLASH dropped ₮3\n*** HOLE"))
    assert played.net == [record.net(name) + 300 * (name in record.won) for name in record.stacks]


COINPOKER_2025 = """CoinPoker Hand #1: Hold'em No Limit (1/2 ) 2025/02/01 20:00:00 GMT
Table 'Lyra' 7-max Seat #1 is the button
Seat 1: Ada (40 in chips)
Seat 2: Ben (90 in chips)
Ada: posts small blind 1
Ben: posts big blind 2
*** HOLE CARDS ***
Ada: raises {shove} and is all-in
Ben: calls 38
*** FLOP *** [2c 7d Jh]
*** TURN *** [2c 7d Jh] [3s]
*** RIVER *** [2c 7d Jh 3s] [9s]
Ada: shows [Ks Kd]
Ben: shows [Qs Qd]
{collected}
*** SUMMARY ***
Total pot 80 | Rake 3
{summary}
"""


@pytest.mark.parametrize("shove", [38, 39, 40])
@pytest.mark.parametrize(
    ("paid", "nets"),
    [({"Ada": 77}, [37, -40]), ({"Ada": 77, "Ben": 14}, [37, -26]), ({"Ada": 62}, [22, -40])],
)
def test_coinpoker_of_2025_is_real_money_and_may_write_a_cash_out_as_collected(shove, paid, nets):
    collected = "\n".join(f"{name} collected {won} from pot" for name, won in paid.items())
    summary = "\n".join(f"Seat 1: {name} won ({won})" for name, won in paid.items())
    [played] = read(COINPOKER_2025.format(shove=shove, collected=collected, summary=summary))
    assert ([net / 100 for net in played.net], played.hand.currency) == (nets, "USDT")


PARTY = """***** Hand History for Game 71 *****
{title} - Sunday, February 01, 20:00:00 EST 2026
Table Lyra (Real Money)
Seat 1 is the button
Seat 1: Ada ( 900 )
Seat 3: Ada 2 ( 900 )
{seat}
** Dealing down cards **
Ada raises [40]
Ada 2 folds
Cy folds
Ada 2 does not show cards.
Ada wins 70 chips
"""
POSTS = "Ada 2 posts small blind [10].\nCy posts big blind [20]."
FIXED = "FL Texas Hold'em Trny: 5 Level: 1 Stakes(20/40)"


@pytest.mark.parametrize(
    ("title", "seat", "stack"),
    [
        ("$20 USD NL Texas Hold'em", f"Cy has joined the table.\n{POSTS}", None),
        ("$20 USD NL Texas Hold'em", f"Seat 5: Cy ( 0 )\nCy has joined the table.\n{POSTS}", None),
        (FIXED, "Seat 5: Cy ( 900 )", 900),
        (FIXED, f"Seat 5: Cy ( 900 )\nDi is sitting out{POSTS}", 900),
    ],
)
def test_partypokers_joiners_fixed_limit_levels_and_like_names(api, title, seat, stack):
    [hand] = api.answer("/v1/hands/review", history=PARTY.format(title=title, seat=seat))["hands"]
    found = {
        each["name"]: (each["position"], each["net"], each["stack"]) for each in hand["players"]
    }
    assert found == {"Ada": ("BTN", 30, 900), "Ada 2": ("SB", -10, 900), "Cy": ("BB", -20, stack)}


def test_a_low_half_is_won():
    record = first_hand(lambda each: len(each.won) == 1)
    text = re.sub(r"wins (\S+(?: USD)?)", r"wins Lo (\1)", rooms.write(record, "partypoker of old"))
    assert ("wins Lo" in text, read(text)[0].net) == (True, nets_of(record))


def test_a_time_with_no_zone_is_in_the_rooms_own(api):
    hand = open_hand(deal_hand(1))
    hand["ohh"]["start_date_utc"] = "2026-07-01T20:00:00"
    text = json.dumps(hand) + "\n" + history([1], "ignition")
    times = [each["started_at"] for each in api.answer("/v1/hands/review", history=text)["hands"]]
    assert times == ["2026-07-01T20:00:00+00:00", "2026-02-01T19:00:47-05:00"]


def test_a_bet_that_is_mucked_when_called_is_lost():
    record = first_hand(lambda each: len(each.shown) == 2 and len(each.won) == 1, seats=2)
    text = "\n".join(
        [
            *rooms.write(record, "ggpoker").split("\n")[:2],
            "Seat 1: Ada ($50 in chips)\nSeat 2: Ben ($50 in chips)",
            "Ada: posts small blind $0.5\nBen: posts big blind $1\n*** HOLE CARDS ***",
            "Ada: calls $0.5\nBen: checks\n*** FLOP *** [2c 7d 9h]\nBen: checks\nAda: checks",
            "*** TURN *** [2c 7d 9h] [Js]\nBen: checks\nAda: checks",
            "*** RIVER *** [2c 7d 9h Js] [3d]\nBen: Bet & Muck $2\nAda: calls $2",
            "Ben: Bet & Muck folds\nAda collected $6 from pot\n*** SUMMARY ***\nTotal pot $6",
        ]
    )
    assert read(text)[0].net == [300, -300]


def test_pppoker_is_read_as_pokerstars_is():
    record = first_hand(lambda each: each.shown)
    text = rooms.write(record).replace("PokerStars", "PPPoker")
    assert read(re.sub(r"(?m)^(\*\*\* \w+ .*\])$", r"\1 {Rake: $0}", text))[0].net == nets_of(
        record
    )

"""The odd shapes in which rooms write good hands, and files that hold none."""

import csv
import io
import json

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
    "Bovada": ("ignition", (), "Ignition Hand", "Bovada Hand"),
    "Zone": ("ignition", (), "TBL#17 HOLDEM", "Zone Poker ID#17 HOLDEMZonePoker"),
}


@pytest.mark.parametrize(("room", "extras", "usual", "odd"), VARIANTS.values(), ids=VARIANTS)
def test_a_variant_has_the_same_nets(room, extras, usual, odd):
    record = first_hand(lambda each: each.all_in_street, extras)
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
    assert all(word in warning["detail"] for word in ("Name the player", "'Hero'", "'Alder'"))
    hands = api.answer("/v1/hands/review", history=log, player="Hero")["hands"]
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

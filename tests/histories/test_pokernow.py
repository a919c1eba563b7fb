"""PokerNow's logs: whose they are, their odd rows, and files that hold other rooms too."""

import csv
import io
import random
import tracemalloc

import pytest

from service.histories.files import blocks_of
from service.histories.splitting import find_hands
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.histories import history, read

REVIEW = "/v1/hands/review"
ADA, BEN, CY = (f'"{name} @ id{name}"' for name in ("Ada", "Ben", "Cy"))
BLINDS = [f"{BEN} posts a small blind of 1", f"{CY} posts a big blind of 2"]
STEAL = [f"{ADA} raises to 5", f"{BEN} folds", f"{CY} folds"]
STEAL += [f"Uncalled bet of 3 returned to {ADA}", f"{ADA} collected 5 from pot"]
BOARD = ["Flop:  [2♣, 7♦, J♥]", "Turn: 2♣, 7♦, J♥ [3♠]", "River: 2♣, 7♦, J♥, 3♠ [9♠]"]


def log_of(*hands, game="(No Limit Texas Hold'em)", short=100):
    entries = []
    for number, hand in enumerate(hands, 1):
        entries.append(f"-- starting hand #{number} (id: g{number}) {game} (dealer: {ADA}) --")
        entries.append(f"Player stacks: #1 {ADA} (100) | #2 {BEN} (100) | #3 {CY} ({short})")
        entries += [*hand, f"-- ending hand #{number} --"]
    text = io.StringIO()
    rows = [
        (entry, f"2026-02-01T20:00:{place:02}.000Z", place) for place, entry in enumerate(entries)
    ]
    csv.writer(text, lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    return text.getvalue()


LOGIN = 'The player "Ada B @ member" changed the ID from idAda to member because of a login.'
BOMB = [
    f"{BEN} posts a bet of 6 (bomb pot bet)",
    *(f"{p} calls 6 (bomb pot bet)" for p in (CY, ADA)),
]
BOMB += [BOARD[0], f"{BEN} bets 9", f"{CY} folds", f"{ADA} folds"]
BOMB += [f"Uncalled bet of 9 returned to {BEN}", f"{BEN} collected 18 from pot"]
ODD_LOGS = {
    "a short big blind": (
        log_of(
            [BLINDS[0], f"{CY} posts a big blind of 1.50 and go all in ", f"{ADA} folds",
             f"{BEN} calls 2", f"Uncalled bet of 0.50 returned to {BEN}", *BOARD,
             f"{CY} collected 3 from pot"],
            short=1.5,
        ),
        [0, -1.5, 1.5],
    ),
    "a small blind who owes blinds": (
        log_of(
            [*BLINDS, f"{BEN} posts a missing small blind of 1",
             f"{BEN} posts a missed big blind of 2", *STEAL[:-1], f"{ADA} collected 7 from pot"]
        ),
        [5, -3, -2],
    ),
    "a login": (
        log_of([*BLINDS, LOGIN, *(each.replace(ADA, '"Ada B @ member"') for each in STEAL)]),
        [3, -1, -2],
    ),
    "the 7-2 bounty": (
        log_of(
            [*BLINDS, *STEAL, *(f"{p} paid 4 for the 7-2 bounty to {ADA}" for p in (BEN, CY)),
             f"{ADA} collected 8 from the 7-2 bounty"]
        ),
        [11, -5, -6],
    ),
    "the Nit penalty, with a player who sits out": (
        log_of([*BLINDS, *STEAL, f'{CY} paid 3 each to {ADA}, "Di @ idDi" as the Nit penalty.']),
        [6, -1, -8],
    ),
    "hi-lo": (log_of([*BLINDS, *STEAL], game="Pot Limit Omaha Hi/Lo (8 or Better)"), [3, -1, -2]),
    "a bomb pot first": (log_of(BOMB, [*BLINDS, *STEAL]), [-6, 12, -6]),
}  # fmt: skip


@pytest.mark.parametrize(("log", "nets"), ODD_LOGS.values(), ids=ODD_LOGS)
def test_an_odd_log_has_the_right_nets_and_blind(log, nets):
    first = read(log)[-1]
    assert ([net / 100 for net in first.net], first.big_blind) == (nets, 200)


def cards_by_name(hand):
    return {player["name"]: player["cards"] for player in hand["players"] if player["cards"]}


def test_only_the_owner_gets_the_logs_cards(api):
    log = log_of(["Your hand is 9♠, 5♦", *BLINDS, *STEAL])
    unknown = api.answer(REVIEW, history=log, player="Ben")
    assert cards_by_name(unknown["hands"][0]) == {}
    assert "`owner`" in unknown["files"][0]["problem"]
    known = api.answer(REVIEW, history=log, player="Ben", owner="Cy")
    assert cards_by_name(known["hands"][0]) == {"Cy": ["9s", "5d"]}
    assert (known["hands"][0]["player"], known["files"][0]["problem"]) == ("Ben", None)


@pytest.mark.parametrize("shown", [f"{BEN} shows a K♠, K♦.", f"{ADA} shows a 9♠, 5♦."])
def test_an_owner_whom_the_shown_cards_rule_out_is_refused(api, shown):
    log = log_of(["Your hand is 9♠, 5♦", *BLINDS, *STEAL, shown])
    assert "rule out 'Ben'" in api.faults(REVIEW, history=log, owner="Ben")["/owner"]


def test_two_players_logs_in_one_file_each_keep_their_owner(api):
    adas, bens = (
        log_of(
            [f"Your hand is {cards}", *BLINDS, *STEAL, f"{owner} shows a {cards}."],
            [f"Your hand is {cards}", *BLINDS, *STEAL],
        )
        for owner, cards in ((ADA, "9♠, 5♦"), (BEN, "K♠, K♦"))
    )
    for text in (adas + bens, bens + adas):
        reply = api.answer(REVIEW, history=text, player="Ben")
        assert list(map(cards_by_name, reply["hands"])) == [{"Ben": ["Ks", "Kd"]}] * 2


@pytest.mark.parametrize("time", ["+00:00", "000+00:00", ""])
def test_a_log_whose_times_were_respelled_counts_once(api, time):
    log = history(range(1, 9), "pokernow", extras=["no rake"])
    reply = api.answer(REVIEW, history=log + log.replace(".000Z", f".000{time}"))
    assert (len(reply["hands"]), len(reply["skipped"])) == (8, 8)


def test_a_hand_names_its_game(api):
    log = log_of([*BLINDS, *STEAL]).encode()
    for name, game in (("poker_now_log_pgl4Xy.csv", "pgl4Xy"), ("a.csv", "game of 2026-02-01")):
        reply = api.client.post(REVIEW, data={"files": (io.BytesIO(log), name)}).json
        assert reply["hands"][0]["table"] == game


@pytest.mark.slow
@pytest.mark.parametrize("room", rooms.FORMATS)
def test_each_hand_of_two_rooms_in_one_file_is_met_once_in_either_order(api, room):
    rng = random.Random(room)
    for other in {"pokernow", rng.choice(rooms.FORMATS)} - {room}:
        sizes = rng.choice([3, 130]), rng.choice([3, 70])  # some fill more than one block
        texts = [
            rooms.write_file([deal_hand(first + n, ["no rake"]) for n in range(size)], each)
            for each, first, size in zip((room, other), (1000, 2000), sizes, strict=True)
        ]
        for text in ("".join(texts), "".join(texts[::-1]), texts[0] + texts[1] + texts[0]):
            reply = api.answer(REVIEW, history=text)
            assert len({hand["id"] for hand in reply["hands"]}) == len(reply["hands"]) == sum(sizes)
            assert len(reply["skipped"]) == sizes[0] * (len(text) > len("".join(texts)))


def test_millions_of_empty_rows_are_passed_over(api):
    text = log_of([*BLINDS, *STEAL]) + ",,\n" * 2_700_000
    reply = api.client.post(REVIEW, data=text, content_type="text/csv")
    assert [hand["pot"] for hand in reply.json["hands"]] == [5]


@pytest.mark.slow
def test_a_long_log_is_never_all_in_memory():
    text = history(range(1, 301), "pokernow", extras=["no rake"]).partition("\n")[2]

    def peak(copies):
        tracemalloc.start()
        found = sum(1 for _ in find_hands(block for _ in range(copies) for block in blocks))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert found == 300 * copies
        return most

    blocks = list(blocks_of(text))
    assert peak(12) < 1.25 * peak(4)


@pytest.mark.parametrize("size", [40, 700, 5000])
def test_logs_and_other_hands_are_found_alike_in_blocks_of_any_size(size):
    logs = (history(range(n, n + 9), "pokernow", extras=["no rake"]) for n in (1, 20, 40))
    text = history([70]) + next(logs) + next(logs) + history([71, 72], "winamax") + next(logs)
    lines = text.splitlines(keepends=True)
    blocks = ["".join(lines[n : n + size // 40]) for n in range(0, len(lines), size // 40)]
    whole = list(find_hands([text]))
    assert (len(whole), list(find_hands(blocks))) == (30, whole)

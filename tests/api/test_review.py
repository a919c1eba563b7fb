import io
import json
import random
import tracemalloc
import zipfile
from xml.etree import ElementTree

import pytest

from tests.support import rooms
from tests.support.dealer import ODD_NAMES, all_in_equities, deal_hand
from tests.support.histories import damage, first_hand, history, varied_hand
from tests.support.servers import ROOT, send

REVIEW, CHART = "/v1/hands/review", "/v1/hands/charts/winnings"
EXAMPLE = (ROOT / "service/web/static/example-hands.txt").read_text()


def upload(api, content, query="", path=REVIEW, kind="application/octet-stream"):
    return api.client.post(path + query, data=content, content_type=kind)


def test_the_summary_adds_up_the_dealers_own_chips(api):
    records = [deal_hand(number, ["cash-out", "twice"], shoving=0.3) for number in range(1, 200)]
    reply = api.answer(REVIEW, history="".join(map(rooms.write, records)))
    [summary] = reply["summary"]
    assert (summary["hands"], reply["skipped"]) == (len(records), [])
    assert summary["net"] == sum(record.net("Hero") for record in records) / 100
    assert summary["all_ins"] == sum(
        record.all_in_street is not None and "Hero" in record.shown for record in records
    )


def test_all_in_value_is_that_of_brute_force_after_rake(api):
    dealt = (deal_hand(number, shoving=0.5) for number in range(1, 400))
    records = [each for each in dealt if each.all_in_street and len(each.shown) == 2]
    hands = api.answer(REVIEW, history="".join(map(rooms.write, records)))["hands"]
    compared = 0
    for record, hand in zip(records, hands, strict=True):
        if len({record.put_in[name] for name in record.shown}) == 1:
            values = {player["name"]: player["ev_net"] for player in hand["players"]}
            for name, equity in all_in_equities(record).items():
                expected = equity * (record.pot - record.rake) - record.put_in[name]
                assert values[name] == pytest.approx(expected / 100)
                compared += 1
    assert compared > 40


@pytest.mark.slow
@pytest.mark.parametrize("count_pair_outs", [False, True])
def test_a_draws_call_is_priced_as_delta_odds_prices_it(api, count_pair_outs):
    text = EXAMPLE + history(range(1001, 1900)) + history(range(2001, 2040), game="omaha")
    reply = api.answer(REVIEW, history=text, include=["ranges"], count_pair_outs=count_pair_outs)
    draws = [call for hand in reply["hands"] for call in hand["calls"] if call["outs"] is not None]
    for call in draws:
        [street] = api.answer("/v1/delta-odds", **call["request"]["body"])["streets"]
        assert "opponents" not in call["request"]["body"]
        for name in call.keys() & street.keys() - {"pot"}:
            assert call[name] == pytest.approx(street[name]), name
    assert len(draws) >= 40
    assert {call["all_in"] for call in draws} == {False, True}
    assert {"direct_odds", "needs_implied_odds", "cannot_repay"} <= {c["verdict"] for c in draws}


def test_every_figure_of_a_raked_decision_is_that_of_its_request(api):
    text = history(range(1, 300)) + history(range(400, 415), game="omaha")
    hands = api.answer(REVIEW, history=text, include=["ranges"], everyone=True)["hands"]
    decisions = [each for hand in hands if hand["rake"] for each in hand["decisions"]]
    for decision in decisions:
        body = decision["request"]["body"]
        [street] = api.answer("/v1/delta-odds", **body)["streets"]
        assert decision["pot"] == pytest.approx(
            street["pot"] + street["bet"] * (2 + street["callers"])
        )
        for name in decision.keys() & street.keys() - {"pot"}:
            assert decision[name] == pytest.approx(street[name]), (name, body)
    assert len(decisions) > 200


def test_open_hand_objects_give_what_the_rooms_text_gives(api):
    records = [deal_hand(number) for number in range(1, 40)]
    objects = [json.loads(rooms.write(record, "ohh")) for record in records]
    from_text = api.answer(REVIEW, history="".join(map(rooms.write, records)))
    reply = api.answer(REVIEW, hands=[*objects, 7, objects[0]])
    assert reply["summary"] == from_text["summary"]
    assert [each["code"] for each in reply["skipped"]] == ["unreadable", "duplicate"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_files_own_bytes_may_be_the_body(api, encoding):
    text = "".join(rooms.write(deal_hand(number, names=ODD_NAMES)) for number in range(1, 30))
    content = text.replace("\n", "\r\n").encode(encoding)
    sent = upload(api, content, "?player=Zo%C3%AB%20%E2%82%AC5&count_pair_outs=true")
    assert sent.json == api.answer(REVIEW, history=text, player="Zoë €5", count_pair_outs=True)
    assert sent.json["summary"][0]["hands"] > 5


def test_a_name_in_no_hand_is_warned_of(api):
    reply = api.answer(REVIEW, history=EXAMPLE, player="hero")
    assert (reply["summary"], [each["code"] for each in reply["warnings"]]) == ([], ["no_player"])
    assert "'hero' is in none" in api.faults(CHART, history=EXAMPLE, player="hero")["/player"]


def test_the_limits_point_to_the_command_and_other_routes_keep_theirs(service):
    def post(path, content, kind="text/plain"):
        return send(service.port, "POST", path, content, {"Content-Type": kind})

    assert post(REVIEW, EXAMPLE.encode().ljust(8 << 20)).json["summary"][0]["hands"] == 40
    too_many = post(REVIEW, b"PokerStars Hand #1: \n" * 5001)
    too_long = post(REVIEW, EXAMPLE.encode().ljust((8 << 20) + 1))
    for refusal in (too_many, too_long):
        assert (refusal.status, b"oddsmith review" in refusal.body) == (413, True)
    assert post("/v1/ranges", b"{}".ljust((1 << 20) + 1), "application/json").status == 413


def test_five_thousand_hands_fit_the_work_budget(api):
    text = "".join(rooms.write(deal_hand(number)) for number in range(1, 5001))
    assert upload(api, text).json["summary"][0]["hands"] == 5000


def test_a_review_fills_the_cache_that_equity_reads(api):
    hand = next(
        each
        for each in api.answer(REVIEW, history=EXAMPLE)["hands"]
        if each["all_in"] and len(each["all_in"]["pots"]) == 1
    )
    names, street = hand["all_in"]["pots"][0]["eligible"], hand["all_in"]["street"]
    question = {
        "players": [player["cards"] for player in hand["players"] if player["name"] in names],
        "board": hand["board"][: {"preflop": 0, "flop": 3, "turn": 4}[street]],
    }
    assert api.post("/v1/odds/equity", question).headers["X-Cache"] == "HIT"


def test_the_chart_keeps_a_name_as_text(api):
    name = ODD_NAMES[-1]
    text = "".join(rooms.write(deal_hand(number, names=ODD_NAMES)) for number in range(1, 30))
    chart = ElementTree.fromstring(api.answer(CHART, history=text, player=name))
    assert name in "".join(chart.itertext())


@pytest.mark.parametrize("room", rooms.FORMATS)
def test_damaged_hands_are_each_in_one_list_and_never_a_500(api, room):
    rng, texts = random.Random(room), []
    for number in range(1, 301):
        lines = rooms.write(varied_hand(number, room), room).strip().split("\n")
        damage(lines, rng)
        texts.append("\n".join(lines) + "\n\n")
    reply = api.answer(REVIEW, history=rooms.join(texts, room))
    places = [each["line"] for each in reply["hands"] + reply["skipped"]]
    assert len(set(places)) == len(places) > 270
    assert reply["hands"]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_each_file_of_a_form_or_a_zip_is_decoded_and_counted_alone(api):
    files = {
        "a.txt": history(range(1, 6), "winamax").encode("utf-16"),
        "b.txt": history(range(5, 9), "winamax").encode("windows-1252"),
        "c.png": b"\x89PNG\r\n",
    }
    parts = [(io.BytesIO(data), name) for name, data in files.items()]
    reply = api.client.post(REVIEW, data={"files": parts}).json
    assert reply == upload(api, zipped(files), kind="application/zip").json
    assert [(each["hands"], each["skipped"]) for each in reply["files"]] == [(5, 0), (3, 1), (0, 0)]
    assert "picture" in reply["files"][2]["problem"]
    assert [(each["file"], each["line"]) for each in reply["skipped"]] == [("b.txt", 1)]
    assert [(each["currency"], each["hands"]) for each in reply["summary"]] == [("EUR", 8)]


def test_a_damaged_member_of_a_zip_costs_no_other(api):
    content = zipped({"a.txt": history([1]), "b.txt": history([2])}).replace(b"Lyra", b"Vega", 1)
    damaged, sound = upload(api, content).json["files"]
    assert (damaged["hands"], "CRC" in damaged["problem"], sound["hands"]) == (0, True, 1)


def test_the_limit_counts_unpacked_bytes(api):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", history([1]).ljust(9 << 20))
    assert upload(api, content.getvalue()).status_code == 413


def test_a_pot_paid_to_the_losing_hand_is_skipped_unless_the_better_one_was_mucked(api):
    record = first_hand(
        lambda each: (
            len(each.shown) == 2
            and len(each.won) == 1
            and all(each.put_in[name] < each.stacks[name] for name in each.shown)
        )
    )
    [winner], [loser] = record.won, set(record.shown) - set(record.won)
    record.cards[winner], record.cards[loser] = record.cards[loser], record.cards[winner]
    text = rooms.write(record)
    assert "their cards win 0" in api.answer(REVIEW, history=text)["skipped"][0]["detail"]
    assert api.answer(REVIEW, history=text.replace(f"{loser}: shows", f"{loser}: mucks"))["hands"]


def test_actions_and_positions_come_from_the_replay(api):
    record = deal_hand(5, seats=6)
    [hand] = api.answer(REVIEW, history=rooms.write(record), include=["actions"])["hands"]
    assert [each["position"] for each in hand["players"]] == ["SB", "BB", "LJ", "HJ", "CO", "BTN"]
    assert [(each["player"], each["amount"]) for each in hand["actions"]] == [
        (name, amount / 100)
        for kind, name, amount, _ in record.lines
        if name and kind != "uncalled"
    ]
    assert (hand["started_at"], hand["table"]) == ("2026-02-01T19:03:55-05:00", "Lyra")


def test_the_chart_runs_in_the_order_played(api):
    oldest_first, newest_first = history(range(1, 40)), history(range(39, 0, -1))
    assert api.answer(CHART, history=newest_first) == api.answer(CHART, history=oldest_first)


def test_of_two_players_copies_the_one_with_the_players_cards_is_used(api):
    record = first_hand(lambda each: not each.shown and "Elm" in each.cards)
    heros = rooms.write(record)
    own, other = (f"Dealt to {name} [{' '.join(record.cards[name])}]" for name in ("Hero", "Elm"))
    copies = [heros, heros.replace(own, other)]
    for player in ("Hero", "Elm", None):
        replies = [
            api.answer(REVIEW, history="".join(copies[::way]), player=player) for way in (1, -1)
        ]
        assert replies[0]["summary"] == replies[1]["summary"]
        for reply in replies:
            [hand], [skipped] = reply["hands"], reply["skipped"]
            assert [each["name"] for each in hand["players"] if each["cards"]] == [hand["player"]]
            assert skipped["code"] == "duplicate"


def test_a_file_name_that_is_not_utf_8_is_the_cause(api):
    heading = 'Content-Disposition: form-data; name="files"; filename="été.txt"'
    form = f"--x\r\n{heading}\r\n\r\n{history([1])}\r\n--x--\r\n".encode("latin-1")
    reply = upload(api, form, kind="multipart/form-data; boundary=x").json
    assert (reply["status"], "not UTF-8" in reply["detail"]) == (400, True)


def test_a_spreadsheet_and_a_large_photo_are_named(api):
    sheet = zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<workbook/>"})
    [report] = api.client.post(REVIEW, data={"files": (io.BytesIO(sheet), "a.xlsx")}).json["files"]
    assert (report["name"], "spreadsheet" in report["problem"]) == ("a.xlsx", True)
    photo = b"\xff\xd8\xff\xe0".ljust(12 << 20)
    heading = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.jpg"\r\n\r\n'
    form = upload(api, heading + photo + b"\r\n--x--", kind="multipart/form-data; boundary=x")
    for reply in (upload(api, photo), form):
        assert (reply.status_code, "picture" in reply.text) == (413, True)


def test_a_very_long_name_is_cut(api):
    reply = upload(api, zipped({"a" * 20_000 + "z.txt": history([1])})).json
    assert reply["hands"][0]["file"] == f"{'a' * 100}…{'a' * 94}z.txt"


def test_hands_under_a_dot_folder_are_read_and_clutter_is_not(api):
    members = {".wine/drive_c/a.txt": history([1]), "__MACOSX/._a.txt": "\0", "b/.DS_Store": "\0"}
    reply = upload(api, zipped(members)).json
    assert [(each["name"], each["hands"]) for each in reply["files"]] == [
        (".wine/drive_c/a.txt", 1)
    ]


def test_an_archive_of_too_many_members_is_refused_before_they_are_loaded(api):
    archive = zipped(dict.fromkeys(map(str, range(60_000)), ""))
    tracemalloc.start()
    response = upload(api, archive)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (response.status_code, "5,000 files" in response.text) == (413, True)
    assert peak < 3 * len(archive)

"""The commands that judge, count and fit."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest

from service.poker.holdem.class_matchups import CLASS_NAMES
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads
from service.review.decisions.ranges import moments_in
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.histories import history, read
from tests.support.reference_player import never_defends, play_hand
from tests.support.servers import ROOT, environment_with

UNSOLVED = "--solve=none"  # the routes' default


@pytest.fixture
def run(filled_folder):
    def printed(*arguments, status=0):
        command = [sys.executable, "-m", "service", *map(str, arguments)]
        environment = environment_with(cache_dir=filled_folder)
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return printed


@pytest.fixture
def files(tmp_path):
    (tmp_path / "a.txt").write_text(history(range(1, 400)))
    (tmp_path / "b.txt").write_text(history(range(400, 700)).replace("Elm", "=Elm"))
    return tmp_path / "a.txt", tmp_path / "b.txt"


def test_the_table_leads_with_the_routes_leaks_and_worst_mistake_whatever_the_order_and_the_jobs(
    run, files, api
):
    table = run("review", *files, UNSOLVED, "--jobs", "1")
    assert run("review", *files[::-1], UNSOLVED, "--jobs", "2") == table
    text = "".join(file.read_text() for file in files)
    hands = api.answer("/v1/hands/review", history=text, include=["decisions"])["hands"]
    costs = [
        (d["cost_bb"], h["id"]) for h in hands for d in h["decisions"] if d["grade"] == "mistake"
    ]
    leaks = api.answer("/v1/hands/leaks", history=text)["leaks"]
    assert table.splitlines()[3:6] == [f"{n}. {leaks[n - 1]['description']}" for n in (1, 2, 3)]
    worst = table.partition(f"\n{len(costs)} mistakes in ")[2].splitlines()[3]
    assert (worst.split()[0], f" {max(costs)[0]:.1f} " in worst) == (max(costs)[1], True)
    rows = csv.DictReader(
        io.StringIO(run("review", *files, UNSOLVED, "--format", "csv", "--include", "decisions"))
    )
    assert sum(float(row["cost_bb"] or 0) for row in rows) == pytest.approx(
        sum(c for c, _ in costs)
    )
    assert "mistake" not in run("review", files[0], "--no-decisions")


def test_by_default_it_leads_with_the_dearest_leak_whatever_the_order_and_the_jobs(run, tmp_path):
    halves = tmp_path / "a.txt", tmp_path / "b.txt"
    for start, file in enumerate(halves, 1):
        file.write_text("".join(play_hand(n, never_defends) for n in range(start, 1200, 2)))
    table = run("review", *halves, "--top", "3", "--jobs", "1")
    assert run("review", *halves[::-1], "--top", "3", "--jobs", "2") == table
    assert re.search(r"^1\. .* against a raise in the big blind.*\d", table, re.M)
    assert len(re.findall(r"^\d+ +Hero ", table, re.M)) == 3
    assert "that need --solve all" in table
    hands = map(json.loads, run("review", *halves, "--format", "jsonl").splitlines())
    mistakes = sum(play["grade"] == "mistake" for hand in hands for play in hand["plays"])
    rows = csv.DictReader(io.StringIO(run("review", *halves, "--format", "csv")))
    assert sum(int(row["play_mistakes"]) for row in rows) == mistakes
    assert f"\n{mistakes} mistakes in " in table


def test_the_statistics_are_the_routes_in_every_format(run, files, api):
    reply = api.answer("/v1/hands/stats", history="".join(file.read_text() for file in files))
    lines = run("stats", *files[::-1], "--format", "jsonl", "--jobs", "2").splitlines()
    assert list(map(json.loads, lines)) == [reply["pool"], *reply["players"]]
    rows = {
        row["name"]: row
        for row in csv.DictReader(io.StringIO(run("stats", *files, "--format", "csv")))
    }
    assert (int(rows[""]["vpip_times"]), "'=Elm" in rows) == (reply["pool"]["vpip"]["times"], True)
    assert run("stats", *files).splitlines()[4].split()[:2] == [
        "(everyone)",
        f"{reply['pool']['hands']:,}",
    ]


def test_the_leaks_are_the_routes_in_every_format(run, files, api):
    sent = {"files": [(io.BytesIO(file.read_bytes()), str(file)) for file in files], "seats": "5,6"}
    leaks = api.client.post("/v1/hands/leaks", data=sent).json["leaks"]
    lines = run(
        "leaks", UNSOLVED, *files[::-1], "--seats", "5,6", "--format", "jsonl", "--jobs", "2"
    )
    assert list(map(json.loads, lines.splitlines())) == leaks != []
    rows = csv.DictReader(
        io.StringIO(run("leaks", UNSOLVED, *files, "--seats", "5,6", "--format", "csv"))
    )
    assert [row["description"] for row in rows] == [leak["description"] for leak in leaks]
    assert leaks[0]["examples"][0]["id"] in run(
        "leaks", UNSOLVED, *files, "--seats", "5", "--seats", "6"
    )
    assert "Too few hands for any leak" in run(
        "leaks", UNSOLVED, files[0], "--until", "2026-02-01 19:10"
    )


@pytest.mark.parametrize("command", ["review", "leaks", "stats"])
def test_a_filter_that_is_bad_or_leaves_nothing_is_named(run, files, command):
    assert "`kind`" in run(command, files[0], "--kind", "play-money", status=1)
    assert "--since" in run(command, files[0], "--since", "Tuesday", status=2)


def face_up(number):
    record = deal_hand(number)
    dealt = "".join(
        f"Dealt to {name} [{' '.join(cards)}]\n" for name, cards in record.cards.items()
    )
    return rooms.write(record).replace(f"Dealt to Hero [{' '.join(record.cards['Hero'])}]\n", dealt)


@pytest.mark.slow
def test_a_fit_learns_who_raises_and_is_the_same_in_any_order(run, tmp_path):
    halves = tmp_path / "a.txt", tmp_path / "b.txt"
    for start, file in enumerate(halves, 1):
        file.write_text("".join(map(face_up, range(start, 1000, 2))))
    fitted = run("fit", *halves, "--bets=0", "--credit", "A test")
    assert run("fit", *halves[::-1], "--bets=0", "--credit", "A test") == fitted
    played = next(each for each in read(halves[0].read_text()) if len(each.players) > 4)
    first, _ = next(moments_in(played, range(len(played.players))))
    chances = Reads(Policy.from_plain(json.loads(fitted)), {}).view_of(first).chances
    assert chances[0, CLASS_NAMES.index("AA")] < 0.1 < 0.8 < chances[0, CLASS_NAMES.index("32o")]


@pytest.mark.slow
def test_a_fit_reads_hands_that_it_has_not_seen_better_than_chance(filled_folder, tmp_path):
    for start in (1, 2):
        (tmp_path / f"{start}.txt").write_text("".join(map(face_up, range(start, 1200, 2))))
    command = [sys.executable, "-m", "service", "fit", tmp_path, "--bets=0", "--folds=2"]
    environment = environment_with(cache_dir=filled_folder)
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    scores = {name: float(s) for name, s in (line.split(": ") for line in done.stderr.splitlines())}
    assert scores["decisions"] > 300
    assert abs(scores["mean error"]) < 0.04
    assert scores["root mean square error"] < 0.36  # against a random hand it is about 0.4


def test_a_fit_refuses_hands_whose_cards_are_hidden(run, files):
    assert "every player's cards" in run("fit", files[0], status=1)


def test_tournaments_are_added_up_in_big_blinds_only(run, tmp_path):
    text = history(range(1, 30)).replace(":  Hold'em", ": Tournament #5, Hold'em")
    (tmp_path / "a.txt").write_text(text)
    lines = run("review", tmp_path / "a.txt", "--no-decisions").splitlines()
    net = sum(deal_hand(number).net("Hero") for number in range(1, 30)) / 100
    assert lines[3].split()[:5] == ["tournaments", "29", "-", "-", f"{net:.2f}"]


def test_an_owner_who_cannot_be_is_refused(run, tmp_path):
    (tmp_path / "a.csv").write_text(history(range(1, 600), "pokernow", extras=["no rake"]))
    assert "--owner: " in run("review", tmp_path / "a.csv", "--owner", "Elm", status=1)

"""The commands that judge, count and fit."""

import csv
import io
import json
import subprocess
import sys

import pytest

from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads
from service.poker.solvers.push_fold.class_matchups import CLASS_NAMES
from service.review.decisions.ranges import choices_in
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.histories import history, read
from tests.support.servers import ROOT, environment_with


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


def test_the_table_leads_with_the_routes_worst_mistake_whatever_the_order_and_the_jobs(
    run, files, api
):
    table = run("review", *files, "--jobs", "1")
    assert run("review", *files[::-1], "--jobs", "2") == table
    text = "".join(file.read_text() for file in files)
    hands = api.answer("/v1/hands/review", history=text, include=["decisions"])["hands"]
    costs = [
        (d["cost_bb"], h["id"]) for h in hands for d in h["decisions"] if d["grade"] == "mistake"
    ]
    lines = table.splitlines()
    assert lines[2].startswith(f"{len(costs)} mistakes in ")
    assert (lines[5].split()[0], f" {max(costs)[0]:.1f} " in lines[5]) == (max(costs)[1], True)
    rows = csv.DictReader(
        io.StringIO(run("review", *files, "--format", "csv", "--include", "decisions"))
    )
    assert sum(float(row["cost_bb"] or 0) for row in rows) == pytest.approx(
        sum(c for c, _ in costs)
    )
    assert "mistake" not in run("review", files[0], "--no-decisions")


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


def face_up(number):
    record = deal_hand(number)
    dealt = "".join(
        f"Dealt to {name} [{' '.join(cards)}]\n" for name, cards in record.cards.items()
    )
    return rooms.write(record).replace(f"Dealt to Hero [{' '.join(record.cards['Hero'])}]\n", dealt)


def test_a_fit_learns_who_raises_and_is_the_same_in_any_order(run, tmp_path):
    halves = tmp_path / "a.txt", tmp_path / "b.txt"
    for start, file in enumerate(halves, 1):
        file.write_text("".join(map(face_up, range(start, 1000, 2))))
    fitted = run("fit", *halves, "--credit", "A test")
    assert run("fit", *halves[::-1], "--credit", "A test") == fitted
    played = next(each for each in read(halves[0].read_text()) if len(each.players) > 4)
    first = next(choices_in(played))
    chances = Reads(Policy.from_plain(json.loads(fitted)), {}).view_of(first).chances
    assert chances[0, CLASS_NAMES.index("AA")] < 0.1 < 0.8 < chances[0, CLASS_NAMES.index("32o")]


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

import csv
import io
import json
import os
import pty
import subprocess
import sys
import termios
import zipfile

import pytest

from service.commands.main import main
from tests.support import rooms
from tests.support.dealer import deal_hand
from tests.support.servers import ROOT, environment_with

COMMAND = [sys.executable, "-m", "service", "review"]
EXAMPLE = ROOT / "service/web/static/example-hands.txt"


def history(numbers, room="pokerstars", **options):
    return "".join(rooms.write(deal_hand(number, **options), room) for number in numbers)


@pytest.fixture
def review(filled_folder, monkeypatch, capsys):
    """In this process, and so with one job. Returns the exit code and what was printed."""
    monkeypatch.setenv("ODDSMITH_CACHE_DIR", str(filled_folder))

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["review", "--jobs", "1", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_its_lines_are_the_routes_hands(review, api):
    code, lines, _ = review(EXAMPLE, "--format", "jsonl")
    hands = api.answer("/v1/hands/review", history=EXAMPLE.read_text())["hands"]
    assert code == 0
    assert list(map(json.loads, lines.splitlines())) == [
        {"file": str(EXAMPLE), **hand} for hand in hands
    ]


def test_folders_and_archives_are_read_and_a_hand_met_twice_counts_once(review, tmp_path):
    (tmp_path / "night").mkdir()
    (tmp_path / "night/a.txt").write_text(history(range(1, 21)), "utf-16")
    (tmp_path / "night/notes.txt").write_text("Fold more.")
    (tmp_path / "night/broken.zip").write_bytes(b"PK")
    with zipfile.ZipFile(tmp_path / "night/b.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../b.txt", history(range(16, 31)))
    before = set(tmp_path.rglob("*"))
    code, table, notes = review(tmp_path)
    net = sum(deal_hand(number).net("Hero") for number in range(1, 31)) / 100
    assert (code, table.splitlines()[0]) == (0, "30 hands reviewed, 5 skipped.")
    assert table.splitlines()[3].split()[:3] == ["USD", "30", f"{net:.2f}"]
    assert table.split()[-2:] == ["duplicate", "5"]
    assert "notes.txt: holds no hand" in notes
    assert "broken.zip: not read" in notes
    assert set(tmp_path.rglob("*")) == before


def test_an_archive_that_swells_is_refused(review, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", history([1]).ljust(17 << 20))
    code, _, notes = review(tmp_path / "a.zip")
    assert (code, "over 200 times its size" in notes) == (1, True)


def test_names_stay_text(review, tmp_path):
    name, file = "=HYPERLINK(1)\x1b[2J", tmp_path / "\x1b[31m.txt"
    file.write_text(history([1, 2, 2]).replace("Hero", name))
    _, text, notes = review(file, "--format", "csv", "--player", name, "--chart", tmp_path / "c")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["player"] for row in rows] == ["'=HYPERLINK(1)\\x1b[2J"] * 2
    assert [float(row["net"]) for row in rows] == [
        deal_hand(number).net("Hero") / 100 for number in (1, 2)
    ]
    assert "duplicate" in notes
    assert "\x1b" not in text + notes + (tmp_path / "c").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.txt"], "'nowhere.txt' does not exist"),
        ([EXAMPLE, "--jobs", "0"], "1 or more"),
        ([EXAMPLE, "--chart", "nowhere/c.svg"], "a folder that exists"),
    ],
)
def test_a_bad_argument_is_named(review, arguments, cause):
    code, _, notes = review(*arguments)
    assert (code, cause in notes) == (2, True)


def test_two_jobs_print_what_one_does_with_a_progress_bar_on_a_terminal(
    review, filled_folder, tmp_path
):
    file = tmp_path / "long.txt"
    file.write_text(history(range(1, 1000)) + history(range(1000, 1020), game="omaha"))
    _, alone, notes = review(file, "--format", "jsonl")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    together = subprocess.run(
        [*COMMAND, file, "--format", "jsonl", "--jobs", "2"],
        cwd=ROOT,
        env=environment_with(cache_dir=filled_folder),
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
        check=True,
    )
    os.close(terminal)
    bar = os.read(screen, 4096)
    os.close(screen)
    assert (together.stdout, notes) == (alone, "")
    assert b"%|" in bar

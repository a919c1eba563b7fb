import csv
import io
import json
import os
import pty
import signal
import subprocess
import sys
import termios
import zipfile

import psutil
import pytest

from tests.support.dealer import deal_hand
from tests.support.histories import history
from tests.support.servers import ROOT, environment_with, wait_until

COMMAND = [sys.executable, "-m", "service", "review"]
EXAMPLE = ROOT / "service/web/static/example-hands.txt"


def start(folder, *arguments, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = environment_with(cache_dir=folder)
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, env=environment, **streams | options)


@pytest.fixture
def review(filled_folder):
    """Returns the exit code and what was printed."""

    def run(*arguments, **options):
        with start(filled_folder, "--jobs", "1", *arguments, **options) as process:
            printed = process.communicate()
        return process.returncode, *printed

    return run


def test_its_lines_are_the_routes_hands(review, api):
    code, lines, _ = review(EXAMPLE, "--format", "jsonl", "--solve", "none")
    hands = api.answer("/v1/hands/review", history=EXAMPLE.read_text())["hands"]
    assert code == 0
    assert list(map(json.loads, lines.splitlines())) == [
        hand | {"file": str(EXAMPLE)} for hand in hands
    ]


def test_folders_and_archives_are_read_and_a_hand_met_twice_counts_once(review, tmp_path):
    (tmp_path / "night").mkdir()
    (tmp_path / "night/a.txt").write_text(history(range(1, 21)), "utf-16")
    (tmp_path / "night/notes.txt").write_text("Fold more.")
    (tmp_path / "night/broken.zip").write_bytes(b"PK\x03\x04")
    with zipfile.ZipFile(tmp_path / "night/b.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../b.txt", history(range(16, 31)))
    before = set(tmp_path.rglob("*"))
    code, table, notes = review(tmp_path)
    net = sum(deal_hand(number).net("Hero") for number in range(1, 31)) / 100
    assert (code, table.splitlines()[0]) == (
        0,
        "30 hands reviewed, 5 skipped. 2 of 4 files gave nothing.",
    )
    assert ["USD", "30", f"{net:.2f}"] in [line.split()[:3] for line in table.splitlines()]
    assert table.split()[-2:] == ["duplicate", "5"]
    assert "notes.txt: No hand was found" in notes
    assert "broken.zip: It could not be read" in notes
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
        ([EXAMPLE, "--jobs", "0"], "x>=1"),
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
    _, alone, notes = review(file, "--format", "jsonl", "--solve=none")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    together = subprocess.run(
        [*COMMAND, file, "--format", "jsonl", "--solve=none", "--jobs", "2"],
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


def test_a_chart_is_never_written_over_a_history(review, tmp_path):
    file = tmp_path / "a.txt"
    file.write_text(history([1]))
    code, _, notes = review("--chart", file, EXAMPLE)
    assert (code, "is not an SVG" in notes, file.read_text()) == (2, True, history([1]))
    for _ in range(2):
        assert review("--chart", tmp_path / "a.svg", EXAMPLE)[0] == 0
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.svg", "a.txt"]


def test_a_linked_folder_is_read_and_a_broken_link_is_reported(review, tmp_path):
    for name in ("real", "given"):
        (tmp_path / name).mkdir()
    (tmp_path / "real/a.txt").write_text(history([1, 2]))
    for name, target in {"link": "real", "loop": "given", "broken": "gone"}.items():
        (tmp_path / "given" / name).symlink_to(tmp_path / target)
    _, table, notes = review(tmp_path / "given")
    assert table.startswith("2 hands reviewed, 0 skipped. 1 of 2 files gave nothing.")
    assert "broken: It could not be read" in notes


@pytest.mark.parametrize("closed", ["stdout", "stderr"])
def test_a_closed_stream_gives_no_traceback_and_cuts_no_output(review, tmp_path, closed):
    (tmp_path / "a.txt").write_text(history([1, 1, *range(2, 300)]))
    reader, writer = os.pipe()
    os.close(reader)
    code, rows, notes = review(tmp_path, "--format", "csv", **{closed: writer})
    os.close(writer)
    assert code == 0
    assert "Traceback" not in notes if closed == "stdout" else len(rows.splitlines()) == 300


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGINT", "a worker is killed"])
def test_the_workers_end_with_the_command(filled_folder, tmp_path, stop):
    (tmp_path / "a.txt").write_text(history(range(1, 3000)))
    # Its output is not read, so it cannot finish first.
    with start(filled_folder, tmp_path, "--jobs", "2", "--format", "jsonl") as process:
        children = psutil.Process(process.pid).children
        wait_until(lambda: len(children()) == 2)
        workers = children()
        if stop.startswith("SIG"):
            process.send_signal(signal.Signals[stop])
        else:
            workers[0].kill()
        _, notes = process.communicate(timeout=30)
    assert (process.returncode != 0, "Traceback" in notes) == (True, False)
    wait_until(lambda: not any(each.is_running() and each.status() != "zombie" for each in workers))

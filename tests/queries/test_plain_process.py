import subprocess
import sys

import pytest

from service.poker.core.tally import Options
from service.poker.core.variants import HOLDEM
from service.poker.holdem.ranges.reader import read_player
from service.queries import equity
from service.workspace.work import LocalWorkspace
from tests.support.servers import ROOT

SCRIPT = """
import sys
from pathlib import Path
from service.poker.core.tally import Options
from service.poker.core.variants import HOLDEM
from service.poker.holdem.ranges.reader import read_player
from service.queries.equity import find_equity
from service.workspace.work import LocalWorkspace
from service.runtime.prepare import use_cache_folder

use_cache_folder(Path(sys.argv[1]))
players = [read_player(text, HOLDEM.game) for text in ("AsKs", "QhQd")]
print(find_equity(LocalWorkspace(), HOLDEM, players, 0, 0, Options()).players[0].wins)
print(*{"flask", "gunicorn", "redis", "service.poker.caribbean"} & set(sys.modules))
"""


def test_a_query_needs_no_server_and_loads_no_other_family(cache_folder):
    command = [sys.executable, "-c", SCRIPT, cache_folder]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert output.split() == ["787966.0"]


def test_a_cached_equity_is_not_planned_again(monkeypatch):
    players, workspace = [read_player("22+,AK", HOLDEM.game)] * 4, LocalWorkspace()

    def ask(trials):
        return equity.find_equity(workspace, HOLDEM, players, 0, 0, Options(trials=trials)).players

    first = ask(1000)
    monkeypatch.setattr(equity, "budget_of", None)  # which only a plan needs
    assert ask(1000) == first
    with pytest.raises(TypeError):
        ask(2000)

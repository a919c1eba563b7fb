"""`oddsmith fit-realization`: fit what a call realizes to solved spots, and print it."""

import os
import sys
from functools import partial

from tqdm import tqdm

from service.commands.cores import run_in_order
from service.commands.tables import json_of_numbers
from service.poker.core.variants import Street
from service.poker.solvers.realization.examples import Example, solve_examples
from service.poker.solvers.realization.fitting import fit_realization, score
from service.runtime.folders import open_cache_folder
from service.runtime.prepare import prepare_all
from service.runtime.settings import read_settings

_SEEDS_APART = 1_000_000
_TURNS_TO_FIT, _EVERY_TURN = 4, 49


def print_realization(seed: int, spots: int, jobs: int) -> None:
    prepare_all(open_cache_folder(read_settings(os.environ).cache_dir))

    def solved(part: int, count: int, street: Street, turns: int = 1) -> list[Example]:
        first = (4 * seed + part) * _SEEDS_APART
        solve = partial(solve_examples, street=street, turns=turns)
        found = run_in_order(jobs, solve, range(first, first + count))
        return [
            each for spot in tqdm(found, total=count, disable=None, leave=False) for each in spot
        ]

    examples = solved(0, spots, Street.TURN) + solved(1, spots, Street.FLOP, _TURNS_TO_FIT)
    model = fit_realization(examples, seed)
    turns, flops = max(1, spots // 12), max(1, spots // 80)
    scores = {
        f"{turns} other turns, each on every river": score(model, solved(2, turns, Street.TURN)),
        f"{flops} other flops, each on every turn": score(
            model, solved(3, flops, Street.FLOP, _EVERY_TURN)
        ),
    }
    sys.stdout.write(
        json_of_numbers({"seed": seed, "spots": spots, "scores": scores, **model.to_plain()})
    )

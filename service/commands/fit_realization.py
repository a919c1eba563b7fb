"""`oddsmith fit-realization`: fit what a call realizes to solved spots, and print it."""

import os
import sys
from functools import partial
from itertools import product

from tqdm import tqdm

from service.commands.cores import run_in_order
from service.commands.tables import json_of_numbers
from service.poker.core.variants import Street
from service.poker.solvers.realization.examples import Example, solve_examples
from service.poker.solvers.realization.fitting import fit_realization, score
from service.poker.solvers.realization.spots import deal_asked_spot, deal_played_spot
from service.runtime.folders import open_cache_folder
from service.runtime.prepare import prepare_all
from service.runtime.settings import read_settings

_DEALERS = {"asked": deal_asked_spot, "played": deal_played_spot}
_PARTS = list(product(_DEALERS, (False, True), (Street.TURN, Street.FLOP)))
_SEEDS_APART = 1_000_000  # so that no two parts share a spot
_TURNS_TO_FIT, _EVERY_TURN = 4, 49
# For each flop that is fitted. Turns are quick to solve.
_SPOTS_TO_FIT = {Street.TURN: 2, Street.FLOP: 1}
_SPOTS_TO_SCORE = {Street.TURN: 1 / 12, Street.FLOP: 1 / 80}


def print_realization(seed: int, spots: int, jobs: int) -> None:
    prepare_all(open_cache_folder(read_settings(os.environ).cache_dir))
    to_fit, to_score = list[Example](), dict[str, list[Example]]()
    for part, (kind, is_scored, street) in enumerate(_PARTS, len(_PARTS) * seed):
        count = max(1, round(spots * (_SPOTS_TO_SCORE if is_scored else _SPOTS_TO_FIT)[street]))
        turns, first = _EVERY_TURN if is_scored else _TURNS_TO_FIT, part * _SEEDS_APART
        solve = partial(solve_examples, deal=_DEALERS[kind], street=street, turns=turns)
        solved = run_in_order(jobs, solve, range(first, first + count))
        examples = [
            each for spot in tqdm(solved, total=count, disable=None, leave=False) for each in spot
        ]
        if is_scored:
            to_score[f"{count} other {street}s, {kind}"] = examples
        else:
            to_fit += examples
    model = fit_realization(to_fit, seed)
    scores = {name: score(model, examples) for name, examples in to_score.items()}
    sys.stdout.write(
        json_of_numbers({"seed": seed, "spots": spots, "scores": scores, **model.to_plain()})
    )

"""`oddsmith fit-flop-values`: learn what a hand wins after the flop, and print it."""

import os
import sys
from functools import partial
from pathlib import Path

from service.commands.cores import run_in_order
from service.commands.tables import json_of_numbers
from service.runtime.folders import open_cache_folder
from service.runtime.prepare import prepare_all
from service.runtime.settings import read_settings
from service.training.flop_values.fitting import learn_flop_values
from service.training.flop_values.scoring import score_flop_values
from service.training.stages import Stages


def print_flop_values(seed: int, flops: int, folder: Path | None, jobs: int) -> None:
    prepare_all(open_cache_folder(read_settings(os.environ).cache_dir))
    stages = Stages(folder, partial(run_in_order, jobs))
    values, luck = learn_flop_values(stages, seed, flops)
    scores = score_flop_values(stages, values, luck, seed, flops)
    sys.stdout.write(
        json_of_numbers({"seed": seed, "flops": flops, "scores": scores, **values.to_plain()})
    )

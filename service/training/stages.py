"""Run a long fit in stages, each saved as it ends, so that a run which is cut short can go on."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tqdm import tqdm

Result = TypeVar("Result")


class Stages(NamedTuple):
    folder: Path | None  # the user's own: what is in it is unpickled
    run: Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # like `map`

    def each(self, name: str, work: Callable[[Any], Result], tasks: Sequence[Any]) -> list[Result]:
        def run_all() -> list[Result]:
            return list(tqdm(self.run(work, tasks), name, len(tasks), disable=None, leave=False))

        return self.once(f"{name}-{len(tasks)}", run_all)

    def once(self, name: str, work: Callable[[], Result]) -> Result:
        if self.folder is None:
            return work()
        if not (path := self.folder / f"{name}.pickle").exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".part").write_bytes(pickle.dumps(work()))
            path.with_suffix(".part").replace(path)
        result: Result = pickle.loads(path.read_bytes())
        return result

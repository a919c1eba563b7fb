"""Where compiled kernels and derived tables come from. Each is fetched when it is first used."""

from collections.abc import Callable
from typing import Any

from service.poker.core.arrays import Array


class Keeper:
    """This one keeps nothing. `runtime.prepare` replaces it with one that has a cache folder."""

    def attach(self, dispatcher: Any) -> None:
        """Give a kernel that is about to be compiled a place to load from and save to."""

    def table(self, name: str, module: str, build: Callable[[], Array]) -> Array:
        """Return the table of that name, which `build` derives with the code in `module`."""
        return build()


keeper = Keeper()

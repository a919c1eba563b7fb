"""What jobs need of the place where they are kept."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol

from service.jobs.record import RECORD, Job, Lane

if TYPE_CHECKING:
    from dramatiq import Broker

ACTOR = "run_piece"
LINKS = "link."  # a job has an empty part for each link to it, so that both go together


class JobStore(Protocol):
    """A job is *open* from `create` until `close`, and *waiting* once it is admitted."""

    def check(self) -> None:
        """Raise `JobsUnavailableError` unless it would keep a new job."""

    def create(self, job: str, seconds: int) -> None: ...

    def put(self, job: str, parts: Mapping[str, bytes]) -> None:
        """Raise `JobGoneError` unless the job is open."""

    def get(self, job: str, name: str) -> bytes | None: ...

    def parts(self, job: str, prefix: str) -> dict[str, bytes]: ...

    def admit(self, job: str, caller: str, seconds: int) -> None: ...

    def waiting(self) -> dict[str, str]:
        """Return each job's caller."""

    def close(self, job: str, parts: Mapping[str, bytes], seconds: int) -> None:
        """Remove its work, add the `parts`, and keep it for so long. Only the first call counts."""

    def delete(self, job: str) -> None: ...

    def link(self, name: str, job: str, *, replace: bool) -> str:
        """Point a name to a job for as long as that is kept. Return the job that has the name."""

    def follow(self, name: str) -> str | None: ...

    def send(self, lane: Lane, job: str, piece: str) -> None:
        """Queue a piece."""

    def broker(self) -> "Broker":
        """For a worker."""


def record_of(store: JobStore, job: str) -> Job | None:
    return Job.unpack(store.get(job, RECORD))

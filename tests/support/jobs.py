"""Start jobs, and wait for them."""

from tests.support.servers import wait_until

ASYNC = {"Prefer": "respond-async"}
RIVER = {"board": "Kh7c2d4s9h", "ranges": ["AA,QJs", "KQ"], "pot": 10, "stack": 10}
# Minutes of work.
LONG_FLOP = {"board": "Kh7c2d", "ranges": ["25%", "25%"], "pot": 10, "stack": 40, "method": "exact"}


def start(service, path, body, headers=None):
    """Return the job's path."""
    reply = service.post(path, body, ASYNC | (headers or {}))
    assert reply.status == 202, reply.body
    assert reply.headers["Location"] == f"/v1/jobs/{reply.json['id']}"
    return reply.headers["Location"]


def wait_for(service, job, *statuses, seconds=120):
    wait_until(lambda: service.get(job).json["status"] in statuses, seconds)


def result_of(service, job, headers=None):
    wait_for(service, job, "done", "failed")
    return service.get(f"{job}/result", headers)

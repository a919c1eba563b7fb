import json
from concurrent.futures import ThreadPoolExecutor

from tests.support.servers import wait_until

CALL_EV = "/v1/caribbean/call-ev"


def log_lines(service):
    return [json.loads(line) for line in service.log.splitlines()]


def test_metrics_add_up_across_workers(start_service):
    service, sent = start_service(workers=2), []

    def both_workers_have_answered():
        with ThreadPoolExecutor(8) as pool:
            sent.extend(pool.map(lambda _: service.post(CALL_EV, {"hand": "AKJ83"}), range(16)))
        return len({line["pid"] for line in log_lines(service) if line.get("path") == CALL_EV}) == 2

    wait_until(both_workers_have_answered)
    service.get("/nowhere")
    misses = sum(reply.headers["X-Cache"] == "MISS" for reply in sent)
    assert service.metric("oddsmith_requests_total", route=CALL_EV, status="200") == len(sent)
    assert service.metric("oddsmith_requests_total", route="unmatched", status="404") == 1
    assert service.metric("oddsmith_request_duration_seconds_count", route=CALL_EV) == len(sent)
    assert service.metric("oddsmith_cache_lookups_total", result="miss") == misses
    assert service.metric("oddsmith_cache_lookups_total", result="hit") == len(sent) - misses
    assert service.metric("oddsmith_compute_seconds_total") > 0
    assert service.metric("oddsmith_cache_state", state="memory") == 1


def test_each_request_is_one_line_of_json_with_its_id_and_no_key(start_service):
    service = start_service(api_keys="very-secret")
    reply = service.get('/a%0A{"forged":1}', {"Authorization": "Bearer very-secret"})
    [line] = [
        line
        for line in log_lines(service)
        if line.get("request_id") == reply.headers["X-Request-ID"]
    ]
    assert (line["method"], line["path"], line["status"]) == ("GET", '/a\n{"forged":1}', 404)
    assert line["client"] == "127.0.0.1"
    assert "very-secret" not in service.log

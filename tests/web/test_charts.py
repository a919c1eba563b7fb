import re
from xml.etree import ElementTree

import numpy as np
import pytest

from service.api.resources.delta.request import EXAMPLE

BREAK_EVEN, DEBT = "/v1/delta-odds/charts/break-even", "/v1/delta-odds/charts/debt"
SVG = "{http://www.w3.org/2000/svg}"
NO_CURVE = EXAMPLE | {"call_curve": None}


def texts_of(svg):
    return {text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")}


@pytest.mark.parametrize(
    ("path", "labels"),
    [
        (BREAK_EVEN, {"Chance of a call (%)", "Call curve", "Half pot: 23.25", "Pot: 46.50"}),
        (DEBT, {"Remaining debt", "Best bet: 50.65, 4.06 to spare"}),
    ],
)
def test_a_chart_is_titled_labelled_and_inert(api, path, labels):
    svg = api.answer(path, **EXAMPLE)
    root = ElementTree.fromstring(svg)
    title = root.find(f"{SVG}title").text
    assert "35.28" in title
    assert "from 37.37 to 66.93" in root.find(f"{SVG}desc").text
    assert labels | {title, "Bet after the draw hits", "Profitable bets"} <= texts_of(svg)
    assert not [node for node in root.iter() if node.tag in (f"{SVG}script", f"{SVG}foreignObject")]
    assert "stroke-dasharray" in svg


def drawn_line(svg, name):
    """A line's points, in the units that the axes' own ticks give."""
    groups = {node.get("id"): node for node in ElementTree.fromstring(svg).iter(f"{SVG}g")}
    steps = re.findall(r"[ML] (\S+) (\S+)", groups[name].find(f"{SVG}path").get("d"))
    values = []
    for axis, places in zip("xy", np.array(steps, float).T, strict=True):
        ticks = [node for key, node in groups.items() if key and key.startswith(f"{axis}tick_")]
        marks = [float(tick.find(f".//{SVG}use").get(axis)) for tick in ticks]
        labels = [float(tick.find(f".//{SVG}text").text.replace("\u2212", "-")) for tick in ticks]
        values.append(np.polyval(np.polyfit(marks, labels, 1), places))
    return values


def test_the_lines_drawn_are_the_figures(api):
    curve, debt = [list(point.values()) for point in EXAMPLE["call_curve"]], 35.2777778
    break_even = api.answer(BREAK_EVEN, **EXAMPLE)
    bets, needed = drawn_line(break_even, "needed")
    assert needed == pytest.approx(100 * debt / bets, abs=0.01)
    assert np.transpose(drawn_line(break_even, "called")) == pytest.approx(
        np.array(curve) * [1, 100], abs=0.01
    )
    bets, remaining = drawn_line(api.answer(DEBT, **EXAMPLE), "remaining")
    assert remaining == pytest.approx(debt - bets * np.interp(bets, *np.transpose(curve)), abs=0.01)
    assert (bets[0], bets[-1]) == pytest.approx((0, 103.09), abs=0.01)


@pytest.mark.parametrize("path", [BREAK_EVEN, DEBT])
def test_the_same_request_gives_the_same_bytes_in_any_process(api, service, path):
    assert (
        api.post(path, EXAMPLE).data
        == api.post(path, EXAMPLE).data
        == service.post(path, EXAMPLE).body
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"pot": 500},
        {"stack": 20},
        {
            "pot": 1e15,
            "stack": None,
            "streets": [{"street": "turn", "bet": 1e15, "probability": 1e-15}],
        },
        {"pot": 0, "stack": 2e-9, "streets": [{"street": "turn", "bet": 1e-9, "outs": 1}]},
        {"pot": 500, "call_curve": [{"bet": 0, "probability": 0}, {"bet": 1, "probability": 0}]},
    ],
    ids=["a surplus", "a debt above the stack", "huge", "tiny", "never called"],
)
@pytest.mark.parametrize("path", [BREAK_EVEN, DEBT])
def test_extreme_lines_are_drawn(api, path, changes):
    assert "Bet after the draw hits" in texts_of(api.answer(path, **EXAMPLE | changes))


def test_break_even_needs_no_curve(api):
    assert "Call curve" not in texts_of(api.answer(BREAK_EVEN, **NO_CURVE))


@pytest.mark.parametrize(
    ("path", "body", "pointer"),
    [
        (DEBT, NO_CURVE, "/call_curve"),
        (BREAK_EVEN, NO_CURVE | {"pot": 500}, "/call_curve"),
        (BREAK_EVEN, EXAMPLE | {"stack": 19.5}, "/stack"),
        (DEBT, EXAMPLE | {"streets": [{"street": "turn", "bet": 5, "outs": 0}]}, "/streets/0"),
    ],
)
def test_with_nothing_to_draw_the_refusal_says_what_is_missing(api, path, body, pointer):
    assert set(api.faults(path, **body)) == {pointer}


DEEP = {
    "pot": 15_000,
    "stack": 250_000,
    "payoff_bet": 40_000,
    "streets": [{"street": "turn", "bet": 10_000, "outs": 9}],
    "call_curve": [{"bet": 0, "probability": 1}, {"bet": 90_000, "probability": 0.1}],
}


@pytest.mark.parametrize("path", [BREAK_EVEN, DEBT])
def test_high_stakes_get_short_ticks_and_both_marks(api, path):
    texts = texts_of(api.answer(path, **DEEP))
    assert {"Bet tried: 40,000", "Past the last point: 90,000", "200k"} <= texts
    assert not [text for text in texts if re.fullmatch(r"\d{5,}|1e\d+", text)]


def test_the_chance_of_a_call_stops_at_certainty(api):
    two_outs = {"pot": 10, "stack": 60, "streets": [{"street": "turn", "bet": 10, "outs": 2}]}
    texts = texts_of(api.answer(BREAK_EVEN, **two_outs))
    assert max(int(text) for text in texts if text.isdecimal()) == 100
    assert "It takes 200, always called." in texts


def test_both_charts_allow_for_the_reverse_rate(api):
    spot = {"hand": "6h5h", "board": "Kh9h2c3d", "opponent": "AhQh,AhJh,AhTh,QhJh,KQs,KJs"}
    spot |= {"pot": 100, "stack": 950, "streets": [{"street": "turn", "bet": 50}]}
    spot |= {"call_curve": [{"bet": 0, "probability": 1}, {"bet": 900, "probability": 0}]}
    bets, needed = drawn_line(api.answer(BREAK_EVEN, **spot), "needed")
    assert needed == pytest.approx(100 * (61.90476 / bets + 1 / 3), abs=0.01)
    bets, remaining = drawn_line(api.answer(DEBT, **spot), "remaining")
    assert remaining == pytest.approx(61.90476 - bets * (2 / 3 - bets / 900), abs=0.01)

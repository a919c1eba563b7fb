import json
import re
import shlex
import subprocess
import sys

import pytest

from service.api.catalogue import CALCULATIONS
from service.api.http.problems import STATUS_OF_CODE
from service.api.resources.delta.request import EXAMPLE
from service.poker.caribbean.paytables import PAYTABLES
from service.poker.core.errors import Cause
from service.poker.core.variants import Category
from service.runtime.settings import PREFIX, Settings
from tests.support.servers import ROOT, environment_with, send

PAGES = {
    page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
CALL = re.compile(r"^\$ (curl .*?')\n(\{.*?)\n(?=\n|```)", re.DOTALL | re.MULTILINE)
CALLS = [
    pytest.param(*call, id=name) for name, text in PAGES.items() for call in CALL.findall(text)
]


def cut_to(shown, reply):
    """The parts of a reply that an example shows, to the decimals shown, and at least two."""
    if isinstance(shown, float):
        decimals = max(2, len(repr(shown).partition(".")[2]))
        return round(reply, decimals)
    if isinstance(shown, dict):
        return {name: cut_to(value, reply[name]) for name, value in shown.items()}
    if isinstance(shown, list):
        return [cut_to(*pair) for pair in zip(shown, reply, strict=True)]
    return reply


def test_no_example_is_overlooked():
    assert len(CALLS) == sum(text.count("$ curl") for text in PAGES.values()) >= 3


@pytest.mark.parametrize(("command", "shown"), CALLS)
def test_an_example_gives_the_reply_shown(service, command, shown):
    _, url, _, header, _, body = shlex.split(command.replace("\\\n", ""))
    reply = send(
        service.port, "POST", url.removeprefix("localhost:8000"), body, dict([header.split(": ")])
    )
    assert cut_to(json.loads(shown), reply.json) == json.loads(shown)


@pytest.mark.parametrize("chart", ["break-even", "debt"])
def test_the_charts_shown_say_what_the_service_draws(api, chart):
    def texts(svg):
        return re.findall(r"<text[^>]*>([^<]*)", svg)

    drawn = api.answer(f"/v1/delta-odds/charts/{chart}", **EXAMPLE)
    assert texts((ROOT / f"docs/{chart}.svg").read_text("utf-8")) == texts(drawn)


def test_the_review_shown_is_what_the_command_prints(filled_folder):
    [(command, shown)] = re.findall(
        r"^\$ oddsmith (.*?)\n(.*?)```", PAGES["review.md"], re.S | re.M
    )
    printed = subprocess.check_output(
        [sys.executable, "-m", "service", *command.split()],
        cwd=ROOT,
        env=environment_with(cache_dir=filled_folder),
        text=True,
    )
    assert printed.startswith(shown)
    assert f"oddsmith {command}" in PAGES["README.md"]


def test_every_link_leads_to_a_file_and_a_heading():
    def headings(page):
        titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    pattern = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
    links = [(page, *link) for page in pages for link in pattern.findall(page.read_text("utf-8"))]
    assert len(links) > 30
    for page, name, heading in links:
        target = page.parent / name if name else page
        assert target.exists(), (page.name, name)
        assert not heading or heading in headings(target), (page.name, name, heading)


def test_every_route_and_pay_table_is_documented():
    for calculation in CALCULATIONS:
        assert f"`{calculation.path}`" in PAGES["api.md"]
    for name, odds in PAYTABLES.items():
        row = " | ".join(str(odds[category]) for category in reversed(Category) if category > 1)
        assert f"| `{name}` | {row} |" in PAGES["caribbean.md"]


def test_every_setting_and_error_code_is_documented():
    for setting in Settings.__dataclass_fields__:
        assert f"`{PREFIX}{setting.upper()}`" in PAGES["deployment.md"]
    for code in (*STATUS_OF_CODE, *Cause):
        assert f"`{code}`" in PAGES["api.md"]

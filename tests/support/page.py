"""Drive the calculator as a player would."""

from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="alert(1)">'
PHONE = {"width": 320, "height": 640}
SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 390, "height": 844}}


def unfold(page):
    expect(page.get_by_role("tabpanel")).to_be_visible()
    page.locator("form > details:not(#range)").evaluate_all(
        "all => all.map((it) => it.open = true)"
    )


def field(page, name):
    unfold(page)
    return page.locator(f'[role=tabpanel]:visible [name="{name}"]')


def fill(page, texts):
    for name, text in texts.items():
        field(page, name).fill(text)
    settle(page)


def press(page, name):
    if page.get_by_role("tabpanel").count():
        unfold(page)
    page.get_by_role("button", name=name, exact=True).first.click()


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def settle(page):
    expect(page.locator("#busy")).to_be_empty()


def figure(page, name):
    return page.locator(f'.figures div:has(dt:text-is("{name}")) dd').first


def address(service, part, form, texts):
    state = {"part": part} | {f"{form}.{name}": text for name, text in texts.items()}
    return f"{service.url}/#{urlencode(state)}"


def calls_to_the_api(page):
    paths = []
    page.on("request", lambda sent: paths.extend(sent.url.split("/v1/")[1:]))
    return paths


class SlowNetwork:
    """Holds the requests that match until `release`."""

    def __init__(self, page, pattern):
        self._held, self._is_slow = [], True
        page.route(pattern, lambda it: self._held.append(it) if self._is_slow else it.continue_())

    def release(self):
        """The newest first, so that an outdated answer comes last."""
        self._is_slow = False
        while self._held:
            self._held.pop().continue_()


def check_access(page):
    found = Axe().run(page)
    assert not found.response["violations"], found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

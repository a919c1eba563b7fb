import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)

KEEP_TO_LOOPBACK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser(need):
    program = need("chromium", "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=KEEP_TO_LOOPBACK)


@pytest.fixture
def refusals():
    """Statuses that a test expects. Chromium itself logs each as a console error.

    Any test may meet a 422, since a spot that is half typed is asked about after a pause.
    """
    return [422]


@pytest.fixture
def page(browser, refusals):
    """Fails the test on any console error, script error, dialog or outside request."""
    context, complaints = browser.new_context(), []

    def on_console(message):
        expected = any(
            f"responded with a status of {status}" in message.text for status in refusals
        )
        if message.type == "error" and not expected:
            complaints.append(message.text)

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith(("http://127.0.0.1:", "data:")):
            complaints.append(request.url)

    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda error: complaints.append(error.error))
    context.on("dialog", lambda dialog: complaints.append(dialog.dismiss()))
    yield context.new_page()
    context.close()
    assert complaints == []


@pytest.fixture
def files(page, service):
    """The Review tab's card for its files."""
    page.goto(f"{service.url}/#part=review")
    return page.locator("#files")

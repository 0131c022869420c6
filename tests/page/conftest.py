"""One browser for the tests of a file. With INQUEST_SCREENSHOTS naming a folder, each test leaves
its last screen there."""

import os
import shutil
from pathlib import Path

import pytest
from browser import Browser

SCREENSHOTS = os.environ.get("INQUEST_SCREENSHOTS")


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    program = shutil.which("chromium")
    if not program:
        pytest.skip("needs chromium")
    running = Browser(program, tmp_path_factory.mktemp("profile"))
    yield running
    running.close()


@pytest.fixture
def page(chromium, program, request):
    """The browser. What the test does must cause no error, and run no text of a user's."""
    yield chromium
    if SCREENSHOTS:
        chromium.screenshot(Path(SCREENSHOTS, f"{request.node.name}.png"))
    assert chromium.faults() == []
    assert chromium.value("!document.images.length && !window.tampered")


@pytest.fixture
def look(inquest, page):
    """Runs the command, opens its page, and checks that this says all that the terminal did."""

    def run(*arguments, status=0, box=(), **screen):
        done = inquest(
            *arguments, "--html", "page.html", *(["--", *box] if box else []), status=status
        )
        page.open("page.html", **screen)
        said = page.text("body")
        for line in done.stderr.splitlines():
            assert line.removeprefix("inquest: ").strip() in said
        return done

    return run

"""Neo4j Browser in headless Chromium. Set SCREENSHOTS to a folder to keep pictures."""

import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import causegraph
from causegraph.graph.server.guide import GUIDE_PATH, pages
from causegraph.graph.server.guide_server import guide_server

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.title)
def test_every_query_of_the_guide_returns_rows(starter, page):
    assert starter.cypher(page.query)


@contextmanager
def logged_in(home, link):
    """Yield the page. Any request for another host is stopped here, and fails the test."""
    from playwright.sync_api import sync_playwright

    outside = []

    def guard(route):
        if urlsplit(route.request.url).hostname in ("localhost", "127.0.0.1"):
            route.continue_()
        else:
            outside.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        page.set_default_timeout(60_000)
        page.route("**/*", guard)
        page.goto(link)
        page.get_by_test_id("username").fill("neo4j")
        page.get_by_test_id("password").fill(causegraph.ManagedServer(home).password)
        page.get_by_test_id("connect").click()
        page.get_by_text("This is a graph of causes and effects").wait_for()
        yield page
    assert outside == []


def drawn(page, name):
    """Run what is in the editor, and return each node's caption with its colour."""
    page.get_by_test_id("editor-Run").click()
    page.locator("g.node text").first.wait_for()
    if folder := os.environ.get("SCREENSHOTS"):
        page.wait_for_timeout(3000)
        page.screenshot(path=Path(folder, f"{name}.png"))
    nodes = page.locator("g.node").all()
    return {
        node.text_content().replace(" ", ""): node.locator("circle.b-outline").get_attribute("fill") for node in nodes
    }


@needs_chromium
@pytest.mark.slow
def test_log_in_and_run_a_query_of_the_guide(starter, starter_home):
    with logged_in(starter_home, starter.browser_link()) as page:
        page.get_by_test_id("nextSlide").first.click()
        page.locator("pre.runnable:visible").first.click()
        nodes = drawn(page, "guide")
        assert page.locator("g.relationship").count() == 12
        assert {"rain", "wet", "umbrella"} <= nodes.keys() and set(nodes.values()) == {"#F9B872"}


@needs_chromium
@pytest.mark.slow
def test_an_answers_link_draws_its_evidence(starter, starter_home):
    answer = starter.ask("It rained.", ["He got wet.", "He sang."], asks_for="effect", scorer="graph")
    with logged_in(starter_home, starter.browser_link(answer)) as page:
        assert {"rain", "wet"} <= drawn(page, "answer").keys()


def test_the_guide_can_be_served_to_another_servers_browser():
    from urllib.request import urlopen

    with guide_server() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with urlopen(f"http://127.0.0.1:{server.server_port}{GUIDE_PATH}") as response:
            assert response.headers["Access-Control-Allow-Origin"] == "*"
            assert response.read().decode().count("runnable") == len(pages())
        server.shutdown()

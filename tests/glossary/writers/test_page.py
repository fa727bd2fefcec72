import io
import sys

import pytest

from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.writers.page import write_page
from tests.helpers import entry

SCRIPT = "</script><script>document.title = 'run'</script>"
TEXT = f"😀 A kiln is an oven. Slip is {SCRIPT}."


def at(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


@pytest.fixture
def page(browser, tmp_path):
    entries = [
        entry(term, text, score=score, source="<b>", term_span=at(term), definition_span=at(text))
        for term, text, score in [("kiln", "an oven", 0.9), ("Slip", SCRIPT, 0.2)]
    ]
    with (tmp_path / "page.html").open("w", encoding="utf-8") as file:
        write_page(entries, [Source("<b>", TEXT)], 0.3, file)
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request))
    page.goto((tmp_path / "page.html").as_uri())
    yield page
    assert not faults


def shown(page, selector):
    return page.locator(f"{selector}:visible").all_text_contents()


def test_text_stays_text(page):
    assert shown(page, ".text") == [TEXT]
    assert (page.title(), shown(page, "h2")) == ("Glossary", ["<b>"])


def test_the_slider_governs_the_glossary_and_the_highlights(page):
    assert shown(page, "dt") == shown(page, ".term") == ["kiln"]
    page.locator("#threshold").press("Home")
    assert shown(page, "dt") == shown(page, ".term") == ["kiln", "Slip"]
    assert shown(page, ".definition") == ["an oven", SCRIPT]


def test_search_and_links(page):
    page.locator("#search").fill("OVEN")
    page.locator("dd a:visible").click()
    assert shown(page, ":target") == ["kiln"]
    page.locator("#search").fill("wheel")
    assert shown(page, "#count") == ["No terms"]
    page.locator(".definition").click()
    assert shown(page, ":target dt") == ["kiln"]


def test_many_sources_take_linear_work():
    def lines_run(count):
        entries = [entry(f"term {n}", source=str(n)) for n in range(count)]
        sources, events = [Source(str(n), TEXT) for n in range(count)], []
        earlier = sys.gettrace()
        sys.settrace(trace := lambda frame, event, argument: events.append(event) or trace)
        try:
            write_page(entries, sources, 0.3, io.StringIO())
        finally:
            sys.settrace(earlier)
        return len(events)

    assert lines_run(500) < 11 * lines_run(50)


def test_each_part_of_a_long_text_gets_its_own_highlights():
    file, parts = io.StringIO(), [Source("a", "xy"), Source("a", "zw", offset=2)]
    write_page([entry("z", source="a", term_span=(2, 3), definition_span=(3, 4))], parts, 0.3, file)
    assert '[["xy", [], []]]' in file.getvalue()
    assert '[["z", [0], []], ["w", [], [0]]]' in file.getvalue()

import io
import sys

import pytest

from defext_allennlp.documents.readers.html import read_html
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.writers.page import write_page
from tests.helpers import entry

SCRIPT = "</script><script>document.title = '$run'</script>"
TEXT = f"😀 A kiln is an oven. Slip is {SCRIPT}."
STRUCTURED = b"""<h1>Glazes</h1><h2>Kinds</h2><p>Some are <b>matt</b>.</p>
<ol><li>Ash<ul><li>Oak</li><li>Elm</li></ul></li><li>Salt</li></ol>
<table><tr><th>Cone</th><th>Use</th></tr><tr><td>Six</td><td>for stoneware</td></tr></table>
<dl><dt>Frit</dt><dd>Ground glass.</dd></dl>"""


def placed(term, definition, text=TEXT, **fields):
    def at(words):
        return text.index(words), text.index(words) + len(words)

    return entry(term, definition, term_span=at(term), definition_span=at(definition), **fields)


@pytest.fixture
def open_page(browser, tmp_path):
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request))

    def show(entries, sources):
        with (tmp_path / "page.html").open("w", encoding="utf-8") as file:
            write_page(entries, sources, 0.3, file)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    page.close()
    assert not faults


@pytest.fixture
def page(open_page):
    entries = [
        placed("kiln", "an oven", score=0.9, importance=1, source="<b>"),
        placed("Slip", SCRIPT, score=0.2, source="<b>"),
    ]
    return open_page(entries, [Source("<b>", TEXT)])


def shown(page, selector):
    return page.locator(f"{selector}:visible").all_text_contents()


def test_text_stays_text_and_nothing_can_be_edited(page):
    assert shown(page, ".sheet") == [TEXT]
    assert (page.title(), shown(page, "h2")) == ("Glossary", ["<b>"])
    assert not page.get_by_role("button", name="Accept").count()


def test_the_slider_governs_the_glossary_and_the_highlights(page):
    assert shown(page, ".name") == shown(page, ".term") == ["kiln"]
    page.locator("#threshold").press("Home")
    assert shown(page, ".name") == shown(page, ".term") == ["kiln", "Slip"]
    assert shown(page, ".definition") == ["an oven", SCRIPT]
    assert shown(page, ".flag") == ["Under the threshold"]
    page.get_by_label("Key terms").check()
    assert shown(page, ".name") == ["kiln"]


def test_search_and_links(page):
    page.locator("#search").fill("OVEN")
    page.locator(".place:visible").click()
    assert shown(page, "#text .current") == ["kiln", "an oven"]
    page.locator("#search").fill("wheel")
    assert shown(page, "#count") == ["No terms"]
    page.locator(".definition").click()
    assert shown(page, ":focus") == ["kiln"]


def test_the_text_keeps_its_structure(open_page):
    [source] = read_html("a", STRUCTURED, None)
    page = open_page([placed("Six", "for stoneware", source.text, source="a")], [source])
    assert [shown(page, own) for own in ("h3", "h4", ".sheet b")] == [
        ["Glazes"],
        ["Kinds"],
        ["matt"],
    ]
    assert shown(page, ".sheet > ul > li > p") == ["1. Ash", "2. Salt"]
    assert [own[-3:] for own in shown(page, "li li")] == ["Oak", "Elm"]
    assert shown(page, "th") == ["Cone", "Use"]
    assert shown(page, "td > span") == ["Six", "for stoneware"]
    assert shown(page, "dt") + shown(page, "dd") == ["Frit", "Ground glass."]


def test_each_part_of_a_long_text_gets_its_own_highlights(open_page):
    parts = [Source("a", "xy"), Source("a", "zw", offset=2)]
    page = open_page([placed("z", "w", "xyzw", source="a")], parts)
    assert [shown(page, own) for own in ("h2", ".term", ".definition")] == [["a"], ["z"], ["w"]]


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

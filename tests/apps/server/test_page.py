"""The review page, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from defext_allennlp.apps.server.guard import Guard
from defext_allennlp.glossary.decisions.decision import Decision
from defext_allennlp.glossary.decisions.loading import load_decisions
from tests.apps.server.serving import TEXT, serving

FILE = Path("glossary.yaml")
PATIENCE = 120_000
SELECT = """words => {
  const walker = document.createTreeWalker(document.getElementById("text"), NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(words));
  const [node, start] = [walker.currentNode, walker.currentNode.data.indexOf(words)];
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""

expect.set_options(timeout=PATIENCE)


@pytest.fixture
def visit(browser):
    """Fails the test on any fault in a script, and any request to another address."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(PATIENCE)

    def open_tab(client, path="/"):
        page, own = context.new_page(), (client.url, "blob:", "data:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog) or dialog.accept())
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(client.url + path)
        return page

    yield open_tab
    context.close()
    assert not faults


@pytest.fixture
def page(visit, client):
    client.settled()
    page = visit(client)
    expect(page.locator(".name")).to_have_text(["kiln", "Fee", "Spare Part"])
    return page


def press(page, key, said):
    """Gives what is on disk once the page says that the step is done."""
    page.keyboard.press(key)
    expect(page.locator("#said")).to_contain_text(said)
    return load_decisions(FILE)


def test_a_review_from_the_keyboard(page):
    expect(page.locator("footer")).to_contain_text(str(FILE.absolute()))
    assert press(page, "a", "Accepted “kiln”")["kiln"].wording == "an oven for clay"
    assert press(page, "r", "Rejected “Fee”")["Fee"].rejects
    expect(page.locator("#left")).to_have_text("1 of 3 left")
    expect(page.locator(":focus")).to_have_text("Spare Part")

    page.keyboard.press("e")
    page.get_by_label("Definition", exact=True).fill("a <b>shelf</b>")
    page.get_by_label("Other names").fill("spare; prop")
    edited = press(page, "Enter", "Edited")["Spare Part"]
    assert (edited.definition, edited.aliases) == ("a <b>shelf</b>", ("spare", "prop"))
    expect(page.locator(":focus")).to_have_accessible_description("Edited a <b>shelf</b>")

    page.keyboard.press("Home")
    assert press(page, "d", "another definition")["kiln"].wording == "a hot box"
    expect(page.locator("#text .current")).to_have_text(["kiln", "a hot box"])
    page.keyboard.press("Enter")
    expect(page.locator("#text :focus")).to_have_text("kiln")
    page.keyboard.press("Escape")
    expect(page.locator("#entries :focus")).to_have_text("kiln")

    page.reload()
    expect(page.locator("#left")).to_have_text("All 3 reviewed")
    for said in ("chose", "edited", "rejected", "accepted"):
        decisions = press(page, "u", f"Undone: {said}")
    assert decisions == {}


def test_quick_keys_are_all_saved_in_order(page):
    page.keyboard.type("akrarujr")
    expect(page.locator("#said")).to_contain_text("Rejected “Spare Part”")
    expect(page.locator(".saving")).to_have_count(0)
    statuses = {name: own.status for name, own in load_decisions(FILE).items()}
    assert statuses == {"kiln": "rejected", "Fee": "accepted", "Spare Part": "rejected"}


def test_adding_a_missed_term(page):
    page.evaluate(SELECT, "grog")
    page.locator("#add-selected").click()
    page.locator("#sentences button").click()
    expect(page.locator("#definition")).to_have_value("Potters add grog to stiffen their clay.")
    page.evaluate(SELECT, "stiffen their clay")
    page.locator("[data-fills=definition]").click()
    added = press(page, "Enter", "Added “grog”")["grog"]
    assert added == Decision("accepted", definition="stiffen their clay")
    expect(page.locator("#text .current")).to_have_text(["grog", "stiffen their clay"])


def test_filters_near_misses_and_findings(page):
    names = page.locator(".name")
    page.get_by_label("Near misses (1)").check()
    expect(page.locator(".flag")).to_have_text(["Under the threshold"])
    page.locator(".term", has_text="glaze").click()
    press(page, "a", "Accepted “glaze”")
    page.get_by_label("Near misses").uncheck()
    page.get_by_label("State").select_option("Accepted")
    expect(names).to_have_text(["glaze"])
    page.get_by_label("State").select_option("To review")
    page.get_by_label("Key terms", exact=True).check()
    expect(names).to_have_text(["kiln"])

    note = page.locator(".note", has_text="Spare Part")
    expect(note).to_contain_text("never used")
    page.keyboard.press("f")
    page.get_by_label("Ignore unused: Spare Part").focus()
    expect(page.locator("#text .current")).to_have_text(["Spare Part"])
    assert press(page, "Enter", "Ignored")["Spare Part"] == Decision(ignore=("unused",))
    expect(note).to_have_count(0)


def test_two_tabs_lose_nothing(page, visit, client):
    page.keyboard.press("e")
    page.locator("#definition").fill("mine")
    other = visit(client)
    other.get_by_role("button", name="Edit").click()
    other.locator("#definition").fill("theirs")
    press(other, "Enter", "Edited")

    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is now “theirs”")
    expect(page.locator("#definition")).to_have_value("mine")
    assert load_decisions(FILE)["kiln"].definition == "theirs"
    assert press(page, "Enter", "Edited")["kiln"].definition == "mine"
    expect(other.locator(".sense p").first).to_have_text("mine")


def test_a_decision_waits_for_a_server_that_is_away(visit):
    with serving("rules.md") as client:
        page = visit(client)
        expect(page.locator(".name")).to_have_count(3)
    page.keyboard.press("a")
    expect(page.get_by_role("alert")).to_contain_text("1 decision will be saved")
    expect(page.locator(".flag")).to_have_text(["Saving…"])
    with serving("rules.md", port=client.port):
        expect(page.locator(".flag")).to_have_text(["Accepted"])
        expect(page.locator(".title h2")).to_have_text(["rules.md"])
    assert load_decisions(FILE)["kiln"].keeps


def test_documents_in_and_a_glossary_out_with_a_token_in_a_narrow_window(visit):
    with serving(guard=Guard(token="sesame")) as client:
        page = visit(client, "/?token=sesame")
        page.set_viewport_size({"width": 320, "height": 640})
        expect(page.locator("#welcome")).to_be_visible()
        files = "text => { const own = new DataTransfer(); %s; return own; }"
        adding = "own.items.add(new File([text], '<i>.md')); own.items.add(new File([], 'a.xyz'))"
        page.dispatch_event(
            "body", "drop", {"dataTransfer": page.evaluate_handle(files % adding, TEXT)}
        )
        expect(page.get_by_role("alert")).to_contain_text("a.xyz: save it as")
        page.get_by_role("button", name="Open…").click()
        page.locator("#pasted").fill("A slip is a liquid clay.")
        page.get_by_role("button", name="Read this text").click()
        expect(page.locator(".name")).to_have_text(["kiln", "Fee", "Spare Part", "slip"])
        expect(page.locator(".title h2")).to_have_text(["<i>.md", "Pasted text 1"])
        assert page.evaluate("document.documentElement.scrollWidth") == 320

        page.get_by_label("Close <i>.md").click()
        expect(page.locator(".name")).to_have_text(["slip"])
        page.get_by_role("button", name="Export…").click()
        page.get_by_label("Format").select_option("csv")
        with page.expect_download() as saving:
            page.get_by_role("button", name="Download").click()
        assert saving.value.suggested_filename == "glossary.csv"
        assert "a liquid clay" in saving.value.path().read_text("utf-8")


def test_the_api_docs_load_offline(visit, client):
    paths = visit(client, "/docs").locator(".opblock-summary-path")
    expect(paths).to_have_text(["/extract", "/check"])

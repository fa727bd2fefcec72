from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Semaphore

from defext_allennlp.glossary import stretches
from defext_allennlp.glossary.decisions.loading import load_decisions
from tests.apps.server.serving import TEXT, Client, serving
from tests.fake_proposer import FakeProposer

FILE = Path("glossary.yaml")


def states(client):
    return {entry["term"]: entry["state"] for entry in client.settled()["entries"]}


def test_edits_by_hand_are_shown_and_kept(client):
    revision = client.settled()["revision"]
    assert client.get("/review", params={"known": revision}).status_code == 204
    assert not FILE.exists()
    by_hand = "# Ours\nFee:\n  status: rejected  # too plain\n"
    FILE.write_text(by_hand)
    assert client.get("/review", params={"known": revision}).status_code == 200
    assert client.decide("kiln", status="accepted").ok
    assert FILE.read_text() == f"{by_hand}kiln:\n  status: accepted\n"
    assert states(client).items() >= {"Fee": "rejected", "kiln": "accepted"}.items()


def test_a_change_that_the_editor_has_not_seen_is_not_replaced(client):
    assert client.decide("kiln", definition="one", aliases=["oven"]).ok
    assert client.decide("kiln", definition="one", aliases=["oven"]).ok
    refused = client.decide("kiln", definition="two")
    assert refused.status_code == 409 and "“one”" in refused.json()["detail"]
    assert client.decide("kiln", {"definition": "one"}, definition="two").ok
    elsewhere = {"file": "other.yaml", "changes": []}
    assert client.post("/review/decisions", json=elsewhere).status_code == 409
    assert client.decide("kiln", colour="red").status_code == 422
    assert load_decisions(FILE)["kiln"].definition == "two"


def test_tabs_that_save_at_once_lose_nothing(client):
    def add(name):
        with Client(client.port) as own:
            return own.decide(name, definition="a thing").ok

    names = [f"term {n}" for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(add, names))
    assert sorted(load_decisions(FILE)) == names


def test_a_slip_in_the_file_is_named_and_left_alone(client):
    client.decide("kiln", status="accepted")
    assert states(client)["kiln"] == "accepted"
    FILE.write_text(slip := "kiln:\n  status: acepted\n")
    assert "line 2" in client.settled()["slip"] and states(client)["kiln"] == "accepted"
    assert client.decide("Fee", status="accepted").status_code == 422
    assert client.get("/review/export?format=md&key_terms=false").status_code == 422
    assert FILE.read_text() == slip


def test_a_document_that_changes_is_read_again(client):
    client.decide("Fee", status="accepted", wording="the charge for one shelf")
    client.decide("Spare Part", status="accepted")
    assert states(client)["Fee"] == "accepted"
    Path("rules.md").write_text(
        TEXT.replace("one shelf", "a term").replace("Spare", "Old"), "utf-8"
    )
    assert states(client).items() >= {"Fee": "changed", "Spare Part": "gone"}.items()
    Path("rules.md").unlink()
    assert "rules.md" in client.settled()["documents"][0]["errors"][0]


def test_progress_shows_and_nothing_is_gone_until_all_is_read(monkeypatch):
    propose, asked, allowed = FakeProposer.propose, Semaphore(0), Semaphore(2)

    def slowly(self, passages):
        asked.release()
        allowed.acquire()
        return propose(self, passages)

    monkeypatch.setattr(FakeProposer, "propose", slowly)
    monkeypatch.setattr(stretches, "STRETCH_CHARACTERS", 1)
    FILE.write_text("Spare Part:\n  status: accepted\n")
    with serving("rules.md") as client:
        try:
            assert all(asked.acquire(timeout=300) for _ in range(3))
            state = client.get("/review").json()
            export = client.get("/review/export?format=md&key_terms=false")
        finally:
            allowed.release(100)
        assert 0 < state["reading"]["done"] < 1 and export.status_code == 422
        assert [entry["term"] for entry in state["entries"]] == ["Fee", "glaze", "kiln"]
        assert states(client)["Spare Part"] == "accepted"

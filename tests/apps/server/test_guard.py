from pathlib import Path

from defext_allennlp.apps.server.guard import Guard
from tests.apps.server.serving import serving

BODY = {"text": "A kiln is an oven."}


def test_a_foreign_host_is_refused(client):
    def status(host):
        return client.get("/review", headers={"Host": host}).status_code

    assert {status(own) for own in (f"localhost:{client.port}", "127.0.0.1", "LOCALHOST")} == {200}
    assert {status(own) for own in ("a.example", "localhost.a.example:80", "a@localhost")} == {400}


def test_other_sites_are_refused(client):
    for headers in (
        {"Origin": "http://a.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{client.port + 1}"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ):
        assert client.post("/review/documents", json=BODY, headers=headers).status_code == 403
        assert client.get("/review", headers=headers).status_code == 403
    assert len(client.settled()["documents"]) == 1
    assert client.post("/extract", json=BODY, headers={"Origin": client.url}).ok
    link = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert link.ok and link.headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_only_the_given_files_are_served(client):
    Path("private.txt").write_text("A secret is a private thing.")
    for path in ("/", "/review/documents/", "/review/documents/%2e%2e%2f", "/static-offline-docs/"):
        assert client.get(f"{path}private.txt").status_code == 404


def test_uploads_are_limited(client):
    plain = {"Content-Type": "text/plain"}
    for route in ("/extract", "/check", "/review/documents"):
        for body in (
            {"files": {"file": ("a.txt", "x" * 100_001)}},
            {"data": iter([b"x" * 60_000] * 2), "headers": plain},  # It declares no length.
        ):
            assert client.post(route, **body).status_code == 413
            client.close()


def test_any_address_but_loopback_gets_a_token():
    assert [Guard.at(own).token for own in ("127.0.0.1", "::1")] == [None, None]
    tokens = {Guard.at(own).token for own in ("0.0.0.0", "::", "192.0.2.1")}
    assert len(tokens) == 3 and all(len(token) > 30 for token in tokens)
    assert Guard.at("::1", "a&b").url(80) == "http://[::1]:80/?token=a%26b"


def test_with_a_token_all_but_the_docs_needs_it():
    with serving("rules.md", guard=Guard(token="sesame")) as client:
        for given in ("", "Bearer", "Bearer sesam", "Basic sesame", "Bearer sésame"):
            headers = {"Authorization": given}
            assert client.post("/extract", json=BODY, headers=headers).status_code == 401
        for path in ("/", "/?token=x", "/review", "/review?token=sesame"):
            assert client.get(path).status_code == 401
        assert client.get("/?token=sesame").ok and client.get("/openapi.json").ok
        headers = {"Authorization": "Bearer sesame", "Host": "studio.example"}
        assert client.post("/extract", json=BODY, headers=headers).ok

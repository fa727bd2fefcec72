from pathlib import Path

import pytest

from tests.apps.server.serving import TEXT, serving
from tests.fake_proposer import use_fake_proposer


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    use_fake_proposer(monkeypatch)
    monkeypatch.chdir(tmp_path)
    Path("rules.md").write_text(TEXT, "utf-8")


@pytest.fixture
def client(folder):
    with serving("rules.md") as own:
        yield own

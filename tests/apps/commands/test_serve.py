import re
import signal
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.glossary.decisions.loading import load_decisions
from tests.apps.server.serving import Client

PROGRAM = "import sys; from defext_allennlp.apps.commands.main import main; sys.exit(main())"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DEFEXT_TOKEN", raising=False)
    Path("a.txt").write_text("“Fee” means the charge for one shelf.", "utf-8")


@pytest.mark.parametrize("stop, status", [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_it_says_where_decisions_go_and_they_outlive_it(stop, status):
    command = [sys.executable, "-c", PROGRAM, "serve", "a.txt", "--port=0"]
    # A test run in the background ignores Ctrl-C, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/$", server.stderr.readline())[1]
            assert str(Path("glossary.yaml").absolute()) in server.stderr.readline()
            with Client(port) as client:
                assert "Fee" in [entry["term"] for entry in client.settled()["entries"]]
                assert client.decide("Fee", status="accepted").ok
        finally:
            server.send_signal(stop)
        assert "Traceback" not in server.stderr.read()
    assert server.returncode == status
    assert load_decisions(Path("glossary.yaml"))["Fee"].keeps


def test_faults_are_named_before_it_starts(capsys):
    Path("slip.yaml").write_text("Fee:\n  status: maybe\n")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, words in [
            ("b.txt", "b.txt: there is no such file"),
            ("a.txt --decisions a.txt", "one of the documents"),
            ("--decisions slip.yaml --port 0", "slip.yaml, line 2"),
            (f"--port {taken.getsockname()[1]}", "already in use. Give another --port"),
            ("--port 70000", "Cannot listen on port 70000"),
        ]:
            assert main(["serve", *arguments.split()]) == 1
            assert words in capsys.readouterr().err

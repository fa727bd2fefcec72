"""A server of the test's own, on a free loopback port, with a stand-in for the model."""

import socket
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import requests
import uvicorn

from defext_allennlp.apps.server.app import make_app
from defext_allennlp.apps.server.guard import Guard
from defext_allennlp.glossary.pipeline import Pipeline

# The stand-in scores "may be" 0.1, so at this threshold that is a near miss.
THRESHOLD = 0.15
TEXT = """# Studio rules

😀 A kiln is an oven for clay. A glaze may be shiny.

“Fee” means the charge for one shelf. Members pay the Fee each month.

“Spare Part” means a <script>alert(1)</script> shelf or prop.

A kiln is a hot box. Potters add grog to stiffen their clay.
"""


class Client(requests.Session):
    def __init__(self, port):
        super().__init__()
        self.port, self.url, self.trust_env = port, f"http://127.0.0.1:{port}", False

    def request(self, method, path, **options):
        return super().request(method, self.url + path, **options)

    def settled(self):
        """The review's state, once all is read and checked."""
        for _ in range(6000):
            state = self.get("/review").json()
            if not state["reading"] and (state["findings"] is not None or not state["documents"]):
                return state
            assert not state["checkFault"]
            time.sleep(0.05)
        raise TimeoutError

    def decide(self, name, before=None, **after):
        change = {"name": name, "before": before or {}, "after": after}
        body = {"file": self.get("/review").json()["file"], "changes": [change]}
        return self.post("/review/decisions", json=body)


@contextmanager
def serving(*files, decisions=None, guard=None, port=0, max_upload=100_000):
    app = make_app(
        Pipeline(threshold=THRESHOLD),
        list(map(Path, files)),
        decisions and Path(decisions),
        guard=guard or Guard(),
        max_upload=max_upload,
    )
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with Client(listener.getsockname()[1]) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()

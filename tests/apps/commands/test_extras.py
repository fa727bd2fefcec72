"""The command line, as it is after a plain `pip install`."""

import subprocess
import sys

import pytest

from defext_allennlp.glossary.models import BUNDLED

ONLY_IN_EXTRAS = (
    "allennlp fastapi jinja2 matplotlib onnx pyarrow ray sklearn spacy torch transformers uvicorn"
)
PROGRAM = f"""
import sys
sys.modules.update(dict.fromkeys({ONLY_IN_EXTRAS!r}.split()))
from defext_allennlp.apps.commands.main import main
sys.exit(main())
"""


def run(command, folder):
    (folder / "a.parquet").write_text("x")
    (folder / "a.txt").write_text("A kiln is an oven in which pottery is fired.")
    arguments = [sys.executable, "-c", PROGRAM, *command.split()]
    return subprocess.run(arguments, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("extract a.parquet", "parquet"),
        ("extract a.txt --model a.txt", "train"),
        ("serve a.txt", "serve"),
        ("ray a.txt -o out", "ray"),
        ("export a.txt out", "train"),
        ("errors a.txt sample:dev", "train"),
        ("cross-validate a.txt -o out", "train"),
        ("repeat a.txt -o out", "train"),
        ("ablate a.txt -o out", "train"),
    ],
)
def test_a_missing_extra_is_named(tmp_path, command, extra):
    done = run(command, tmp_path)
    assert done.returncode == 1
    assert f"defext_allennlp[{extra}]" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_glossary_needs_no_extra(tmp_path):
    assert '"term": "kiln"' in run("extract a.txt", tmp_path).stdout


def test_scoring_the_bundled_model_needs_no_extra(tmp_path):
    done = run(f"evaluate {BUNDLED} --data sample:dev -o out", tmp_path)
    assert "| Exact spans: Term |" in done.stdout, done.stderr


def test_include_package_needs_only_the_train_extra():
    program = """
import sys
sys.modules.update(fastapi=None, ray=None, pyarrow=None)
from allennlp.common.util import import_module_and_submodules
import_module_and_submodules("defext_allennlp")
"""
    subprocess.run([sys.executable, "-c", program], check=True)

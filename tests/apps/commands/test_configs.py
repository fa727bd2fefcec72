from defext_allennlp.apps.commands.main import main
from tests.helpers import ROOT


def contents(folder, pattern):
    files = (path for path in folder.rglob(pattern) if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_the_configs_and_nothing_else_are_copied(tmp_path):
    assert main(["configs", str(tmp_path / "copy")]) == 0
    assert contents(tmp_path / "copy", "*") == contents(ROOT / "training_config", "*sonnet")


def test_a_folder_that_exists_is_left_alone(tmp_path, capsys):
    (tmp_path / "joint.jsonnet").write_text("mine")
    assert main(["configs", str(tmp_path)]) == 1
    assert "Cannot make" in capsys.readouterr().err
    assert (tmp_path / "joint.jsonnet").read_text() == "mine"

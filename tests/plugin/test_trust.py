import io
import json
import pickle
import tarfile

import pytest

from defext_allennlp import Extractor, InputError


@pytest.fixture
def folder(transformer_archive, tmp_path):
    with tarfile.open(transformer_archive) as archive:
        archive.extractall(tmp_path / "model", filter="data")
    return tmp_path / "model"


def change(file, edit):
    settings = json.loads(file.read_text())
    edit(settings)
    file.write_text(json.dumps(settings))


def planted(folder, tmp_path):
    (folder / "planted.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Part: pass")


@pytest.mark.parametrize(
    "part",
    [
        {"encoder": {"type": "planted.Part"}},
        {"encoder": "planted.Part"},
        {"type": "from_archive", "archive_file": "other.tar.gz"},
        {"encoder": {"_pretrained": {"archive_file": "other.tar.gz", "module_path": "encoder"}}},
        {"serialization_dir": "elsewhere"},
    ],
)
def test_a_config_cannot_reach_outside(folder, tmp_path, monkeypatch, part):
    planted(tmp_path, tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    change(folder / "config.json", lambda config: config["model"].update(part))
    with pytest.raises(InputError):
        Extractor.load(folder)
    assert not (tmp_path / "ran").exists()


def test_an_encoder_cannot_bring_its_own_code(folder, tmp_path):
    planted(folder / "encoder", tmp_path)
    own_code = {"model_type": "planted", "auto_map": {"AutoConfig": "planted.Part"}}
    change(folder / "encoder/config.json", lambda config: config.update(own_code))
    with pytest.raises(InputError, match="Cannot load the encoder"):
        Extractor.load(folder)
    assert not (tmp_path / "ran").exists()


def test_weights_are_not_unpickled(folder, tmp_path):
    class Opens:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    (folder / "weights.th").write_bytes(pickle.dumps(Opens(), protocol=2))
    with pytest.raises(InputError, match="not a whole archive"):
        Extractor.load(folder)
    assert not (tmp_path / "ran").exists()


def test_a_member_cannot_leave_the_folder(tmp_path):
    with tarfile.open(tmp_path / "model.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo(f"../../../../../..{tmp_path}/ran"), io.BytesIO())
    with pytest.raises(InputError, match="outside the destination"):
        Extractor.load(tmp_path / "model.tar.gz")
    assert not (tmp_path / "ran").exists()


def test_a_truncated_archive_says_so(transformer_archive, tmp_path):
    data = transformer_archive.read_bytes()
    (tmp_path / "model.tar.gz").write_bytes(data[: len(data) // 2])
    with pytest.raises(InputError, match="not a whole archive"):
        Extractor.load(tmp_path / "model.tar.gz")

import contextlib
import io
import json
import pickle
import shutil
import sys
import tarfile

import pytest

from defext_allennlp import Extractor, InputError
from defext_allennlp.core.tarballs import unpack_tarball
from defext_allennlp.plugin.archives import open_archive
from tests.helpers import FIXTURES

ARCHIVE = FIXTURES / "formats/1/transformer.tar.gz"


@pytest.fixture
def folder(tmp_path):
    unpack_tarball(ARCHIVE, tmp_path / "model")
    return tmp_path / "model"


def change(file, edit):
    settings = json.loads(file.read_text())
    edit(settings)
    file.write_text(json.dumps(settings))


def planted(folder, tmp_path):
    (folder / "planted.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Part: pass")


PART = "planted.Part"
# The folder "other" holds an archive that names the planted part.
ESCAPES = {
    "by type": ("model", {"encoder": {"type": PART}}),
    "by a bare name": ("model", {"encoder": PART}),
    "in a list": ("model", {"encoder": {"type": "compose", "encoders": [PART]}}),
    "in a pair": ("model", {"regularizer": {"regexes": [[".", PART]]}}),
    "in a mapping": ("dataset_reader", {"token_indexers": {"labels": PART}}),
    "in a default type": ("model", {"text_field_embedder": {"token_embedders": {"a": PART}}}),
    "as a reader": ("validation_dataset_reader", {"type": PART}),
    "as the vocabulary": ("vocabulary", {"type": PART}),
    "as another archive": ("model", {"type": "from_archive", "archive_file": "other"}),
    "as another archive's part": (
        "model",
        {"encoder": {"_pretrained": {"archive_file": "other", "module_path": "encoder"}}},
    ),
}


@pytest.mark.parametrize("escape", ESCAPES)
def test_a_config_cannot_run_code(folder, tmp_path, monkeypatch, escape):
    planted(tmp_path, tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    other = shutil.copytree(folder, tmp_path / "other")
    change(other / "config.json", lambda config: config["model"].update(encoder=PART))
    section, part = ESCAPES[escape]

    def edit(config):
        config[section] = part if "type" in part else config[section] | part

    change(folder / "config.json", edit)
    with pytest.raises(InputError, match="could run the code"):
        Extractor.load(folder)
    assert not (tmp_path / "ran").exists()

    # The case is real: without the check, the code runs.
    with contextlib.suppress(InputError):
        open_archive(folder, is_trusted=True)
    sys.modules.pop("planted", None)
    assert (tmp_path / "ran").exists()


def test_a_config_cannot_choose_where_parts_write(folder, tiny_encoder, tmp_path):
    indexer = {"model_name": str(tiny_encoder), "serialization_dir": str(tmp_path / "elsewhere")}
    change(
        folder / "config.json",
        lambda config: config["dataset_reader"]["token_indexers"]["tokens"].update(indexer),
    )
    with pytest.raises(InputError, match="uses 'serialization_dir'"):
        Extractor.load(folder)
    assert not (tmp_path / "elsewhere").exists()

    open_archive(folder, is_trusted=True)
    assert (tmp_path / "elsewhere").exists()


def test_text_that_looks_like_a_part_is_left_alone(folder):
    unbuilt = {"scored_labels": ["Term", PART], "initializer": {"regexes": [[".", "normal"]]}}
    change(folder / "config.json", lambda config: config["model"].update(unbuilt))
    assert open_archive(folder).model.scored_labels == ["Term", PART]


@pytest.mark.parametrize("config", ["[]", "{}", "importstr 'weights.th'"])
def test_a_malformed_config_says_so(folder, config):
    (folder / "config.json").write_text(config)
    with pytest.raises(InputError, match="not a whole archive"):
        Extractor.load(folder)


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


def test_a_truncated_archive_says_so(tmp_path):
    data = ARCHIVE.read_bytes()
    (tmp_path / "model.tar.gz").write_bytes(data[: len(data) // 2])
    with pytest.raises(InputError, match="not a whole archive"):
        Extractor.load(tmp_path / "model.tar.gz")

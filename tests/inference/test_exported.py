import json
import shutil

import pytest

from defext_allennlp import InputError
from defext_allennlp.apps.commands.main import main
from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.deft import read_deft
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.models import load_model
from tests.helpers import FIXTURES, assert_same_records, links_of, spans_of

DOCUMENTS = read_deft(FIXTURES / "deft")
PAST_THE_ENCODERS_LIMIT = segment("A meander is a wide bend in a river, and " * 20)


def test_float32_agrees_with_the_archive(exportable_archive, tmp_path):
    assert main(["export", str(exportable_archive), str(tmp_path / "m"), "--float32"]) == 0
    archive, exported = load_model(exportable_archive), load_model(tmp_path / "m")
    for method in ("predict_documents", "link_documents"):
        documents = DOCUMENTS + [PAST_THE_ENCODERS_LIMIT] * (method == "predict_documents")
        first, second = (getattr(model, method)(documents) for model in (archive, exported))
        assert any(document.relations for document in first)
        assert_same_records(list(map(to_record, first)), list(map(to_record, second)))


def test_int8_finds_the_same_spans_and_links(exportable_archive, exported_model):
    first, second = (
        [(spans_of(d), links_of(d)) for d in load_model(path).predict_documents(DOCUMENTS)]
        for path in (exportable_archive, exported_model)
    )
    assert first == second


def test_a_result_does_not_depend_on_its_batch(exported_model):
    model = load_model(exported_model)
    together = model.predict_documents([*DOCUMENTS, segment(""), PAST_THE_ENCODERS_LIMIT])
    for document, predicted in zip(DOCUMENTS, together, strict=False):
        assert_same_records(to_record(predicted), to_record(*model.predict_documents([document])))


def test_a_model_that_cannot_be_exported_says_why(archive, tmp_path, capsys):
    assert main(["export", str(archive), str(tmp_path / "m")]) == 1
    assert "such as a BiLSTM" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_export_overwrites_nothing(exportable_archive, exported_model, capsys):
    assert main(["export", str(exportable_archive), str(exported_model)]) == 1
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["model.json", "tokenizer.json", "encoder.onnx", "linker.onnx"])
def test_a_truncated_model_is_refused(exported_model, tmp_path, name):
    file = shutil.copytree(exported_model, tmp_path / "m") / name
    file.write_bytes(file.read_bytes()[:300])
    with pytest.raises(InputError, match="not a whole exported model"):
        load_model(file.parent)


def test_a_newer_format_is_refused(exported_model, tmp_path):
    file = shutil.copytree(exported_model, tmp_path / "m") / "model.json"
    file.write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="newer release"):
        load_model(file.parent)

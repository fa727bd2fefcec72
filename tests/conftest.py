import logging
import os
import shutil
import sys
from pathlib import Path

# It loads conda's libstdc++, which torch needs, before pyarrow can load the system's.
import numpy  # noqa: F401
import pytest
from hypothesis import settings

from tests.helpers import FIXTURES, ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_CORPORA = os.environ.get("DEFEXT_DATA") and Path(os.environ["DEFEXT_DATA"]).resolve()


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """No test reaches the network, the user's cache or the user's corpora by accident."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setenv("DEFEXT_MIRROR", "no-network:")
        patch.delenv("DEFEXT_DATA", raising=False)
        patch.chdir(ROOT)
        import defext_allennlp.plugin  # noqa: F401

        yield


@pytest.fixture
def corpora(monkeypatch):
    if not _CORPORA:
        pytest.skip("DEFEXT_DATA is not set")
    monkeypatch.setenv("DEFEXT_DATA", str(_CORPORA))
    return _CORPORA


@pytest.fixture(scope="session")
def train():
    def run(config, folder, overrides="", **options):
        from allennlp.commands.train import train_model_from_file

        # Training takes over the log handlers and the exception hook.
        root = logging.getLogger()
        saved = root.handlers[:], root.level, sys.excepthook
        try:
            train_model_from_file(config, folder, overrides, **options)
        finally:
            root.handlers[:], root.level, sys.excepthook = saved
        return folder / "model.tar.gz"

    return run


@pytest.fixture(scope="session")
def joint_archive(train, tmp_path_factory):
    return train(FIXTURES / "configs/joint.jsonnet", tmp_path_factory.mktemp("joint"))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A random two-layer RoBERTa that takes 64 pieces."""
    import torch
    from tokenizers import ByteLevelBPETokenizer
    from transformers import RobertaConfig, RobertaModel, RobertaTokenizerFast

    from defext_allennlp.corpora.deft import read_deft

    folder = tmp_path_factory.mktemp("tiny_encoder")
    pieces = ByteLevelBPETokenizer(add_prefix_space=True)
    pieces.train_from_iterator(
        [document.text for document in read_deft(FIXTURES / "deft")],
        min_frequency=1,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
    )
    tokenizer = RobertaTokenizerFast(*pieces.save_model(str(folder)))
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 66}
    config = RobertaConfig(len(tokenizer), num_hidden_layers=2, num_attention_heads=2, **sizes)
    RobertaModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def transformer_archive(train, tiny_encoder, tmp_path_factory):
    """The encoder that it was trained from no longer exists."""
    copy = shutil.copytree(tiny_encoder, tmp_path_factory.mktemp("copy") / "encoder")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TINY_ENCODER", str(copy))
        archive = train(
            FIXTURES / "configs/transformer.jsonnet", tmp_path_factory.mktemp("context")
        )
    shutil.rmtree(copy)
    return archive


@pytest.fixture(scope="session", params=["joint_archive", "transformer_archive"])
def archive(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def exportable_archive(train, tiny_encoder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TINY_ENCODER", str(tiny_encoder))
        return train(FIXTURES / "configs/exportable.jsonnet", tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="session")
def exported_model(exportable_archive, tmp_path_factory):
    from defext_allennlp.apps.commands.main import main

    folder = tmp_path_factory.mktemp("exported") / "model"
    assert main(["export", str(exportable_archive), str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def pointer_archive(train, tiny_encoder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TINY_ENCODER", str(tiny_encoder))
        return train(FIXTURES / "configs/pointer.jsonnet", tmp_path_factory.mktemp("pointer"))


@pytest.fixture(scope="session")
def extractor():
    from defext_allennlp import Extractor

    return Extractor.load()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)

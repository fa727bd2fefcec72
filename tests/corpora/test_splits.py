import shutil
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.folds import assign_folds
from defext_allennlp.corpora.splits import read_documents
from tests.helpers import CORPUS_FIXTURES, FIXTURES, marked

HABITS = {
    "windows line ends": lambda data: data.replace(b"\n", b"\r\n"),
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
    "trailing spaces": lambda data: data.replace(b"\n", b" \t \n"),
    "blank lines at the end": lambda data: data + b"\n \n\n",
    "no last line end": bytes.rstrip,
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("kind, path", CORPUS_FIXTURES)
def test_how_a_file_was_saved_changes_nothing(tmp_path, kind, path, habit):
    copy = shutil.copytree(FIXTURES, tmp_path / "copy")
    for file in filter(lambda file: file.is_file(), copy.rglob("*")):
        file.write_bytes(HABITS[habit](file.read_bytes()))
    assert read_documents(str(copy / path), kind) == read_documents(str(FIXTURES / path), kind)


@pytest.mark.parametrize(
    "data, message",
    [
        ("Fine\ncafé".encode("latin-1"), "line 2: this is not UTF-8"),
        ("Fine".encode("utf-16"), "line 1: this is not UTF-8"),
        (b"\n", "holds no sentences"),
    ],
)
def test_unreadable_files_say_why(tmp_path, data, message):
    (tmp_path / "a.deft").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_documents(str(tmp_path), "deft")


@pytest.mark.parametrize("name", ["deft:validation", "wcl:test:10", "absent.deft"])
def test_an_unknown_path_lists_the_named_splits(name):
    with pytest.raises(InputError, match="is not a file, a folder or a named split"):
        read_documents(name, "deft")


def test_any_reader_takes_jsonl_and_the_sample():
    assert len(read_documents(str(FIXTURES / "records.jsonl"), "deft")) == 3
    splits = [read_documents(f"sample:{split}", "wcl") for split in ("train", "dev", "test")]
    assert len({document.text for documents in splits for document in documents}) == 134 + 20 + 20


def test_folds_are_stratified_and_keep_groups_and_repeats_together():
    documents = [marked(f"[Definition|Thing {n}]." if n < 20 else f"Text {n}.") for n in range(60)]
    documents[0], documents[30] = (replace(documents[n], group="x") for n in (0, 30))
    documents[31] = replace(documents[30], group="y")
    folds = assign_folds(documents, 4)
    assert folds[0] == folds[30] == folds[31]
    assert set(Counter(folds[:20]).values()) == {5} and set(Counter(folds[20:]).values()) == {10}
    assert assign_folds(documents, 4, seed=1) != folds


@pytest.mark.parametrize(
    "split, sentences, positive, tokens",
    [
        ("deft:train", 24184, 5782, 468390),
        ("deft:dev", 1179, 284, 22412),
        ("deft:test", 1189, 293, 22417),
        ("wcl:all", 4719, 1872, None),
        ("w00:all", 2184, 730, None),
    ],
)
def test_real_corpora_have_their_published_counts(corpora, split, sentences, positive, tokens):
    read = [sentence for d in read_documents(split, "jsonl") for sentence in d.sentences]
    assert (len(read), sum(sentence.is_definition for sentence in read)) == (sentences, positive)
    assert tokens in (None, sum(len(sentence.tokens) for sentence in read))


@pytest.mark.parametrize("corpus, size", [("wcl", 4719), ("w00", 2184)])
def test_real_folds_partition_the_corpus_and_share_no_term_or_text(corpora, corpus, size):
    homes, count = defaultdict(set), 0
    for split in ("train", "dev", "test"):
        for document in read_documents(f"{corpus}:{split}:9", "jsonl"):
            count += 1
            for key in filter(None, (document.group, document.text)):
                homes[key].add(split)
    assert count == size
    assert all(len(splits) == 1 for splits in homes.values())

from dataclasses import replace

import pytest

from defext_allennlp.core.document import Document
from defext_allennlp.inference.windows import split_windows
from defext_allennlp.plugin.dataset_readers.sentence_reader import SentenceReader


def read(sentences, name=None, **options):
    document = replace(Document.from_words(map(str.split, sentences)), id=name)
    instances = map(SentenceReader(**options).text_to_instance, split_windows(document, 1))
    return [" ".join(token.text for token in instance["tokens"]) for instance in instances]


@pytest.mark.parametrize("sentences", [["12 .", "Ice melts"], ["12 . Ice melts"]])
def test_line_numbers(sentences):
    assert read(sentences)[-1] == "Ice melts"
    assert read(sentences, remove_line_numbers=False)[-1] == "12 . Ice melts"


def test_other_numbers_stay():
    assert read(["1.5 is a ratio", "12 is a dozen"]) == ["1.5 is a ratio", "12 is a dozen"]


def test_the_subject_comes_from_the_name_of_the_file():
    assert read(["Ice"], "task_1_t1_geology_0_0.deft:4", subject_token=True) == ["geology Ice"]
    assert read(["Ice"], "notes.deft:4", subject_token=True) == ["Ice"]


def test_a_repeat_is_not_its_own_context():
    texts = read(["3 .", "One", "Two", "Two"], previous_sentence=True)
    assert texts[1:] == ["One", "Two | One", "Two | One"]

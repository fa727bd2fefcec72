"""The one route from a window of a `Document` to an `Instance`, for training and prediction."""

from collections.abc import Sequence

import torch
from allennlp.data import Field, Instance, Token
from allennlp.data.fields import MetadataField, TensorField, TextField

from defext_allennlp.core.bio import spans_to_tags
from defext_allennlp.core.document import Document, Sentence, TokenSpan
from defext_allennlp.inference.linking import definition_pairs
from defext_allennlp.inference.windows import Window
from defext_allennlp.plugin.dataset_readers.dependency_paths import dependency_path
from defext_allennlp.plugin.dataset_readers.tag_field import TagField

# Marks padding, and what is not labelled.
ABSENT = -1

_LABEL_FIELDS = ("tags", "has_tags", "sentence_labels", "pairs", "on_path")

Pairs = list[list[tuple[TokenSpan, TokenSpan]]]


def window_to_instance(window: Window, labels: Sequence[str]) -> Instance:
    """`JointDefinitionExtractor.forward` describes the fields."""
    passage = window.passage
    sentences = passage.sentences
    tokens = TextField([token for sentence in sentences for token in _tokens(sentence)])
    tags = [
        tag
        for sentence, spans in zip(sentences, passage.token_spans, strict=True)
        for tag in spans_to_tags(spans, len(sentence.tokens))
    ]
    pairs = _pairs_by_sentence(passage)
    fields: dict[str, Field] = {
        "tokens": tokens,
        "sentence_lengths": _integers([len(sentence.tokens) for sentence in sentences]),
        "tags": TagField(tags, tokens, labels),
        "has_tags": _integers([passage.spans is not None] * len(sentences)),
        "sentence_labels": sentence_labels(passage),
        "pairs": _pair_field(pairs),
        "window": MetadataField(window),
    }
    if parses := [sentence.parse for sentence in sentences if sentence.parse]:
        on_path: list[bool] = []
        for parse, own in zip(parses, pairs, strict=True):
            path = {token for pair in own for token in dependency_path(parse.heads, *pair)}
            on_path += [token in path for token in range(len(parse.heads))]
        fields["heads"] = _integers([head for parse in parses for head in parse.heads])
        fields["on_path"] = _integers(on_path)
    return Instance(fields)


def without_labels(instance: Instance) -> Instance:
    """A model then computes no loss and no metric."""
    return Instance({name: own for name, own in instance.items() if name not in _LABEL_FIELDS})


def sentence_labels(passage: Document) -> TensorField:
    labels = (sentence.is_definition for sentence in passage.sentences)
    return _integers([ABSENT if label is None else int(label) for label in labels])


def _tokens(sentence: Sentence) -> list[Token]:
    if (parse := sentence.parse) is None:
        return [Token(word) for word in sentence.words]
    rows = zip(sentence.words, parse.parts_of_speech, parse.dependencies, strict=True)
    return [Token(word, tag_=tag, dep_=dependency) for word, tag, dependency in rows]


def _pairs_by_sentence(passage: Document) -> Pairs:
    """The paper's losses are defined within a sentence, so pairs across two are left out."""
    pairs: Pairs = [[] for _ in passage.sentences]
    for term, definition in definition_pairs(passage):
        index = passage.sentence_index(term)
        if index == passage.sentence_index(definition):
            sentence = passage.sentences[index]
            pairs[index].append((sentence.to_tokens(term), sentence.to_tokens(definition)))
    return pairs


def _pair_field(pairs: Pairs) -> TensorField:
    most = max(1, *map(len, pairs))
    rows = [[[t.start, t.end, d.start, d.end] for t, d in own] for own in pairs]
    return _integers([own + [[ABSENT] * 4] * (most - len(own)) for own in rows])


def _integers(values: list) -> TensorField:
    return TensorField(torch.tensor(values, dtype=torch.long), padding_value=ABSENT)

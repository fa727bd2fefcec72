"""Records as `core.records` writes them, or as people correct and type them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Optional

from defext_allennlp.core.bio import is_tag, tags_to_spans
from defext_allennlp.core.document import Document, Relation, Sentence, Span, Token
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import BOLD, DEFINITION, ITALIC, RELATION_BETWEEN
from defext_allennlp.corpora.files import Repairs, at, find_files, log_repairs, read_json
from defext_allennlp.corpora.record_schema import RecordFields, SpanFields, validate
from defext_allennlp.documents.segmentation import (
    MAX_SENTENCE_TOKENS,
    group_sentences,
    sentence_starts,
)
from defext_allennlp.documents.tokenization import tokenize

# What is left of UTF-16, or of bytes that did not decode.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def read_jsonl(path: Path) -> list[Document]:
    repairs = Repairs()
    documents = []
    for file in find_files(path, "*.jsonl"):
        for place, record in read_json(file):
            if isinstance(record, dict) and "error" in record:
                repairs["records of failed predictions, left out"] += 1
                continue
            with at(place):
                documents.append(from_record(record, repairs))
    log_repairs(path, repairs)
    return documents


def from_record(record: object, repairs: Repairs) -> Document:
    """The spans have the last word, since they are what people correct."""
    fields = validate(RecordFields, record)
    text = _read_text(fields)
    tokens = _read_tokens(fields, text, repairs)
    spans = _read_spans(fields, text, tokens, repairs)
    tokens = _cut_tokens(tokens, spans or (), repairs)
    document = Document(
        text,
        _read_sentences(fields, text, tokens, spans or (), repairs),
        spans,
        _read_relations(fields, spans or ()),
        id=None if fields.id is None else str(fields.id),
        group=None if fields.group is None else str(fields.group),
        emphasis=_read_emphasis(fields, text, repairs),
    )
    return replace(document, sentences=_label_sentences(fields, document))


def _read_text(fields: RecordFields) -> str:
    joined = None if fields.tokens is None else " ".join(fields.tokens)
    text = next((t for t in (fields.text, fields.sentence, joined) if t is not None), None)
    if text is None:
        raise InputError("the object needs a 'sentence', 'text' or 'tokens' field")
    if _NOT_TEXT.search(text):
        raise InputError("the text holds a NUL, or bytes that are not UTF-8. Save it as UTF-8.")
    return text


def _read_tokens(fields: RecordFields, text: str, repairs: Repairs) -> list[Token]:
    if fields.tokens is None:
        return tokenize(text)
    if not all(word.strip() for word in fields.tokens):
        raise InputError("'tokens' holds an empty token")
    tokens = _align(fields.tokens, text)
    if tokens is None:
        if fields.spans is None and fields.tags is not None:
            raise InputError("'tokens' does not match 'text'")
        repairs["records whose tokens do not match their text, tokenised afresh"] += 1
        return tokenize(text)
    return tokens


def _align(words: Sequence[str], text: str) -> Optional[list[Token]]:
    tokens, offset = [], 0
    for word in map(str.strip, words):
        start = text.find(word, offset)
        if start < 0 or text[offset:start].strip():
            return None
        offset = start + len(word)
        tokens.append(Token(word, start, offset))
    return None if text[offset:].strip() else tokens


def _read_spans(
    fields: RecordFields, text: str, tokens: list[Token], repairs: Repairs
) -> Optional[tuple[Span, ...]]:
    if fields.spans is not None:
        return tuple(_read_span(span, text, repairs) for span in fields.spans)
    if fields.tags is None:
        return None
    if len(fields.tags) != len(tokens) or not all(map(is_tag, fields.tags)):
        raise InputError(f"'tags' must hold a BIO tag for each of the {len(tokens)} tokens")
    return tuple(map(Sentence(tuple(tokens)).to_characters, tags_to_spans(fields.tags)))


def _read_span(span: SpanFields, text: str, repairs: Repairs) -> Span:
    name = f"the {span.label} span from {span.start} to {span.end}"
    covered = text[span.start : span.end]
    if not 0 <= span.start < span.end <= len(text):
        raise InputError(f"{name} is not a part of the text's {len(text)} characters")
    if not covered.strip():
        raise InputError(f"{name} holds only spaces")
    if span.text is not None and span.text.strip() != covered.strip():
        raise InputError(f"{name} covers {covered!r}, but its 'text' is {span.text!r}")
    repairs["spans with spaces at their ends, trimmed"] += covered != covered.strip()
    start = span.end - len(covered.lstrip())
    return Span(span.label.strip(), start, start + len(covered.strip()), span.score)


def _read_emphasis(fields: RecordFields, text: str, repairs: Repairs) -> tuple[Span, ...]:
    for span in fields.emphasis:
        if span.label not in (BOLD, ITALIC):
            raise InputError(f"'emphasis' is {BOLD} or {ITALIC}, and not {span.label!r}")
    return tuple(_read_span(span, text, repairs) for span in fields.emphasis)


def _cut_tokens(tokens: list[Token], spans: Sequence[Span], repairs: Repairs) -> list[Token]:
    edges = {edge for span in spans for edge in (span.start, span.end)}
    cut = []
    for token in tokens:
        inner = sorted(edges.intersection(range(token.start + 1, token.end)))
        repairs["tokens with a span's edge inside, split there"] += bool(inner)
        for start, end in pairwise([token.start, *inner, token.end]):
            cut.append(Token(token.text[start - token.start : end - token.start], start, end))
    return cut


def _read_sentences(
    fields: RecordFields, text: str, tokens: list[Token], spans: Sequence[Span], repairs: Repairs
) -> tuple[Sentence, ...]:
    stated = [sentence.start for sentence in fields.sentences or ()]
    if stated and {token.start for token in tokens}.issuperset(stated):
        starts = stated
    elif fields.spans is None and fields.tags is None and fields.is_definition:
        starts = []  # The label does not say which sentence it is about.
    else:
        starts = sentence_starts(text, tokens)
    inside = {offset for span in spans for offset in range(span.start + 1, span.end)}
    repairs["sentence ends inside a span, ignored"] += len(inside.intersection(starts))
    sentences = group_sentences(tokens, set(starts) - inside)
    if any(sentence.start in inside for sentence in sentences):
        raise InputError(f"a span runs past the limit of {MAX_SENTENCE_TOKENS} tokens a sentence")
    return sentences


def _read_relations(fields: RecordFields, spans: Sequence[Span]) -> Optional[tuple[Relation, ...]]:
    if fields.relations is None:
        return None
    for link in fields.relations:
        if not (0 <= link.source < len(spans) and 0 <= link.target < len(spans)):
            raise InputError(
                f"the relation from span {link.source} to span {link.target} does not fit the "
                f"record's {len(spans)} spans, which are numbered from 0"
            )
        # Models predict only possible relations, so this one's spans were moved by an edit.
        ends = spans[link.source].label, spans[link.target].label
        if link.score is not None and RELATION_BETWEEN.get(ends) != link.label:
            raise InputError(
                f"{link.label} cannot run from a {ends[0]} to a {ends[1]}. After editing 'spans', "
                "renumber 'relations' or delete that field."
            )
    return tuple(Relation(r.label, r.source, r.target, r.score) for r in fields.relations)


def _label_sentences(fields: RecordFields, document: Document) -> tuple[Sentence, ...]:
    stated = {sentence.start: sentence for sentence in fields.sentences or ()}
    is_about_each = len(document.sentences) == 1 or fields.is_definition is False
    sentences = []
    for sentence, spans in zip(document.sentences, document.token_spans, strict=True):
        own = fields if is_about_each and fields.is_definition is not None else None
        label = own.is_definition if own else None
        probability = own.definition_probability if own else None
        if sentence.start in stated:
            label = stated[sentence.start].is_definition if label is None else label
            probability = stated[sentence.start].definition_probability
        # A label that came with a probability was predicted, and a corrected span overrules it.
        if document.spans is not None and (label is None or probability is not None):
            label = any(span.label == DEFINITION for span in spans)
        sentences.append(replace(sentence, is_definition=label, probability=probability))
    return tuple(sentences)

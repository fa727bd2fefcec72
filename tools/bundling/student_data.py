"""Write the records that the bundled model's tagger is trained on."""

import argparse
import json
import lzma
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from defext_allennlp.core.document import Document, Relation, Span
from defext_allennlp.core.labels import DEFINITION, DIRECT_DEFINES, TERM
from defext_allennlp.core.records import to_record
from defext_allennlp.core.words import ARTICLES
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.corpora.splits import read_documents
from tools.bundling.label_textbooks import LABELS
from tools.bundling.styles import read_styles
from tools.bundling.textbooks import TAGGER, read_chapters

# The teacher's probability from which a sentence defines: without a key term, and with one.
SURE, DOUBTFUL = 0.6, 0.05
# Of the paragraphs in which the teacher sees nothing at all.
SHARE_OF_EMPTY = 0.3
STYLE_COPIES = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="a .jsonl file")
    output = parser.parse_args().output

    draws = random.Random(0)
    documents = labelled_documents() + [
        with_key_terms(taught, key_terms)
        for taught, key_terms in taught_paragraphs(TAGGER)
        if taught.spans or key_terms or draws.random() < SHARE_OF_EMPTY
    ]
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text("".join(json.dumps(to_record(d)) + "\n" for d in documents))


def labelled_documents() -> list[Document]:
    corpora = [read_documents(f"{corpus}:train", corpus) for corpus in ("deft", "wcl", "w00")]
    return [document for own in corpora for document in own] + read_styles("train") * STYLE_COPIES


def taught_paragraphs(*purposes: str) -> Iterator[tuple[Document, list[Span]]]:
    """With the teacher's labels, and the terms that the author set in bold."""
    sections = {(c.book, s["id"]): s for c in read_chapters(*purposes) for s in c.sections}
    for labels in map(json.loads, lzma.decompress(LABELS.read_bytes()).splitlines()):
        if section := sections.get((labels["book"], labels["id"])):
            start, end = labels["start"], labels["end"]
            key_terms = [
                Span(TERM, first - start, last - start)
                for first, last in section["key_terms"]
                if start <= first < last <= end
            ]
            yield _as_document(section["text"][start:end], labels), key_terms


def _as_document(text: str, labels: dict[str, Any]) -> Document:
    record = {
        "text": text,
        "sentences": [
            {"start": start, "end": end, "definition_probability": probability}
            for start, end, probability in labels["sentences"]
        ],
        "spans": [{"label": label, "start": s, "end": e} for label, s, e, _ in labels["spans"]],
    }
    relations = tuple(Relation(*link[:3]) for link in labels["relations"])
    return replace(from_record(record, Repairs()), relations=relations)


def with_key_terms(taught: Document, key_terms: list[Span]) -> Document:
    """
    The teacher's labels where it is sure, or where the author set a term in bold. The author
    knows better where that term begins and ends.
    """
    spans, relations = list(taught.spans), list(taught.relations)
    keyed = set()
    for key_term in key_terms:
        index = taught.sentence_index(key_term)
        tokens = taught.sentences[index].tokens
        covered = [t for t in tokens if t.start < key_term.end and key_term.start < t.end]
        if not covered:
            continue
        term = Span(TERM, covered[0].start, covered[-1].end)
        clashes = [n for n, span in enumerate(spans) if span.overlaps(term)]
        if not clashes:
            clashes = [len(spans)]
            spans.append(term)
            relations += _orphan_definition(taught, index, clashes[0], relations)
        elif len(clashes) == 1 and (own := spans[clashes[0]]).label == TERM:
            # DEFT's terms often take in their article.
            has_article = taught.text[own.start : term.start].strip().lower() in ARTICLES
            spans[clashes[0]] = replace(term, start=own.start if has_article else term.start)
        keyed |= {
            index,
            *(taught.sentence_index(spans[r.source]) for r in relations if r.target in clashes),
        }

    kept = {
        index
        for index, sentence in enumerate(taught.sentences)
        if sentence.probability >= (DOUBTFUL if index in keyed else SURE)
    }
    is_kept = {span for span in spans if taught.sentence_index(span) in kept}
    is_kept |= {spans[r.target] for r in relations if spans[r.source] in is_kept}
    is_kept |= {s for s in spans if s.label == TERM and any(map(s.overlaps, key_terms))}
    document = replace(taught, spans=tuple(spans), relations=tuple(relations))
    document = document.filter_spans(is_kept.__contains__)
    sentences = [
        replace(sentence, is_definition=any(s.label == DEFINITION for s in own), probability=None)
        for sentence, own in zip(document.sentences, document.token_spans, strict=True)
    ]
    return replace(document, sentences=tuple(sentences))


def _orphan_definition(
    taught: Document, sentence: int, term: int, relations: list[Relation]
) -> list[Relation]:
    linked = {link.source for link in relations}
    return [
        Relation(DIRECT_DEFINES, number, term)
        for number, span in enumerate(taught.spans)
        if span.label == DEFINITION and taught.sentence_index(span) == sentence
        if number not in linked
    ][:1]


if __name__ == "__main__":
    main()

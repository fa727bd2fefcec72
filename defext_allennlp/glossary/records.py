"""A source's passages as prediction records, ready to correct and train on."""

from collections.abc import Iterator
from dataclasses import replace

from defext_allennlp.core.document import Document, Relation, Span
from defext_allennlp.core.labels import DEFINITION, RELATION_BETWEEN
from defext_allennlp.core.records import Record, to_record
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers.rules import EXPLICIT, apply_rules
from defext_allennlp.glossary.stretches import Stretch
from defext_allennlp.inference.predictor import DocumentPredictor


def stretch_records(model: DocumentPredictor, stretch: Stretch) -> Iterator[Record]:
    source, passages = stretch
    tagged = model.predict_documents([segment(passage.text) for passage in passages])
    for passage, document in zip(passages, tagged, strict=True):
        name = f"{source.name}:{source.offset + passage.anchors[0][1]}"
        yield to_record(replace(_with_formulas(document), id=name, group=source.name))


def _with_formulas(passage: Document) -> Document:
    """Where a rule is sure, its spans take the place of the model's."""
    links = []
    for finding in apply_rules(passage):
        sentence = passage.sentences[passage.sentence_index(finding.definition)]
        # A record's span lies within a sentence.
        definition = replace(finding.definition, end=min(finding.definition.end, sentence.end))
        if finding.score == EXPLICIT:
            term, *parts = (
                _on_tokens(passage, replace(span, score=finding.score))
                for span in (finding.term, definition, *finding.aliases)
            )
            links += [(part, term) for part in parts]
    ruled = list(dict.fromkeys(span for link in links for span in link))
    kept = passage.filter_spans(lambda span: not any(map(span.overlaps, ruled)))
    own = kept.spans or ()
    spans = sorted([*own, *ruled], key=lambda span: span.start)
    relations = [
        replace(link, source=spans.index(own[link.source]), target=spans.index(own[link.target]))
        for link in kept.relations or ()
    ] + [
        Relation(RELATION_BETWEEN[a.label, b.label], spans.index(a), spans.index(b), a.score)
        for a, b in links
    ]
    defining = {passage.sentence_index(span) for span in spans if span.label == DEFINITION}
    sentences = [replace(s, is_definition=n in defining) for n, s in enumerate(passage.sentences)]
    return replace(kept, sentences=tuple(sentences), spans=tuple(spans), relations=tuple(relations))


def _on_tokens(passage: Document, span: Span) -> Span:
    sentence = passage.sentences[passage.sentence_index(span)]
    covered = [
        token for token in sentence.tokens if token.start < span.end and span.start < token.end
    ]
    return replace(span, start=covered[0].start, end=covered[-1].end)

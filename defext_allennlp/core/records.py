"""The JSON record that predictions and training data share. `jsonl` reads it back."""

from typing import Any, Optional

from defext_allennlp.core.bio import spans_to_tags
from defext_allennlp.core.document import Document, Relation, Sentence, Span

Record = dict[str, Any]


def to_record(document: Document) -> Record:
    sentences = document.sentences
    labels = [sentence.is_definition for sentence in sentences]
    probabilities = [sentence.probability for sentence in sentences]
    tags = [
        tag
        for sentence, spans in zip(sentences, document.token_spans, strict=True)
        for tag in spans_to_tags(spans, len(sentence.tokens))
    ]
    return _present(
        id=document.id,
        group=document.group,
        text=document.text,
        is_definition=None if None in labels else any(labels),
        definition_probability=(
            None
            if None in probabilities
            else _rounded(max(filter(None, probabilities), default=0.0))
        ),
        tokens=[word for sentence in sentences for word in sentence.words],
        tags=None if document.spans is None else tags,
        spans=None if document.spans is None else [_span(document, s) for s in document.spans],
        relations=None if document.relations is None else list(map(_relation, document.relations)),
        sentences=list(map(_sentence, sentences)),
        emphasis=[_span(document, span) for span in document.emphasis] or None,
    )


def _span(document: Document, span: Span) -> Record:
    text, score = document.text_of(span), _rounded(span.score)
    return _present(label=span.label, start=span.start, end=span.end, text=text, score=score)


def _relation(link: Relation) -> Record:
    score = _rounded(link.score)
    return _present(label=link.label, source=link.source, target=link.target, score=score)


def _sentence(sentence: Sentence) -> Record:
    return _present(
        start=sentence.start,
        end=sentence.end,
        is_definition=sentence.is_definition,
        definition_probability=_rounded(sentence.probability),
    )


def _present(**fields: Any) -> Record:
    return {name: value for name, value in fields.items() if value is not None}


def _rounded(score: Optional[float]) -> Optional[float]:
    # Later digits would change with the batch, as floating-point sums do.
    return None if score is None else round(score, 3)

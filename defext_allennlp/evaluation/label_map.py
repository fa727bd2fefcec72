"""Making a model's labels and a corpus's agree, and saying where they do not."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.errors import InputError
from defext_allennlp.core.labels import ALIAS, DEFINITION, TERM

# From a label to its new name, or to `None` to leave its spans out.
LabelMap = Mapping[str, Optional[str]]

_ARTICLES = ("a", "an", "the")


def check_label_map(label_map: LabelMap) -> None:
    """A map that passes can be applied twice with the result of once."""
    for old, new in label_map.items():
        if new is None or new == old:
            continue
        if not isinstance(new, str) or not new:
            raise InputError(f"The label map must give {old} a new name or null, not {new!r}.")
        if old == DEFINITION:
            raise InputError(f"{DEFINITION} cannot be renamed. Map {new} to {DEFINITION} instead.")
        if label_map.get(new, new) != new:
            raise InputError(
                f"The label map turns {old} into {new}, and changes {new} too. "
                f"Give {old} its final name."
            )


def relabel(document: Document, label_map: LabelMap) -> Document:
    """A sentence that gains a `Definition` span now holds a definition."""
    if not document.spans or not label_map:
        return document
    kept = document.filter_spans(lambda span: label_map.get(span.label, span.label) is not None)
    spans, sentences = [], list(kept.sentences)
    for span in kept.spans or ():
        label = label_map.get(span.label) or span.label
        spans.append(replace(span, label=label))
        if label == DEFINITION != span.label:
            index = kept.sentence_index(span)
            sentences[index] = replace(sentences[index], is_definition=True)
    return replace(kept, sentences=tuple(sentences), spans=tuple(spans))


def map_labels(labels: Collection[str], label_map: LabelMap) -> list[str]:
    return list(dict.fromkeys(filter(None, (label_map.get(label, label) for label in labels))))


def trim_articles(document: Document) -> Document:
    """Terms and aliases without a leading "a", "an" or "the", unless that is all of them."""

    def trimmed(span: Span) -> Span:
        sentence = document.sentences[document.sentence_index(span)]
        own = sentence.to_tokens(span)
        first, *rest = sentence.tokens[own.start : own.end]
        has_article = span.label in (TERM, ALIAS) and first.text.lower() in _ARTICLES
        return replace(span, start=rest[0].start) if has_article and rest else span

    return replace(document, spans=document.spans and tuple(map(trimmed, document.spans)))


def label_notes(
    *, gold: Collection[str], predicted: Collection[str], scored: Collection[str]
) -> list[str]:
    """A sentence for each way in which the gold's labels and the predicted ones differ."""
    gold, predicted, scored = set(gold), set(predicted), set(scored)
    kinds = {
        "In the gold but unknown to the model, so not scored": gold - scored,
        "In the gold but never predicted, so all misses": gold & scored - predicted,
        "Predicted but never in the gold, so all wrong": predicted & scored - gold,
    }
    return [f"{kind}: {', '.join(sorted(labels))}." for kind, labels in kinds.items() if labels]

"""What the exports of doccano, Label Studio and brat have in common, and its way to `Document`s."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.files import Repairs, at, log_repairs
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.corpora.offsets import Place, Selection, locate
from defext_allennlp.corpora.sentence_labels import meaning_of, read_sentence_label


class Region(NamedTuple):
    id: Hashable
    label: str
    selection: Selection


@dataclass(frozen=True)
class AnnotatedText:
    # Where it is, in words for an error.
    place: str
    id: Any
    text: str
    regions: Sequence[Region] = ()
    # The ids of two regions. `core.relations.name_relations` gives each its name and direction.
    links: Sequence[tuple[Hashable, Hashable]] = ()
    # Labels of the whole text.
    classes: Sequence[str] = ()


def to_documents(path: Path, texts: Sequence[AnnotatedText], repairs: Repairs) -> list[Document]:
    """
    The export as a whole says what a text without labels means. Beside texts with regions, or where
    the only class in use is that of definitions, it has no definition. Else it is not labelled.
    """
    has_regions = any(text.regions for text in texts)
    meanings = {meaning_of(name) for text in texts for name in text.classes}
    documents = []
    for text in texts:
        with at(text.place):
            record = {"id": text.id, "text": text.text.replace("\ufeff", " ")}
            if has_regions:
                record |= _spans_and_relations(text, repairs)
                repairs["texts whose class is not read, as the export has spans"] += any(
                    text.classes
                )
            else:
                record["is_definition"] = _label(text, False if meanings == {True} else None)
            documents.append(from_record(record, repairs))
    log_repairs(path, repairs)
    return documents


def _label(text: AnnotatedText, default: Optional[bool]) -> Optional[bool]:
    labels = set(map(read_sentence_label, text.classes))
    if len(labels) > 1:
        raise InputError(f"the labels {' and '.join(text.classes)} contradict each other")
    return next(iter(labels), default)


def _spans_and_relations(text: AnnotatedText, repairs: Repairs) -> dict[str, Any]:
    """As in DEFT, the later parts of a span with gaps are fragments that point at the first."""
    located = locate(text.text, [region.selection for region in text.regions])
    heads, fragments = dict[Hashable, Span](), dict[Span, Span]()
    spans = set[Span]()
    for region, places in zip(text.regions, located, strict=True):
        first, *rest = _joined(text.text, places)
        spans.add(head := Span(region.label, *first))
        heads.setdefault(region.id, head)
        fragments |= {Span(f"{region.label}-frag", *place): head for place in rest}
    ordered = sorted(spans.union(fragments), key=lambda span: (span.place, span.label))
    index = {span: number for number, span in enumerate(ordered)}

    links = [(heads[a], heads[b]) for a, b in text.links if a in heads and b in heads]
    repairs["relations that do not join two spans, left out"] += len(text.links) - len(links)
    # Where none was drawn they are not labelled, and each span goes with the nearest that fits.
    relations = [
        {"label": "", "source": index[source], "target": index[target]}
        for source, target in dict.fromkeys([*links, *fragments.items()] if links else ())
    ]
    return {"spans": list(map(vars, ordered)), "relations": relations or None}


def _joined(text: str, places: list[Place]) -> list[Place]:
    """brat cuts a span at every line end."""
    joined: list[Place] = []
    for start, end in sorted(places):
        if joined and not text[joined[-1][1] : start].strip():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined

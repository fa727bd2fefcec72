"""Which definition belongs to which term."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from defext_allennlp.core.document import Document, Relation, Span
from defext_allennlp.core.labels import (
    DEFINITION,
    DIRECT_DEFINES,
    INDIRECT_DEFINES,
    REFERS_TO,
    RELATION_BETWEEN,
    TERM,
)


def link_kind(relation: str) -> str:
    """A span has one link of each kind: it defines directly or indirectly, but not both."""
    return DIRECT_DEFINES if relation == INDIRECT_DEFINES else relation


def link_nearest(document: Document) -> Document:
    """
    Link each span to the nearest that it may point at, in its own sentence or else the next or
    previous one. A definition does not reach into a sentence that has a definition of its own.
    """
    spans = document.spans or ()
    by_sentence: defaultdict[int, list[int]] = defaultdict(list)
    for index, span in enumerate(spans):
        by_sentence[document.sentence_index(span)].append(index)

    relations = []
    for source, span in enumerate(spans):
        home = document.sentence_index(span)
        candidates = defaultdict(list)
        for sentence in (home, home - 1, home + 1):
            targets = by_sentence[sentence]
            is_taken = span.label == DEFINITION and any(
                spans[t].label == DEFINITION for t in targets
            )
            if sentence != home and is_taken:
                continue
            for target in targets:
                if label := RELATION_BETWEEN.get((span.label, spans[target].label)):
                    distance = (sentence != home, _gap(span, spans[target]))
                    candidates[link_kind(label)].append((distance, target, label))
        for _, target, label in map(min, candidates.values()):
            scores = [s.score for s in (span, spans[target]) if s.score is not None]
            relations.append(Relation(label, source, target, min(scores, default=None)))
    return replace(document, relations=tuple(relations))


def with_relations(document: Document) -> Document:
    """Where relations are not labelled, `link_nearest` stands in."""
    is_unlinked = document.relations is None and document.spans is not None
    return link_nearest(document) if is_unlinked else document


def _gap(first: Span, second: Span) -> int:
    return max(first.start, second.start) - min(first.end, second.end)


def span_table(document: Document, labels: Sequence[str]) -> list[list[int]]:
    """What the relation scorer reads: each span's start and end token, sentence, and label."""
    offsets = [0, *accumulate(len(sentence.tokens) for sentence in document.sentences)]
    table = []
    for span in document.spans or ():
        index = document.sentence_index(span)
        _, start, end, _ = document.sentences[index].to_tokens(span)
        label = labels.index(span.label) if span.label in labels else -1
        table.append([offsets[index] + start, offsets[index] + end, index, label])
    return table


def link_best(document: Document, log_probabilities: np.ndarray, sharing_cost: float) -> Document:
    """
    The most probable links of each kind, chosen together: each span after the first that picks a
    target pays `sharing_cost`, since a term seldom has two definitions while another has none.

    `log_probabilities` is (sources, kinds, 1 + targets), with "no link" first, and may be padded.
    """
    from scipy.optimize import linear_sum_assignment

    spans = document.spans or ()
    count = len(spans)
    relations = []
    for scores in log_probabilities[:count, :, : count + 1].transpose(1, 0, 2):
        # A column for each target's first link, then one for each source's best other choice.
        shared = scores - np.r_[0, np.full(count, sharing_cost)]
        private = np.where(np.eye(count, dtype=bool), shared.max(axis=1), -np.inf)
        _, columns = linear_sum_assignment(np.hstack([scores[:, 1:], private]), maximize=True)
        for source, column in enumerate(columns.tolist()):
            target = column if column < count else int(shared[source].argmax()) - 1
            if target >= 0:
                label = RELATION_BETWEEN[spans[source].label, spans[target].label]
                score = float(np.exp(scores[source, target + 1]))
                relations.append(Relation(label, source, target, score))
    return replace(document, relations=tuple(sorted(relations, key=lambda link: link.source)))


def definition_pairs(document: Document) -> list[tuple[Span, Span]]:
    """
    The (term, definition) pairs, with chains of reference followed: in "Ice breaks off. This is
    called calving.", "calving" is paired with "Ice breaks off".
    """
    document = with_relations(document)
    spans, relations = document.spans or (), document.relations or ()
    referents = defaultdict(list)
    for relation in relations:
        if relation.label == REFERS_TO:
            referents[relation.source].append(relation.target)

    def resolve(index: int, label: str) -> list[Span]:
        reached = [index]
        for current in reached:
            reached.extend(target for target in referents[current] if target not in reached)
        return [spans[i] for i in reached if spans[i].label in (label, f"Ordered-{label}")]

    pairs = (
        (term, definition)
        for relation in relations
        if link_kind(relation.label) == DIRECT_DEFINES
        for term in resolve(relation.target, TERM)
        for definition in resolve(relation.source, DEFINITION)
    )
    return list(dict.fromkeys(pairs))

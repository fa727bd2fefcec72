"""What a model got wrong, sentence by sentence."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from defext_allennlp.core.document import Document, Span
from defext_allennlp.evaluation.scoring import Tally, tally_sentences, tally_spans, tally_tags

MISSED, SPURIOUS = "missed", "spurious"
BOUNDARY, LABEL, LINK, VERDICT = "wrong boundary", "wrong label", "wrong link", "wrong verdict"
KINDS = (MISSED, SPURIOUS, BOUNDARY, LABEL, LINK, VERDICT)


class Mistake(NamedTuple):
    kind: str
    detail: str


@dataclass(frozen=True)
class Example:
    gold: Document
    predicted: Document
    index: int
    # The binary cross-entropy of the sentence's label.
    loss: float
    mistakes: Sequence[Mistake]


@dataclass(frozen=True)
class Analysis:
    tags: Tally
    spans: Tally
    sentences: Tally
    sentence_count: int
    # The sentences with a mistake, the highest loss first.
    examples: Sequence[Example]


def analyse(gold: Sequence[Document], predicted: Sequence[Document]) -> Analysis:
    pairs = list(zip(gold, predicted, strict=True))
    tagged = [(truth, guess) for truth, guess in pairs if guess.spans is not None]
    examples = [example for pair in pairs for example in _examples(*pair)]
    return Analysis(
        tags=sum((tally_tags(*pair) for pair in tagged), Tally()),
        spans=sum((tally_spans(*pair) for pair in tagged), Tally()),
        sentences=sum((tally_sentences(*pair) for pair in pairs), Tally()),
        sentence_count=sum(s.is_definition is not None for d in gold for s in d.sentences),
        examples=sorted(examples, key=lambda example: -example.loss),
    )


def _examples(gold: Document, predicted: Document) -> Iterator[Example]:
    mistakes = defaultdict(list)
    if gold.spans is not None and predicted.spans is not None:
        for span, mistake in _span_mistakes(gold, predicted):
            mistakes[gold.sentence_index(span)].append(mistake)
    for index, (truth, guess) in enumerate(zip(gold.sentences, predicted.sentences, strict=True)):
        loss = 0.0
        if truth.is_definition is not None:
            chance = guess.probability or 0.0
            loss = -math.log(max(chance if truth.is_definition else 1 - chance, 1e-7))
            if truth.is_definition != guess.is_definition:
                detail = f"it holds {'a' if truth.is_definition else 'no'} definition"
                mistakes[index].insert(0, Mistake(VERDICT, detail))
        if mistakes[index]:
            yield Example(gold, predicted, index, loss, mistakes[index])


def _span_mistakes(gold: Document, predicted: Document) -> Iterator[tuple[Span, Mistake]]:
    def named(span: Span) -> str:
        return f"{span.label} “{gold.text_of(span)}”"

    partners = _match(gold.spans or (), predicted.spans or ())
    for span in gold.spans or ():
        if (partner := partners.get(span)) is None:
            yield span, Mistake(MISSED, named(span))
        elif (partner.label, partner.place) != (span.label, span.place):
            kind = BOUNDARY if partner.label == span.label else LABEL
            yield span, Mistake(kind, f"{named(partner)} for {named(span)}")
    meant = {guess: truth for truth, guess in partners.items()}
    for span in predicted.spans or ():
        if span not in meant:
            yield span, Mistake(SPURIOUS, named(span))
    if gold.relations is None:
        return

    # A link is judged only between spans that were found, so that no mistake counts twice.
    found = {guess: truth for guess, truth in meant.items() if guess.label == truth.label}
    wanted = _targets(gold, {truth: truth for truth in found.values()})
    given = _targets(predicted, found)
    for span in found.values():
        if wanted[span] != given[span]:
            ends = [
                " and ".join(sorted(map(named, own[span]))) or "nothing" for own in (given, wanted)
            ]
            yield span, Mistake(LINK, f"{named(span)} points at {ends[0]}, not at {ends[1]}")


def _match(gold: Sequence[Span], predicted: Sequence[Span]) -> dict[Span, Span]:
    """One to one, among those that overlap: the same label first, then the closest bounds."""

    def distance(pair: tuple[Span, Span]) -> tuple[bool, int]:
        truth, guess = pair
        return truth.label != guess.label, abs(truth.start - guess.start) + abs(
            truth.end - guess.end
        )

    partners: dict[Span, Span] = {}
    overlapping = ((truth, guess) for truth in gold for guess in predicted if truth.overlaps(guess))
    for truth, guess in sorted(overlapping, key=distance):
        if truth not in partners and guess not in partners.values():
            partners[truth] = guess
    return partners


def _targets(document: Document, as_gold: dict[Span, Span]) -> defaultdict[Span, set[Span]]:
    spans, targets = document.spans or (), defaultdict(set)
    for link in document.relations or ():
        source, target = spans[link.source], spans[link.target]
        if source in as_gold and target in as_gold:
            targets[as_gold[source]].add(as_gold[target])
    return targets

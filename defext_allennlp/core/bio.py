"""Spans to BIO tags and back."""

from collections.abc import Iterable, Sequence

from defext_allennlp.core.document import TokenSpan

OUTSIDE = "O"


def tags_for(labels: Iterable[str]) -> list[str]:
    return [f"{prefix}-{label}" for label in labels for prefix in "BI"]


def labels_of(tags: Iterable[str]) -> list[str]:
    return sorted({tag[2:] for tag in tags if tag != OUTSIDE})


def may_follow(previous: str, tag: str) -> bool:
    """A sentence begins as if after `O`."""
    return not tag.startswith("I-") or previous[2:] == tag[2:]


def spans_to_tags(spans: Iterable[TokenSpan], length: int) -> list[str]:
    """BIO cannot express overlap, so the earlier span wins, and then the longer."""
    tags, free_from = [OUTSIDE] * length, 0
    for label, start, end, _ in sorted(spans, key=lambda span: (span.start, -span.end)):
        if start >= free_from:
            tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
            free_from = end
    return tags


def tags_to_spans(tags: Sequence[str]) -> list[TokenSpan]:
    """An `I-` tag that continues nothing begins a span."""
    spans: list[TokenSpan] = []
    previous = OUTSIDE
    for index, tag in enumerate(tags):
        if tag.startswith("I-") and may_follow(previous, tag):
            spans[-1] = spans[-1]._replace(end=index + 1)
        elif tag != OUTSIDE:
            spans.append(TokenSpan(tag[2:], index, index + 1))
        previous = tag
    return spans


def is_tag(text: str) -> bool:
    return text == OUTSIDE or (text[:2] in ("B-", "I-") and len(text) > 2)

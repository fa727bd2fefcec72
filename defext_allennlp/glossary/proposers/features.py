"""What the ranker knows about a candidate: its tags, its wording, and its use in the document."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log1p
from typing import Optional

from defext_allennlp.core.document import Document
from defext_allennlp.core.labels import TERM
from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.paragraphs import looks_like_heading
from defext_allennlp.glossary.names import WORD, stem
from defext_allennlp.glossary.proposers.headwords import Headword, headwords
from defext_allennlp.glossary.proposers.mentions import ORIGINS, Mention, find_mentions

_ARTICLE = r"(?:(?:an?|the|its|their) )?[\"“‘]?$"
_BEFORE = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "named": rf"\b(?:call(?:s|ed)?|termed|known as|refer(?:s|red)? to.*as|named?) {_ARTICLE}",
        "the term": r"\b(?:term|word|concept of|define[sd]?) \W?$",
        "or": rf"\bor {_ARTICLE}",
        "a": r"\ban? $",
        "the": r"\bthe $",
        "opens": rf"^{_ARTICLE}",
        "copula": rf"\b(?:is|are) {_ARTICLE}",
        "quoted": r"[\"“‘]$",
        "bracket": r"\($",
    }.items()
}
_AFTER = {
    name: re.compile(pattern)
    for name, pattern in {
        "is": r"(?: \(.{1,30}\))? (?:is|are)\b",
        "is a": r"(?: \(.{1,30}\))? (?:is|are) (?:an?|the|any)\b",
        "was": r" (?:was|were)\b",
        "defined": r".{0,12}\b(?:refers? to|defined as|means|describes?)\b",
        "comma": ",",
        "which": r",? (?:in )?which\b",
        "bracket": r" ?\(",
        "dash": r" ?[—–:]",
        "stop": r"\W*$",
        "of": " of ",
    }.items()
}


@dataclass(frozen=True)
class Candidate:
    """One way to list a mention. `passage` is an index."""

    passage: int
    mention: Mention
    headword: Headword


def find_candidates(passages: Sequence[Document]) -> list[list[Candidate]]:
    """For each mention, its possible headwords, with the tagger's own first."""
    groups = (
        [Candidate(index, mention, headword) for headword in headwords(passage.text, mention)]
        for index, passage in enumerate(passages)
        for mention in find_mentions(passage)
    )
    return [group for group in groups if group]


class Usage:
    """Where each phrase occurs in a run of passages."""

    def __init__(self, passages: Sequence[Document]) -> None:
        self._stems: list[str] = []
        self._places: list[tuple[int, int]] = []
        self._positions = defaultdict(list)
        for index, passage in enumerate(passages):
            for word in WORD.finditer(passage.text):
                self._stems.append(stem(word[0]))
                self._positions[self._stems[-1]].append(len(self._places))
                self._places.append((index, word.start()))

    def __len__(self) -> int:
        return len(self._stems)

    def of(self, stems: list[str]) -> list[tuple[int, int]]:
        """The passage and offset of each occurrence, in order."""
        found = self._positions.get(stems[0], [])
        return [self._places[n] for n in found if self._stems[n : n + len(stems)] == stems]


def describe(
    passages: Sequence[Document], groups: Sequence[Sequence[Candidate]]
) -> list[dict[str, float]]:
    """Named features for every candidate of every group."""
    usage = Usage(passages)
    headings = {n for n, passage in enumerate(passages) if looks_like_heading(passage.text)}
    rivals = defaultdict(list)
    for candidate in (candidate for group in groups for candidate in group):
        rivals[tuple(_stems(passages, candidate))].append(candidate.mention)
    sentences = [sentence for passage in passages for sentence in passage.sentences]
    density = (sum(sentence.probability or 0 for sentence in sentences) + 2) / (len(sentences) + 15)

    rows = []
    for group in groups:
        passage = passages[group[0].passage]
        shared = _of_mention(passage, group[0].mention) | {"density": log(density)}
        tagged_uses = len(usage.of(_stems(passages, group[0])))
        for candidate in group:
            stems = _stems(passages, candidate)
            uses = usage.of(stems)
            earlier = bisect_left(uses, (candidate.passage, candidate.headword.span.start))
            in_prose = [index for index, _ in uses[:earlier] if index not in headings]
            above = max((n for n in headings if n < candidate.passage), default=None)
            own = _strength(candidate.mention)
            others = [_strength(m) for m in rivals[tuple(stems)] if m is not candidate.mention]
            rows.append(
                shared
                | _of_headword(passage, candidate)
                | {
                    "uses": log1p(len(uses)),
                    "used once": len(uses) == 1,
                    "very common": log1p(max(len(uses) * 1000 / (len(usage) + 2000) - 2, 0)),
                    "uses over the tagged term's": log((len(uses) + 1) / (tagged_uses + 1)),
                    "uses before": log1p(len(in_prose)),
                    "first use": not in_prose,
                    "first passage": all(index == candidate.passage for index in in_prose),
                    "uses after": log1p(len(uses) - earlier),
                    "uses soon after": log1p(
                        sum(index <= candidate.passage + 2 for index, _ in uses[earlier + 1 :])
                    ),
                    "in a heading": any(index in headings for index, _ in uses),
                    "in its heading": any(index == above for index, _ in uses),
                    "best rival": max(others, default=0),
                    "beaten by": max(max(others, default=0) - own, 0),
                    "last word's uses": log1p(len(usage.of(stems[-1:]))),
                }
            )
    return rows


def _stems(passages: Sequence[Document], candidate: Candidate) -> list[str]:
    span = candidate.headword.span
    return list(map(stem, WORD.findall(passages[candidate.passage].text, *span.place)))


def _strength(mention: Mention) -> float:
    return (mention.sentence.probability or 0) * (mention.term.score or 0)


def _logit(probability: Optional[float]) -> float:
    clipped = min(max(probability or 0, 0.005), 0.995)
    return log(clipped / (1 - clipped))


def _of_mention(passage: Document, mention: Mention) -> dict[str, float]:
    sentence, definition = mention.sentence, mention.definition
    words = WORD.findall(passage.text, *definition.place)
    index = passage.sentence_index(mention.term)
    spans = passage.token_spans[index]
    between = min(mention.term.end, definition.end), max(mention.term.start, definition.start)
    return {
        "sentence": _logit(sentence.probability),
        "sentence probability": sentence.probability or 0,
        "term": _logit(mention.term.score),
        "term probability": mention.term.score or 0,
        "definition": _logit(definition.score),
        "tagged as a term": mention.term.label == TERM,
        "has an alias": bool(mention.aliases),
        "terms in the sentence": log1p(sum(span.label == TERM for span in spans)),
        "definition's words": log1p(len(words)),
        "short definition": len(words) < 4,
        "words from the definition": log1p(len(WORD.findall(passage.text, *between))),
        "definition first": definition.start < mention.term.start,
        "definition elsewhere": not sentence.start <= definition.start < sentence.end,
        "definition has digits": bool(re.search(r"\d", passage.text_of(definition))),
        "first sentence": index == 0,
        "last sentence": index == len(passage.sentences) - 1,
        "sentence's words": log1p(len(sentence.tokens)),
    } | {origin: origin == mention.origin for origin in ORIGINS}


def _of_headword(passage: Document, candidate: Candidate) -> dict[str, float]:
    (span, (left, right)), sentence = candidate.headword, candidate.mention.sentence
    words = passage.text_of(span).split()
    before = passage.text[max(sentence.start, span.start - 40) : span.start]
    after = passage.text[span.end : sentence.end]
    is_opening = span.start == sentence.start
    return (
        {
            "as tagged": left == right == 0,
            "gains on the left": max(left, 0),
            "gains on the right": max(right, 0),
            "loses on the left": left < 0,
            "loses on the right": right < 0,
            "one word": len(words) == 1,
            "two words": len(words) == 2,
            "words past three": max(len(words) - 3, 0),
            "has a function word": any(word in FUNCTION_WORDS for word in words),
            "has a digit": any(character.isdigit() for word in words for character in word),
            "capitalised": any(word[0].isupper() for word in words[is_opening:]),
            "all capitals": words[-1].isupper(),
            "last word's letters": log(len(words[-1])),
            "in its definition": passage.text_of(span).lower()
            in passage.text_of(candidate.mention.definition).lower(),
        }
        | {f"after {name}": bool(cue.search(before)) for name, cue in _BEFORE.items()}
        | {f"before {name}": bool(cue.match(after)) for name, cue in _AFTER.items()}
    )

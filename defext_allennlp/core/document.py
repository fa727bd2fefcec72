"""The one type that corpora, predictions and extractors share."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Optional


class Token(NamedTuple):
    text: str
    start: int
    end: int


class TokenSpan(NamedTuple):
    """A half-open range of one sentence's tokens."""

    label: str
    start: int
    end: int
    score: Optional[float] = None


@dataclass(frozen=True)
class Parse:
    """One value per token. `heads` index the sentence's tokens, and the root is its own head."""

    parts_of_speech: tuple[str, ...]
    dependencies: tuple[str, ...]
    heads: tuple[int, ...]


@dataclass(frozen=True)
class Span:
    """A half-open range of characters. It begins and ends with a token of one sentence."""

    label: str
    start: int
    end: int
    score: Optional[float] = None

    @property
    def place(self) -> tuple[int, int]:
        return self.start, self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Relation:
    """`source` and `target` index the document's spans. A definition points at its term."""

    label: str
    source: int
    target: int
    score: Optional[float] = None


@dataclass(frozen=True)
class Sentence:
    """At least one token. `is_definition` is `None` where nobody has said."""

    tokens: tuple[Token, ...]
    is_definition: Optional[bool] = None
    probability: Optional[float] = None
    parse: Optional[Parse] = None

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(token.text for token in self.tokens)

    def to_characters(self, span: TokenSpan) -> Span:
        first, last = self.tokens[span.start], self.tokens[span.end - 1]
        return Span(span.label, first.start, last.end, span.score)

    def to_tokens(self, span: Span) -> TokenSpan:
        start = bisect_right(self.tokens, span.start, key=lambda token: token.end)
        end = bisect_right(self.tokens, span.end, key=lambda token: token.end)
        return TokenSpan(span.label, start, end, span.score)


@dataclass(frozen=True)
class Document:
    """
    A text with gold or predicted labels.

    `spans` and `relations` are `None` when they are not labelled, and empty when there are none.
    Documents of one `group` always land in the same cross-validation fold.
    """

    text: str
    sentences: tuple[Sentence, ...]
    spans: Optional[tuple[Span, ...]] = None
    relations: Optional[tuple[Relation, ...]] = None
    id: Optional[str] = None
    group: Optional[str] = None
    # Bold and italic type, which a pointer model takes as evidence.
    emphasis: tuple[Span, ...] = ()

    @classmethod
    def from_words(cls, sentences: Iterable[Sequence[str]]) -> "Document":
        """Make an unlabelled document whose text is the words, a space apart."""
        built, offset = [], 0
        for words in sentences:
            tokens = []
            for word in words:
                tokens.append(Token(word, offset, offset + len(word)))
                offset += len(word) + 1
            built.append(Sentence(tuple(tokens)))
        return cls(" ".join(word for sentence in built for word in sentence.words), tuple(built))

    def text_of(self, part: Span | Sentence) -> str:
        return self.text[part.start : part.end]

    def sentence_index(self, span: Span) -> int:
        return bisect_right(self.sentences, span.start, key=lambda sentence: sentence.start) - 1

    @cached_property
    def token_spans(self) -> tuple[tuple[TokenSpan, ...], ...]:
        """The spans of each sentence."""
        grouped: list[list[TokenSpan]] = [[] for _ in self.sentences]
        for span in self.spans or ():
            index = self.sentence_index(span)
            grouped[index].append(self.sentences[index].to_tokens(span))
        return tuple(map(tuple, grouped))

    def filter_spans(self, keep: Callable[[Span], bool]) -> "Document":
        """Drop the other spans, and every relation that touches one."""
        if self.spans is None:
            return self
        kept = [index for index, span in enumerate(self.spans) if keep(span)]
        renumbered = {old: new for new, old in enumerate(kept)}
        relations = self.relations and tuple(
            replace(link, source=renumbered[link.source], target=renumbered[link.target])
            for link in self.relations
            if link.source in renumbered and link.target in renumbered
        )
        return replace(self, spans=tuple(self.spans[index] for index in kept), relations=relations)

    def unlabelled(self) -> "Document":
        sentences = tuple(Sentence(sentence.tokens) for sentence in self.sentences)
        return replace(self, sentences=sentences, spans=None, relations=None)

    def select(self, sentences: range) -> "Document":
        """Keep a run of sentences with their labels. The text and all offsets stay as they are."""
        kept = self.sentences[sentences.start : sentences.stop]
        selected = self.filter_spans(lambda span: kept[0].start <= span.start < kept[-1].end)
        return replace(selected, sentences=kept)

    def cropped(self) -> "Document":
        """Cut off the text before the first sentence and after the last."""
        offset = self.sentences[0].start
        sentences = tuple(
            replace(
                sentence,
                tokens=tuple(
                    Token(t.text, t.start - offset, t.end - offset) for t in sentence.tokens
                ),
            )
            for sentence in self.sentences
        )
        spans = self.spans and tuple(shifted(span, -offset) for span in self.spans)
        text = self.text[offset : self.sentences[-1].end]
        emphasis = tuple(shifted(span, -offset) for span in self.emphasis)
        return replace(self, text=text, sentences=sentences, spans=spans, emphasis=emphasis)


def shifted(span: Span, offset: int) -> Span:
    return replace(span, start=span.start + offset, end=span.end + offset)

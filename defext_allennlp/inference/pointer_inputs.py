"""What a pointer model reads: a window of sentences, as word pieces with their styles."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from defext_allennlp.core.document import Document, Span, Token
from defext_allennlp.core.labels import BOLD, ITALIC

WINDOW_WORDS = 200
# The columns of `Inputs.styles`. The last two are emphasis.
STYLES = ("capital", "all capitals", "opens a paragraph", BOLD, ITALIC)

_MOST_PIECES = 510
_BLANK_LINE = re.compile(r"\n\s*\n")
_PLAIN_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')


@dataclass(frozen=True)
class WordWindow:
    """The model reads the sentences in `context`, and answers for the terms in `focus`."""

    document: Document
    context: Sequence[int]
    focus: range

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for index in self.context for token in self.document.sentences[index].tokens]

    @property
    def reach(self) -> range:
        return range(self.context[0], self.context[-1] + 1)

    def words_of(self, span: Span) -> range:
        """Those of the span's words that are in the window."""
        return range(
            bisect_right(self.tokens, span.start, key=lambda token: token.end),
            bisect_left(self.tokens, span.end, key=lambda token: token.start),
        )

    def span_of(self, label: str, first: int, last: int) -> Span:
        return Span(label, self.tokens[first].start, self.tokens[last].end)

    def covers(self, span: Span) -> bool:
        return self.document.sentence_index(span) in self.focus


def word_windows(document: Document, sentences: range) -> Iterator[WordWindow]:
    """Their focuses cover `sentences` once. Where there is room, they overlap by a sentence."""
    lengths = (len(document.sentences[index].tokens) for index in sentences)
    words_before = dict(enumerate(accumulate(lengths, initial=0), sentences.start))

    def fits(start: int, stop: int) -> bool:
        return words_before[stop] - words_before[start] <= WINDOW_WORDS

    done = sentences.start
    while done < sentences.stop:
        start = done - 1 if done > sentences.start and fits(done - 1, done + 1) else done
        stop = done + 1
        while stop < sentences.stop and fits(start, stop + 1):
            stop += 1
        answered = stop if stop == sentences.stop else max(stop - 1, done + 1)
        yield WordWindow(document, range(start, stop), range(done, answered))
        done = answered


class Inputs(NamedTuple):
    # Shape: (pieces,)
    piece_ids: np.ndarray
    # Shape: (pieces, len(STYLES))
    styles: np.ndarray
    # Shape: (words,)
    first_pieces: np.ndarray
    # Each word's sentence and paragraph. Shape: (words, 2)
    places: np.ndarray

    def only(self, is_kept: np.ndarray) -> tuple["Inputs", np.ndarray]:
        """The inputs for some of the words, and which of the pieces those have."""
        lengths = np.diff(self.first_pieces, append=len(self.piece_ids) - 1)
        pieces = np.r_[True, is_kept.repeat(lengths), True]
        firsts = (pieces.cumsum() - 1)[self.first_pieces[is_kept]]
        kept = Inputs(self.piece_ids[pieces], self.styles[pieces], firsts, self.places[is_kept])
        return kept, pieces


class InputMaker:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        # "<s>" in a user's text is text.
        tokenizer.encode_special_tokens = True
        if hasattr(tokenizer.pre_tokenizer, "add_prefix_space"):
            tokenizer.pre_tokenizer.add_prefix_space = False
        self.tokenizer = tokenizer
        self._opening, self._closing = tokenizer.encode("").ids
        self._line_break = tokenizer.encode("\n", add_special_tokens=False).ids

    def __call__(self, window: WordWindow) -> Inputs:
        text, tokens = window.document.text, window.tokens
        gaps = [" ", *(text[before.end : after.start] for before, after in pairwise(tokens))]
        breaks = [bool(_BLANK_LINE.search(gap)) for gap in gaps]
        words = [" " * bool(gap) + token.text for gap, token in zip(gaps, tokens, strict=True)]

        piece_ids, first_pieces = [self._opening], []
        room = _MOST_PIECES - sum(breaks)
        for pieces, is_break in zip(self._split(words, room), breaks, strict=True):
            piece_ids += self._line_break * is_break
            first_pieces.append(len(piece_ids))
            piece_ids += pieces
        piece_ids.append(self._closing)

        styles = np.zeros((len(piece_ids), len(STYLES)), np.float32)
        firsts = np.array(first_pieces, np.int64)
        styles[firsts, :3] = [
            (token.text[0].isupper(), len(token.text) > 1 and token.text.isupper(), is_break)
            for token, is_break in zip(tokens, breaks, strict=True)
        ]
        for span in window.document.emphasis:
            styles[firsts[window.words_of(span)], STYLES.index(span.label)] = 1

        sentences = [n for n in window.context for _ in window.document.sentences[n].tokens]
        places = np.stack([sentences, np.cumsum(breaks)], axis=1).astype(np.int64)
        return Inputs(np.array(piece_ids, np.int64), styles, firsts, places)

    def _split(self, words: list[str], room: int) -> list[list[int]]:
        """Each word's pieces. Those of the longest words are cut short until all fit in `room`."""
        plain = [word.translate(_PLAIN_QUOTES) for word in words]
        encoded = self.tokenizer.encode(plain, is_pretokenized=True, add_special_tokens=False)
        by_word: list[list[int]] = [[] for _ in words]
        for word, piece in zip(encoded.word_ids, encoded.ids, strict=True):
            by_word[word].append(piece)
        most = 6
        while most > 1 and sum(min(len(pieces), most) or 1 for pieces in by_word) > room:
            most -= 1
        # A tokenizer drops some words whole, such as a lone soft hyphen.
        return [pieces[:most] or [self._closing] for pieces in by_word]

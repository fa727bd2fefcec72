"""Raw text to sentences of tokens, with offsets into the text as it was given."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from defext_allennlp.core.document import Document, Sentence, Token

# A longer run with no sentence end is cut, since a sentence's dependency graph is quadratic.
MAX_SENTENCE_TOKENS = 400

# spaCy's affix search is quadratic in a run without spaces, so a long one stays whole.
_LONG_RUN = re.compile(r"(?<!\S)\S{200,}")
_SENTENCE_END = re.compile(r"[.!?…。！？]+")
_CLOSING = re.compile(r"[\"'’”»)\]]+")
_BLANK_LINE = re.compile(r"\n\s*\n")


def segment(text: str) -> Document:
    tokens = tokenize(text)
    return Document(text, group_sentences(tokens, sentence_starts(text, tokens)))


def tokenize(text: str) -> list[Token]:
    masked = _LONG_RUN.sub(lambda run: "x" * len(run[0]), text)
    return [
        Token(text[token.idx : token.idx + len(token)], token.idx, token.idx + len(token))
        for token in _tokenizer()(masked)
        if not token.is_space
    ]


def sentence_starts(text: str, tokens: Sequence[Token]) -> list[int]:
    """The offsets at which a new sentence follows closing punctuation or a blank line."""
    starts, has_ended = [], False
    for previous, token in pairwise(tokens):
        has_ended = bool(_SENTENCE_END.fullmatch(previous.text)) or (
            has_ended and bool(_CLOSING.fullmatch(previous.text))
        )
        gap = text[previous.end : token.start]
        if (has_ended and _opens_sentence(token, gap)) or _BLANK_LINE.search(gap):
            starts.append(token.start)
            has_ended = False
    return starts


def _opens_sentence(token: Token, gap: str) -> bool:
    if not gap:
        return token.text[0].isupper()
    # "pH" and "mRNA" open sentences too.
    return not token.text.islower() and token.text[0] not in ".,;:!?)]”’"


def group_sentences(tokens: Sequence[Token], starts: Iterable[int]) -> tuple[Sentence, ...]:
    """Begin a sentence at each of the character offsets, and wherever one gets too long."""
    starts = set(starts)
    groups: list[list[Token]] = []
    for token in tokens:
        if not groups or token.start in starts:
            groups.append([])
        elif len(groups[-1]) == MAX_SENTENCE_TOKENS:
            groups[-1:] = _cut_after_last_stop(groups[-1])
        groups[-1].append(token)
    return tuple(Sentence(tuple(group)) for group in groups)


def _cut_after_last_stop(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    stops = (n for n, token in enumerate(tokens, 1) if _SENTENCE_END.fullmatch(token.text))
    cut = max(stops, default=len(tokens))
    return tokens[:cut], tokens[cut:]


@cache
def _tokenizer() -> Any:
    import spacy

    return spacy.blank("en").tokenizer

"""Raw text to sentences of tokens, with offsets into the text as it was given."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from defext_allennlp.core.document import Document, Sentence, Token
from defext_allennlp.documents.tokenization import tokenize

# A longer run with no sentence end is cut, since a sentence's dependency graph is quadratic.
MAX_SENTENCE_TOKENS = 400

_SENTENCE_END = re.compile(r"[.!?…。！？]+")
_CLOSING = re.compile(r"[\"'’”»)\]]+")
_BLANK_LINE = re.compile(r"\n\s*\n")
# These open a sentence even after an initial or an abbreviation: "vitamin C. This is".
_OPENERS = frozenset(
    "A An The This That These Those It Its They There Then We If In On For When Let Each Any All "
    "Such Some As At But However Thus".split()
)


def segment(text: str) -> Document:
    tokens = tokenize(text)
    return Document(text, group_sentences(tokens, sentence_starts(text, tokens)))


def sentence_starts(text: str, tokens: Sequence[Token]) -> list[int]:
    """The offsets at which a new sentence follows closing punctuation or a blank line."""
    starts, has_ended = [], False
    for previous, token in pairwise(tokens):
        has_ended = bool(_SENTENCE_END.fullmatch(previous.text)) or (
            has_ended and bool(_CLOSING.fullmatch(previous.text))
        )
        has_ended |= previous.text.endswith(".") and token.text in _OPENERS and _may_end(previous)
        gap = text[previous.end : token.start]
        if (has_ended and _opens_sentence(token, gap)) or _BLANK_LINE.search(gap):
            starts.append(token.start)
            has_ended = False
    return starts


def _may_end(abbreviation: Token) -> bool:
    return abbreviation.text not in ("e.g.", "i.e.", "cf.", "vs.", "viz.")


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
